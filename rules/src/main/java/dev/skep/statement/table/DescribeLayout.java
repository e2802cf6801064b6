package dev.skep.statement.table;

import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketingVersion;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.PartitionSpec;
import dev.skep.rule.SkepCommand;
import dev.skep.rule.SkepRule;
import dev.skep.rule.TableNames;
import dev.skep.spark.Scala;
import dev.skep.statement.TargetTable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.execution.command.DescribeTableCommand;

/**
 * Gives DESCRIBE FORMATTED the whole layout of a Hive table or partition, as the metastore has it.
 */
public final class DescribeLayout extends SkepRule {
  private static final List<String> SPARK_ROWS =
      Arrays.asList("Num Buckets", "Bucket Columns", "Sort Columns");

  public DescribeLayout(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    if (!(plan instanceof DescribeTableCommand) || !((DescribeTableCommand) plan).isExtended()) {
      return plan;
    }
    DescribeTableCommand command = (DescribeTableCommand) plan;
    return TableNames.hiveTable(session, Scala.list(command.table().nameParts()))
        .<LogicalPlan>map(
            table ->
                SkepCommand.returning(
                    "DescribeHiveTable",
                    plan.schema(),
                    () -> describe(command, new TargetTable(session, table))))
        .orElse(plan);
  }

  private List<Row> describe(DescribeTableCommand command, TargetTable target) {
    List<Row> rows = Scala.list(command.run(session));
    rows.removeIf(row -> SPARK_ROWS.contains(row.getString(0)));
    HiveTable table = target.load();
    PartitionSpec spec =
        new PartitionSpec(
            Scala.javaMap(command.partitionSpec()).entrySet().stream()
                .map(entry -> new PartitionSpec.Term(entry.getKey(), "=", entry.getValue()))
                .collect(toList()));
    StorageDescriptor descriptor =
        spec.isAll() ? table.raw().getSd() : target.existing(table, spec).get(0).getSd();
    Map<String, Object> layout = new LinkedHashMap<>();
    if (descriptor.getNumBuckets() > 0) {
      layout.put("Num Buckets", descriptor.getNumBuckets());
      layout.put(
          "Bucket Columns",
          descriptor.getBucketCols().stream().map(QuotingUtils::quoteIdentifier).collect(toList()));
      layout.put(
          "Sort Columns",
          descriptor.getSortCols().stream()
              .map(
                  order ->
                      QuotingUtils.quoteIdentifier(order.getCol())
                          + (order.getOrder() == Folder.ASCENDING ? "" : " DESC"))
              .collect(toList()));
      layout.put(
          "Bucketing Version", table.properties().getOrDefault(BucketingVersion.PROPERTY, "1"));
    }
    SkewedInfo skew = descriptor.getSkewedInfo();
    if (skew != null && skew.getSkewedColNamesSize() > 0) {
      layout.put("Skewed Columns", skew.getSkewedColNames());
      layout.put("Skewed Values", skew.getSkewedColValues());
      layout.put("Stored As SubDirectories", descriptor.isStoredAsSubDirectories() ? "Yes" : "No");
    }
    layout.forEach((name, value) -> rows.add(RowFactory.create(name, value.toString(), "")));
    return rows;
  }
}
