package dev.skep.read;

import dev.skep.rule.SkepRule;
import dev.skep.scan.MetastoreSource;
import dev.skep.scan.ReadTable;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Swaps a Hive table during analysis where Spark's own relation would fail it: when the query names
 * {@code INPUT__FILE__NAME}, or the table has skew folders, which Spark takes for partitions.
 */
public final class ReadEarly extends SkepRule {
  public ReadEarly(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    boolean wantsFileName =
        plan.containsPattern(TreePattern.UNRESOLVED_ATTRIBUTE())
            && plan.exists(ReadEarly::namesFile);
    return resolveUp(
        plan,
        node ->
            Optional.of(node)
                .filter(HiveTableRelation.class::isInstance)
                .flatMap(HiveRelations::tableOf)
                .filter(
                    table ->
                        wantsFileName
                            || (table.partitionColumnNames().isEmpty()
                                && table.unsupportedFeatures().contains("skewed columns")))
                .map(
                    table -> HiveRelations.swap(session, node, new MetastoreSource(session, table)))
                .orElse(node));
  }

  private static boolean namesFile(LogicalPlan node) {
    return Scala.list(node.expressions()).stream()
        .flatMap(expression -> Catalyst.nodes(expression).stream())
        .anyMatch(
            part ->
                part instanceof UnresolvedAttribute
                    && ((UnresolvedAttribute) part)
                        .nameParts()
                        .last()
                        .equalsIgnoreCase(ReadTable.FILE_NAME));
  }
}
