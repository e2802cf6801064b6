package dev.skep.statement.table;

import static java.util.stream.Collectors.toList;

import dev.skep.error.TableErrors;
import dev.skep.error.WriteErrors;
import dev.skep.format.value.ColumnTypes;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.SparkProperties;
import dev.skep.metastore.Statistics;
import dev.skep.partition.PartitionSpec;
import dev.skep.spark.Scala;
import dev.skep.statement.TargetTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.collections4.ListUtils;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * ADD COLUMNS, REPLACE COLUMNS or CHANGE COLUMN. Files stay as they are, and are converted on read.
 */
public final class ColumnChange {
  private final BiFunction<String, List<StructField>, List<StructField>> change;
  private final Map<String, String> renames = new HashMap<>();
  private TableConstraints constraints = new TableConstraints();
  private boolean cascades;

  private ColumnChange(BiFunction<String, List<StructField>, List<StructField>> change) {
    this.change = change;
  }

  public static ColumnChange add(StructType columns) {
    return new ColumnChange((table, old) -> ListUtils.union(old, Arrays.asList(columns.fields())));
  }

  public static ColumnChange replace(StructType columns) {
    return new ColumnChange((table, old) -> Arrays.asList(columns.fields()));
  }

  /** The column goes after the one named: first if that is empty, and where it was if null. */
  public static ColumnChange change(String name, StructField column, @Nullable String after) {
    ColumnChange change =
        new ColumnChange(
            (table, old) -> {
              List<StructField> columns = new ArrayList<>(old);
              int position = positionOf(name, table, columns);
              Option<String> comment = columns.remove(position).getComment();
              StructField changed =
                  column.getComment().isEmpty() && comment.isDefined()
                      ? column.withComment(comment.get())
                      : column;
              columns.add(
                  after == null
                      ? position
                      : after.isEmpty() ? 0 : positionOf(after, table, columns) + 1,
                  changed);
              return columns;
            });
    change.renames.put(name.toLowerCase(Locale.ROOT), column.name().toLowerCase(Locale.ROOT));
    return change;
  }

  private static int positionOf(String name, String table, List<StructField> columns) {
    List<String> names = columns.stream().map(StructField::name).collect(toList());
    int position = ColumnTypes.indexOf(names, name);
    if (position < 0) {
      throw TableErrors.noSuchColumn(name, table, names);
    }
    return position;
  }

  /** Also adds these rules to the table. */
  public ColumnChange with(TableConstraints rules) {
    constraints = rules;
    return this;
  }

  public void cascade() {
    cascades = true;
  }

  public void run(TargetTable target, PartitionSpec spec) {
    TableKeys.whileColumnsChange(target, renames, () -> alter(target, spec));
  }

  private void alter(TargetTable target, PartitionSpec spec) {
    target.alter(
        (table, changes) -> {
          if (!spec.isAll()) {
            for (Partition partition : target.existing(table, spec)) {
              set(
                  changes.alter(table, partition).getSd(),
                  apply(table, table.folder(partition).storage().columns()));
            }
            return;
          }
          StructType columns = apply(table, table.dataColumns());
          TableConstraints.checkKept(table, columns);
          Table altered = changes.alter(table);
          constraints.addRules(altered);
          set(altered.getSd(), columns);
          SparkProperties.update(altered, columns, table.partitionColumns());
          Statistics.touch(altered.getParameters());
          if (cascades) {
            target
                .matching(table, PartitionSpec.ALL)
                .forEach(partition -> set(changes.alter(table, partition).getSd(), columns));
          }
        });
  }

  private StructType apply(HiveTable table, StructType old) {
    List<StructField> columns = change.apply(table.qualifiedName(), Arrays.asList(old.fields()));
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    seen.addAll(Arrays.asList(table.partitionColumns().fieldNames()));
    for (StructField column : columns) {
      if (!seen.add(column.name())) {
        throw WriteErrors.repeatedColumn(column.name());
      }
    }
    return DataTypes.createStructType(columns);
  }

  /** The layout follows a renamed column, where Hive would leave it naming one that is gone. */
  private void set(StorageDescriptor descriptor, StructType columns) {
    descriptor.setCols(
        Arrays.stream(columns.fields())
            .map(
                column ->
                    new FieldSchema(
                        column.name().toLowerCase(Locale.ROOT),
                        column.dataType().catalogString(),
                        Scala.optional(column.getComment()).orElse(null)))
            .collect(toList()));
    UnaryOperator<String> renamed =
        name -> renames.getOrDefault(name.toLowerCase(Locale.ROOT), name);
    ListUtils.emptyIfNull(descriptor.getBucketCols()).replaceAll(renamed);
    ListUtils.emptyIfNull(descriptor.getSortCols())
        .forEach(order -> order.setCol(renamed.apply(order.getCol())));
    if (descriptor.isSetSkewedInfo()) {
      ListUtils.emptyIfNull(descriptor.getSkewedInfo().getSkewedColNames()).replaceAll(renamed);
    }
  }
}
