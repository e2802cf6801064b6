package dev.skep.metastore;

import static java.util.stream.Collectors.toList;

import dev.skep.format.value.ColumnTypes;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import scala.runtime.BoxedUnit;

/** Keeps the copy of a table's columns and buckets that Spark stores among its properties true. */
public final class SparkProperties {
  private static final String SCHEMA = "spark.sql.sources.schema";
  private static final int LONGEST_VALUE = 4000;

  private SparkProperties() {}

  /**
   * Does nothing to a table that Spark did not create. The columns have the case that users wrote.
   */
  public static void update(Table table, StructType dataColumns, StructType partitionColumns) {
    Map<String, String> properties = table.getParameters();
    if (!properties.keySet().removeIf(key -> key.startsWith(SCHEMA))) {
      return;
    }
    StructType all = ColumnTypes.concat(dataColumns, partitionColumns);
    CatalogTable.splitLargeTableProp(
        SCHEMA,
        CharVarcharUtils.replaceCharVarcharWithStringInSchema(all).json(),
        (key, value) -> {
          properties.put(key, value);
          return BoxedUnit.UNIT;
        },
        LONGEST_VALUE);
    putList(properties, "PartCols", "partCol", Arrays.asList(partitionColumns.fieldNames()));
    updateBuckets(table, dataColumns);
  }

  /** The columns as Spark has recorded them; none if it has not. */
  public static StructType schemaOf(Table table) {
    return Scala.optional(CatalogTable.readLargeTableProp(Scala.map(table.getParameters()), SCHEMA))
        .map(json -> (StructType) DataType.fromJson(json))
        .orElseGet(StructType::new);
  }

  public static void updateBuckets(Table table, StructType dataColumns) {
    Map<String, String> properties = table.getParameters();
    StorageDescriptor descriptor = table.getSd();
    properties
        .keySet()
        .removeIf(
            key ->
                key.startsWith(SCHEMA)
                    && StringUtils.containsAny(key.toLowerCase(Locale.ROOT), "bucket", "sortcol"));
    if (descriptor.getNumBuckets() <= 0
        || properties.keySet().stream().noneMatch(key -> key.startsWith(SCHEMA))) {
      return;
    }
    UnaryOperator<String> spelt =
        name ->
            ColumnTypes.indexOf(dataColumns, name) < 0
                ? name
                : ColumnTypes.fieldNamed(dataColumns, name).name();
    properties.put(SCHEMA + ".numBuckets", Integer.toString(descriptor.getNumBuckets()));
    putList(
        properties,
        "BucketCols",
        "bucketCol",
        descriptor.getBucketCols().stream().map(spelt).collect(toList()));
    // Spark takes every sort column to ascend.
    if (descriptor.getSortColsSize() > 0
        && descriptor.getSortCols().stream()
            .allMatch(order -> order.getOrder() == Folder.ASCENDING)) {
      putList(
          properties,
          "SortCols",
          "sortCol",
          descriptor.getSortCols().stream().map(Order::getCol).map(spelt).collect(toList()));
    }
  }

  private static void putList(
      Map<String, String> properties, String countKey, String itemKey, List<String> items) {
    if (!items.isEmpty()) {
      properties.put(SCHEMA + ".num" + countKey, Integer.toString(items.size()));
      IntStream.range(0, items.size())
          .forEach(i -> properties.put(SCHEMA + "." + itemKey + "." + i, items.get(i)));
    }
  }
}
