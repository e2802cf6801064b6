package dev.skep.rule;

import dev.skep.error.TableErrors;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * A temporary table may hide a lasting one of the same name. All sessions share Hive's client, and
 * so its temporary tables; any other session would take the one for the other, and is refused.
 */
public final class HiddenTables extends SkepRule {
  /** On a table that hides another: the session that made it. */
  public static final String OWNER = "skep.temporary.session";

  public HiddenTables(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    return resolveUp(
        plan,
        node -> {
          LogicalPlan relation =
              node instanceof InsertIntoStatement ? ((InsertIntoStatement) node).table() : node;
          if (relation instanceof HiveTableRelation) {
            check(session, ((HiveTableRelation) relation).tableMeta());
          }
          return node;
        });
  }

  static CatalogTable check(SparkSession session, CatalogTable table) {
    if (table.properties().get(OWNER).exists(owner -> !owner.equals(session.sessionUUID()))) {
      throw TableErrors.hiddenByOtherSession(table.qualifiedName());
    }
    return table;
  }
}
