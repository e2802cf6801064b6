package dev.skep.read;

import static java.util.stream.Collectors.toList;

import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningExpression;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningSubquery;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.execution.InSubqueryExec;

/** Sorts a query's conditions by when a scan can use them. */
final class ScanFilters {
  private ScanFilters() {}

  /** Those that the driver can evaluate while planning, referring to the columns by position. */
  static List<Expression> known(List<Expression> conditions, List<Attribute> columns) {
    return conditions.stream()
        .filter(ScanFilters::isKnown)
        .map(condition -> Catalyst.bind(condition, columns))
        .collect(toList());
  }

  static boolean isKnown(Expression condition) {
    return condition.deterministic()
        && Catalyst.nodes(condition).stream().allMatch(ScanFilters::isEvaluable);
  }

  /** Whether it waits for a join's other side or for a scalar subquery, and for nothing else. */
  static boolean isKnownAtRunTime(Expression condition) {
    return condition instanceof DynamicPruningSubquery
        || (condition.deterministic()
            && !isKnown(condition)
            && Catalyst.nodes(condition).stream()
                .allMatch(
                    node ->
                        isEvaluable(node)
                            || node
                                instanceof
                                org.apache.spark.sql.catalyst.expressions.ScalarSubquery));
  }

  private static boolean isEvaluable(Expression node) {
    return node instanceof AttributeReference
        || !(node instanceof Unevaluable || node instanceof PlanExpression);
  }

  /** A runtime filter with the results of its subqueries, which have run by now, as constants. */
  static Expression settled(Expression filter) {
    return filter.transformUp(
        Scala.rewrite(
            node -> {
              if (node instanceof org.apache.spark.sql.execution.ScalarSubquery) {
                return new Literal(node.eval(null), node.dataType());
              }
              if (node instanceof InSubqueryExec) {
                InSubqueryExec in = (InSubqueryExec) node;
                return new InSet(in.child(), Scala.seqOf(in.values().get()).toSet());
              }
              return node instanceof DynamicPruningExpression
                  ? ((DynamicPruningExpression) node).child()
                  : node;
            }));
  }
}
