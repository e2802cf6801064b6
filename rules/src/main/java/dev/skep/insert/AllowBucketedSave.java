package dev.skep.insert;

import dev.skep.rule.SkepRule;
import dev.skep.spark.CatalogTables;
import dev.skep.spark.Scala;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.datasources.CreateTable;
import org.apache.spark.sql.hive.ResolveHiveSerdeTable;

/**
 * Lets {@code format("hive").bucketBy(...).saveAsTable} through. Spark refuses buckets as it picks
 * the SerDe, so this has it pick the SerDe for the same table without them.
 */
final class AllowBucketedSave extends SkepRule {
  AllowBucketedSave(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    if (!(plan instanceof CreateTable)) {
      return plan;
    }
    CreateTable create = (CreateTable) plan;
    CatalogTable table = create.tableDesc();
    if (!DDLUtils.isHiveTable(table)
        || table.bucketSpec().isEmpty()
        || table.storage().serde().isDefined()) {
      return plan;
    }
    LogicalPlan unbucketed =
        new CreateTable(
            CatalogTables.with(table, table.bucketSpec(), Scala.none()),
            create.mode(),
            create.query());
    CatalogStorageFormat storage =
        ((CreateTable) new ResolveHiveSerdeTable(session).apply(unbucketed)).tableDesc().storage();
    return new CreateTable(
        CatalogTables.with(table, table.storage(), storage), create.mode(), create.query());
  }
}
