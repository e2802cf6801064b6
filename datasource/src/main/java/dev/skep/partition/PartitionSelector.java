package dev.skep.partition;

import static java.util.stream.Collectors.toList;

import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** The partitions whose values pass some conditions. */
public final class PartitionSelector {
  private final PartitionValues values;
  private final List<Expression> conditions;

  /** The conditions refer to the partition columns by position. */
  public PartitionSelector(PartitionValues values, List<Expression> conditions) {
    this.values = values;
    this.conditions = conditions;
  }

  public static boolean passes(InternalRow row, List<Expression> conditions) {
    return conditions.stream().allMatch(condition -> Boolean.TRUE.equals(condition.eval(row)));
  }

  public boolean selects(List<String> texts) {
    return conditions.isEmpty() || passes(values.parse(texts), conditions);
  }

  /** The metastore prunes what it can, and the rest is pruned by name before it is fetched. */
  public List<Partition> fetch(Metastore metastore, HiveTable table) {
    List<Partition> candidates =
        new MetastoreFilter(values.columns())
            .of(conditions)
            .flatMap(filter -> metastore.partitionsByFilter(table, filter))
            .orElseGet(
                () ->
                    metastore.partitions(
                        table,
                        metastore.partitionNames(table).stream()
                            .filter(name -> selects(PartitionValues.inName(name)))
                            .collect(toList())));
    return candidates.stream()
        .filter(partition -> selects(partition.getValues()))
        .collect(toList());
  }
}
