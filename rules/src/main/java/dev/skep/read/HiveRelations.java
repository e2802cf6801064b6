package dev.skep.read;

import static java.util.stream.Collectors.toList;

import dev.skep.metastore.SupportedTables;
import dev.skep.scan.ReadTable;
import dev.skep.scan.TableSource;
import dev.skep.spark.Scala;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** Recognises the two forms that Spark gives to a Hive table in a plan. */
public final class HiveRelations {
  private HiveRelations() {}

  /** The table behind a relation, if it is one that Skep reads and writes. */
  public static Optional<CatalogTable> tableOf(LogicalPlan plan) {
    Optional<CatalogTable> table = Optional.empty();
    if (plan instanceof HiveTableRelation) {
      table = Optional.of(((HiveTableRelation) plan).tableMeta());
    } else if (plan instanceof LogicalRelation && !plan.isStreaming()) {
      table = Scala.optional(((LogicalRelation) plan).catalogTable());
    }
    return table.filter(SupportedTables::isSupported);
  }

  /** Skep's table behind a relation that has been swapped already. */
  public static Optional<ReadTable> readTableOf(LogicalPlan plan) {
    return plan instanceof DataSourceV2Relation
            && ((DataSourceV2Relation) plan).table() instanceof ReadTable
        ? Optional.of((ReadTable) ((DataSourceV2Relation) plan).table())
        : Optional.empty();
  }

  /** The same columns, read from a source through Skep's connector. */
  public static LogicalPlan swap(SparkSession session, LogicalPlan relation, TableSource source) {
    List<AttributeReference> columns =
        Scala.list(relation.output()).stream()
            .map(AttributeReference.class::cast)
            .collect(toList());
    return new ReadTable(session, source).relation(Scala.seq(columns));
  }
}
