package dev.skep.statement.table;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketingVersion;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.rule.SkepCommand;
import dev.skep.spark.Scala;
import dev.skep.statement.TargetTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.collections4.ListUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** A table's definition in HiveQL that both Hive and Skep run. */
public final class ShowCreateTable {
  private static final Pattern NOT_PART_OF_DEFINITION =
      Pattern.compile(
          "spark\\.sql\\..*|skep\\.(layout|temporary)\\..*|num(Files|Rows|Partitions).*|totalSize|rawDataSize|COLUMN_STATS_ACCURATE|transient_.*|last_modified_.*|comment|EXTERNAL");

  private final TargetTable target;
  private final HiveTable table;
  private final StorageDescriptor descriptor;
  private final StringJoiner text = new StringJoiner("\n", "", "\n");

  private ShowCreateTable(TargetTable target) {
    this.target = target;
    this.table = target.load();
    this.descriptor = table.raw().getSd();
  }

  public static LogicalPlan command(TargetTable target) {
    return SkepCommand.returning(
        "ShowCreateHiveTable",
        new StructType().add("createtab_stmt", DataTypes.StringType),
        () -> singletonList(RowFactory.create(new ShowCreateTable(target).spell())));
  }

  private String spell() {
    String kind =
        (table.raw().isTemporary() ? "TEMPORARY " : "") + (table.isExternal() ? "EXTERNAL " : "");
    text.add(
        String.format(
            "CREATE %sTABLE `%s`.`%s` %s",
            kind,
            table.database(),
            table.name(),
            block(
                ListUtils.union(
                    columns(table.dataColumns()),
                    new TableKeys(target.metastore(), table).spelt()))));
    Scala.optional(target.described().comment())
        .ifPresent(comment -> text.add("COMMENT " + quoted(comment)));
    if (table.isPartitioned()) {
      text.add("PARTITIONED BY " + block(columns(table.partitionColumns())));
    }
    layout();
    text.add("ROW FORMAT SERDE " + quoted(descriptor.getSerdeInfo().getSerializationLib()));
    properties("WITH SERDEPROPERTIES ", descriptor.getSerdeInfo().getParameters());
    text.add("STORED AS INPUTFORMAT " + quoted(descriptor.getInputFormat()))
        .add("OUTPUTFORMAT " + quoted(descriptor.getOutputFormat()));
    // A LOCATION would make Spark create a managed table as an external one.
    Path usual =
        new Path(target.session().sessionState().catalog().defaultTablePath(table.identifier()));
    if (table.isExternal()
        || !(table.raw().isTemporary() || usual.equals(table.folder().location()))) {
      text.add("LOCATION " + quoted(descriptor.getLocation()));
    }
    Map<String, String> properties = new HashMap<>(table.properties());
    properties.keySet().removeIf(key -> NOT_PART_OF_DEFINITION.matcher(key).matches());
    properties.putIfAbsent(BucketingVersion.PROPERTY, "1");
    properties("TBLPROPERTIES ", properties);
    return text.toString();
  }

  private void layout() {
    if (descriptor.getNumBuckets() > 0) {
      text.add("CLUSTERED BY " + list(descriptor.getBucketCols(), QuotingUtils::quoteIdentifier));
      if (descriptor.getSortColsSize() > 0) {
        text.add(
            "SORTED BY "
                + list(
                    descriptor.getSortCols(),
                    order ->
                        QuotingUtils.quoteIdentifier(order.getCol())
                            + (order.getOrder() == Folder.ASCENDING ? " ASC" : " DESC")));
      }
      text.add("INTO " + descriptor.getNumBuckets() + " BUCKETS");
    }
    SkewedInfo skew = descriptor.getSkewedInfo();
    if (skew != null && skew.getSkewedColNamesSize() > 0) {
      text.add(
          "SKEWED BY "
              + list(skew.getSkewedColNames(), QuotingUtils::quoteIdentifier)
              + " ON "
              + list(
                  skew.getSkewedColValues(),
                  values ->
                      values.size() == 1
                          ? quoted(values.get(0))
                          : list(values, ShowCreateTable::quoted))
              + (descriptor.isStoredAsSubDirectories() ? " STORED AS DIRECTORIES" : ""));
    }
  }

  private void properties(String heading, Map<String, String> properties) {
    Map<String, String> shown =
        new TreeMap<>(
            Scala.javaMap(
                target.session().sessionState().conf().redactOptions(Scala.map(properties))));
    if (!shown.isEmpty()) {
      text.add(
          heading
              + block(
                  shown.entrySet().stream()
                      .map(entry -> quoted(entry.getKey()) + "=" + quoted(entry.getValue()))
                      .collect(toList())));
    }
  }

  private static List<String> columns(StructType columns) {
    return Arrays.stream(columns.fields())
        .map(
            column ->
                QuotingUtils.quoteIdentifier(column.name())
                    + " "
                    + typeName(column.dataType())
                    + Scala.optional(column.getComment())
                        .map(comment -> " COMMENT " + quoted(comment))
                        .orElse(""))
        .collect(toList());
  }

  private static String typeName(DataType type) {
    return type.catalogString().matches("[\\w<>,:()]+") ? type.catalogString() : type.sql();
  }

  private static String block(List<String> lines) {
    return lines.stream().collect(joining(",\n  ", "(\n  ", ")"));
  }

  private static <T> String list(List<T> items, Function<T, String> spell) {
    return items.stream().map(spell).collect(joining(", ", "(", ")"));
  }

  private static String quoted(String text) {
    StringBuilder literal = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      int escape = "\t\n\r\\'".indexOf(letter);
      literal.append(
          escape >= 0
              ? "\\" + "tnr\\'".charAt(escape)
              : letter < ' ' ? String.format("\\%03o", (int) letter) : letter);
    }
    return literal.append('\'').toString();
  }
}
