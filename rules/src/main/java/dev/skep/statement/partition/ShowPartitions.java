package dev.skep.statement.partition;

import static java.util.stream.Collectors.toList;

import dev.skep.error.PartitionErrors;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.PartitionSelector;
import dev.skep.partition.PartitionSpec;
import dev.skep.partition.PartitionValues;
import dev.skep.rule.SkepCommand;
import dev.skep.statement.TargetTable;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** SHOW PARTITIONS, with the names that the metastore and the folders have. */
public final class ShowPartitions {
  public static final StructType COLUMNS =
      new StructType().add("partition", DataTypes.StringType, false);

  private ShowPartitions() {}

  public static LogicalPlan command(TargetTable target, PartitionSpec spec) {
    return SkepCommand.returning(
        "ShowHivePartitions",
        COLUMNS,
        () -> {
          HiveTable table = target.load();
          if (!table.isPartitioned()) {
            throw PartitionErrors.notPartitioned(table.qualifiedName());
          }
          PartitionSelector selector = target.selector(table, spec);
          return target.metastore().partitionNames(table).stream()
              .filter(name -> selector.selects(PartitionValues.inName(name)))
              .sorted()
              .map(RowFactory::create)
              .collect(toList());
        });
  }
}
