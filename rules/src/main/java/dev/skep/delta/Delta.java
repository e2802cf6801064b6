package dev.skep.delta;

import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketLayout;
import dev.skep.bucket.BucketingVersion;
import dev.skep.bucket.LayoutProperties;
import dev.skep.error.TableErrors;
import dev.skep.format.value.ColumnTypes;
import dev.skep.partition.PartitionSpec;
import dev.skep.rule.SkepCommand;
import dev.skep.rule.TableNames;
import dev.skep.settings.SkepSettings;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.CreateTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedTableSpec;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.StructType;

/**
 * The door to Skep's Delta support. Nothing behind it is loaded unless Delta is on the class path.
 */
public final class Delta {
  private static final boolean PRESENT =
      Delta.class.getClassLoader().getResource("org/apache/spark/sql/delta/DeltaLog.class") != null;

  private Delta() {}

  public static void addTo(SparkSessionExtensions extensions) {
    if (PRESENT) {
      DeltaRules.addTo(extensions);
    }
  }

  /** Empty unless the name is that of a Delta table, or is {@code delta.`/path`}. */
  public static Optional<DeltaStatements> statementsFor(
      SparkSession session, List<String> name, Optional<CatalogTable> table) {
    return PRESENT
        ? DeltaTable.find(session, name, table).map(DeltaStatements::new)
        : Optional.empty();
  }

  /** The very same operator, unless it is a scan of a bucketed Delta table. */
  public static SparkPlan withBuckets(SparkSession session, SparkPlan operator) {
    return PRESENT && operator instanceof FileSourceScanExec
        ? DeltaScans.withBuckets(session, (FileSourceScanExec) operator)
        : operator;
  }

  /** The properties in the table's log, if the relation is a Delta table. */
  public static Optional<Map<String, String>> propertiesOf(LogicalRelation relation) {
    return PRESENT ? DeltaTable.propertiesOf(relation) : Optional.empty();
  }

  /** Spark's plan for a CREATE TABLE ... USING delta, with the layout that its text had. */
  public static LogicalPlan createBucketed(
      SparkSession session, List<String> name, LogicalPlan create, BucketLayout layout) {
    UnresolvedTableSpec spec =
        Scala.fields(create)
            .filter(UnresolvedTableSpec.class::isInstance)
            .map(UnresolvedTableSpec.class::cast)
            .findFirst()
            .get();
    Map<String, String> properties = Scala.javaMap(spec.properties());
    BucketingVersion version = SkepSettings.bucketingVersion(session, properties);
    properties.putAll(LayoutProperties.of(layout.with(version)));
    V2CreateTablePlan plan = (V2CreateTablePlan) create;
    LogicalPlan labelled =
        Catalyst.copyWith(
            create,
            spec,
            new UnresolvedTableSpec(
                Scala.map(properties),
                spec.provider(),
                spec.optionExpression(),
                spec.location(),
                spec.comment(),
                spec.serde(),
                spec.external()));
    boolean filled = create instanceof V2CreateTableAsSelectPlan;
    return SkepCommand.of(
        "CreateBucketedDeltaTable",
        () -> {
          StructType columns =
              filled
                  ? Plans.analyze(session, ((V2CreateTableAsSelectPlan) create).query()).schema()
                  : plan.tableSchema();
          List<String> partitionColumns =
              Scala.list(plan.partitioning()).stream()
                  .flatMap(transform -> Arrays.stream(transform.references()))
                  .map(column -> column.fieldNames()[0])
                  .collect(toList());
          List<String> dataColumns =
              Arrays.stream(columns.fieldNames())
                  .filter(column -> ColumnTypes.indexOf(partitionColumns, column) < 0)
                  .collect(toList());
          for (String column : layout.columns()) {
            if (ColumnTypes.indexOf(dataColumns, column) < 0) {
              throw TableErrors.noSuchColumn(column, String.join(".", name), dataColumns);
            }
          }
          boolean kept =
              create instanceof CreateTableAsSelect && TableNames.table(session, name).isPresent();
          Plans.run(session, labelled);
          if (filled && !kept) {
            Plans.run(
                session,
                statementsFor(session, name, TableNames.table(session, name))
                    .get()
                    .buckets()
                    .repair(PartitionSpec.ALL));
          }
        });
  }
}
