package dev.skep.read;

import dev.skep.rule.SkepRule;
import dev.skep.scan.MetastoreSource;
import dev.skep.scan.TableSource;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * Swaps each Hive table for Skep's DataSource V2 table, and tells it the filters above it. It runs
 * late, so that views, the cache and Spark's own commands all still see the relation they know.
 *
 * <pre>Filter(c, HiveTableRelation)  =>  Filter(c, DataSourceV2Relation(ReadTable filtered by c))
 * </pre>
 */
public final class ReadThroughConnector extends SkepRule {
  public ReadThroughConnector(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    Set<ExprId> padded = new HashSet<>();
    LogicalPlan swapped =
        plan.transformUp(
            Scala.rewrite(
                node -> {
                  Optional<TableSource> source = sourceOf(node);
                  source.ifPresent(
                      found ->
                          Scala.list(node.output()).forEach(column -> padded.add(column.exprId())));
                  return source.map(found -> HiveRelations.swap(session, node, found)).orElse(node);
                }));
    if (padded.isEmpty()) {
      return plan;
    }
    return swapped
        .transformAllExpressions(Scala.rewrite(expression -> withoutPadding(expression, padded)))
        .transformUp(Scala.rewrite(ReadThroughConnector::passFilters));
  }

  private Optional<TableSource> sourceOf(LogicalPlan node) {
    Optional<CatalogTable> table = HiveRelations.tableOf(node);
    if (table.isPresent()) {
      // Any further column is Spark's _metadata, which only its own reader fills.
      return node.output().size() == table.get().schema().size()
          ? Optional.of(new MetastoreSource(session, table.get()))
          : Optional.empty();
    }
    return HiveRelations.readTableOf(node).map(swapped -> swapped.source().renewed());
  }

  /**
   * The connector pads a char itself, and Spark's padding would hide the column from the planner.
   */
  private static Expression withoutPadding(Expression expression, Set<ExprId> padded) {
    if (expression instanceof StaticInvoke
        && ((StaticInvoke) expression).functionName().equals("readSidePadding")) {
      Expression column = expression.children().head();
      if (column instanceof Attribute && padded.contains(((Attribute) column).exprId())) {
        return column;
      }
    }
    return expression;
  }

  private static LogicalPlan passFilters(LogicalPlan node) {
    if (!(node instanceof Filter)) {
      return node;
    }
    LogicalPlan child = ((Filter) node).child();
    List<Attribute> columns = Scala.list(child.output());
    return HiveRelations.readTableOf(child)
        .map(
            table ->
                table.filtered(
                    ScanFilters.known(Catalyst.conjuncts(((Filter) node).condition()), columns)))
        .map(
            table ->
                Catalyst.<LogicalPlan>withChild(
                    node, table.relation(((DataSourceV2Relation) child).output())))
        .orElse(node);
  }
}
