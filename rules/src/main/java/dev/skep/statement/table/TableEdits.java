package dev.skep.statement.table;

import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketLayout;
import dev.skep.bucket.BucketingVersion;
import dev.skep.bucket.SortColumn;
import dev.skep.error.PartitionErrors;
import dev.skep.error.TableErrors;
import dev.skep.error.WriteErrors;
import dev.skep.format.serde.Serde;
import dev.skep.format.value.ColumnTypes;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.SparkProperties;
import dev.skep.metastore.Statistics;
import dev.skep.partition.PartitionSpec;
import dev.skep.spark.Scala;
import dev.skep.statement.TargetTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.internal.HiveSerDe;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Changes to a table's or partition's format and layout. None of them touches a file. */
public final class TableEdits {
  private static final String EXTERNAL = "EXTERNAL";

  private TableEdits() {}

  /** Edits the table, or the partitions that the clause matches. */
  public static void alter(
      TargetTable target, PartitionSpec spec, Consumer<StorageDescriptor> edit) {
    target.alter(
        (table, changes) -> {
          if (spec.isAll()) {
            Table altered = changes.alter(table);
            edit.accept(altered.getSd());
            SparkProperties.updateBuckets(altered, table.dataColumns());
            Statistics.touch(altered.getParameters());
          } else {
            for (Partition partition : target.existing(table, spec)) {
              Partition altered = changes.alter(table, partition);
              edit.accept(altered.getSd());
              Statistics.touch(altered.getParameters());
            }
          }
        });
  }

  /** Records counts that the user gives, for planners. Hive answers no query from them. */
  public static void setStatistics(
      TargetTable target, PartitionSpec spec, Map<String, String> counts) {
    counts.forEach(
        (key, value) -> {
          if (!StringUtils.equalsAny(key, StatsSetupConst.ROW_COUNT, StatsSetupConst.RAW_DATA_SIZE)
              || !NumberUtils.isDigits(value)) {
            throw TableErrors.invalidStatistic(key, value);
          }
        });
    Consumer<Map<String, String>> set =
        parameters -> {
          parameters.remove(StatsSetupConst.COLUMN_STATS_ACCURATE);
          parameters.putAll(counts);
        };
    target.alter(
        (table, changes) -> {
          if (spec.isAll()) {
            set.accept(changes.alter(table).getParameters());
          } else {
            target
                .existing(table, spec)
                .forEach(partition -> set.accept(changes.alter(table, partition).getParameters()));
          }
        });
  }

  /** Changes a partition column's type. A value that is not of the new type then reads as NULL. */
  public static void setPartitionColumn(TargetTable target, StructField column) {
    target.alter(
        (table, changes) -> {
          StructField[] columns = table.partitionColumns().fields().clone();
          int position =
              PartitionSpec.positionOf(
                  column.name(), table.qualifiedName(), table.partitionColumns());
          if (ColumnTypes.isNested(column.dataType())) {
            throw PartitionErrors.nestedColumn(column);
          }
          columns[position] =
              column.copy(columns[position].name(), column.dataType(), true, column.metadata());
          Table altered = changes.alter(table);
          FieldSchema key = altered.getPartitionKeys().get(position);
          key.setType(column.dataType().catalogString());
          key.setComment(Scala.optional(column.getComment()).orElse(null));
          SparkProperties.update(altered, table.dataColumns(), new StructType(columns));
        });
  }

  public static void checkColumns(Table table, List<String> names) {
    checkColumns(table.getTableName(), table.getSd(), names);
  }

  private static void checkColumns(String owner, StorageDescriptor descriptor, List<String> names) {
    List<String> known = descriptor.getCols().stream().map(FieldSchema::getName).collect(toList());
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (ColumnTypes.indexOf(known, name) < 0) {
        throw TableErrors.noSuchColumn(name, owner, known);
      }
      if (!seen.add(name)) {
        throw WriteErrors.repeatedColumn(name);
      }
    }
  }

  public static void setBuckets(StorageDescriptor descriptor, BucketLayout layout) {
    checkColumns("The table", descriptor, layout.keys());
    checkColumns(
        "The table", descriptor, layout.order().stream().map(SortColumn::name).collect(toList()));
    descriptor.setNumBuckets(layout.count());
    descriptor.setBucketCols(new ArrayList<>(layout.keys()));
    descriptor.setSortCols(
        layout.order().stream()
            .map(column -> new Order(column.name(), column.isAscending() ? Folder.ASCENDING : 0))
            .collect(toList()));
  }

  public static void setBucketCount(StorageDescriptor descriptor, int count) {
    if (descriptor.getBucketColsSize() == 0) {
      throw TableErrors.notBucketed("The table or partition");
    }
    descriptor.setNumBuckets(count);
  }

  public static void removeBuckets(StorageDescriptor descriptor) {
    descriptor.setNumBuckets(-1);
    descriptor.setBucketCols(new ArrayList<>());
    descriptor.setSortCols(new ArrayList<>());
  }

  public static void removeSkew(Table table) {
    table
        .getSd()
        .setSkewedInfo(new SkewedInfo(new ArrayList<>(), new ArrayList<>(), new HashMap<>()));
    table.getSd().setStoredAsSubDirectories(false);
  }

  public static void removeSkewDirectories(Table table) {
    if (!table.getSd().isSetSkewedInfo()
        || table.getSd().getSkewedInfo().getSkewedColNamesSize() == 0) {
      throw TableErrors.notSkewed(table.getTableName());
    }
    table.getSd().setStoredAsSubDirectories(false);
  }

  public static void makeExternal(Table table) {
    table.setTableType(TableType.EXTERNAL_TABLE.name());
    table.putToParameters(EXTERNAL, "TRUE");
  }

  static void makeManaged(Table table) {
    table.setTableType(TableType.MANAGED_TABLE.name());
    table.putToParameters(EXTERNAL, "FALSE");
  }

  /** The table's type follows the property {@code EXTERNAL}. */
  public static void setProperties(Table table, Map<String, String> properties) {
    properties.forEach(table::putToParameters);
    if (Boolean.parseBoolean(properties.get(EXTERNAL))) {
      makeExternal(table);
    } else if (properties.containsKey(EXTERNAL)) {
      makeManaged(table);
    }
  }

  /** For CREATE TABLE LIKE: all that decides where rows go and how they are spelt. */
  static void copyLayout(HiveTable model, Table table) {
    StorageDescriptor from = model.raw().getSd().deepCopy();
    StorageDescriptor to = table.getSd();
    from.getSerdeInfo().getParameters().forEach(to.getSerdeInfo().getParameters()::putIfAbsent);
    to.setNumBuckets(from.getNumBuckets());
    to.setBucketCols(from.getBucketCols());
    to.setSortCols(from.getSortCols());
    to.setStoredAsSubDirectories(from.isStoredAsSubDirectories());
    if (from.isSetSkewedInfo()) {
      to.setSkewedInfo(
          new SkewedInfo(
              from.getSkewedInfo().getSkewedColNames(),
              from.getSkewedInfo().getSkewedColValues(),
              new HashMap<>()));
    }
    table
        .getParameters()
        .putIfAbsent(
            BucketingVersion.PROPERTY,
            model.properties().getOrDefault(BucketingVersion.PROPERTY, "1"));
    model
        .properties()
        .forEach(
            (key, value) -> {
              if (StringUtils.startsWithAny(
                  key, "serialization.", "avro.schema.", "orc.", "parquet.")) {
                table.getParameters().putIfAbsent(key, value);
              }
            });
  }

  public static Consumer<StorageDescriptor> fileFormat(String name) {
    HiveSerDe format =
        Scala.optional(HiveSerDe.sourceToSerDe(name))
            .orElseThrow(() -> TableErrors.unknownFormat(name));
    return fileFormat(format.inputFormat().get(), format.outputFormat().get(), serdeOf(format));
  }

  /** Text and SequenceFile name no SerDe of their own. */
  public static String serdeOf(HiveSerDe format) {
    return Scala.optional(format.serde()).orElse(Serde.LAZY_SIMPLE);
  }

  public static Consumer<StorageDescriptor> fileFormat(String input, String output, String serde) {
    return descriptor -> {
      descriptor.setInputFormat(input);
      descriptor.setOutputFormat(output);
      descriptor.getSerdeInfo().setSerializationLib(serde);
    };
  }
}
