package dev.skep.plan;

import static java.util.stream.Collectors.toList;

import dev.skep.operator.BoundaryExec;
import dev.skep.read.HiveScanExec;
import dev.skep.shuffle.PackedExchangeExec;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.Rand;
import org.apache.spark.sql.catalyst.expressions.Randn;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.RangeExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.BroadcastQueryStageExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import scala.collection.Seq;

/**
 * Keeps a retry from losing or repeating rows that a random number has placed. The number follows a
 * row's position in its task, and after a shuffle that position can differ between attempts.
 */
final class RandomPlacement {
  private RandomPlacement() {}

  /** The input of a shuffle, made safe to run twice. */
  static SparkPlan madeRepeatable(SparkPlan input) {
    if (!isRandom(input)) {
      return input;
    }
    if (input instanceof BaseAggregateExec) {
      // Spark folds a projection into the aggregate below it, so this takes it out again.
      Seq<NamedExpression> results = ((BaseAggregateExec) input).resultExpressions();
      Predicate<NamedExpression> standsAlone =
          column ->
              ((Expression) column).references().isEmpty()
                  && !((Expression) column).deterministic();
      if (results.exists(standsAlone::test)) {
        SparkPlan aggregate =
            Catalyst.copyWith(
                input,
                results,
                Scala.seq(
                    Scala.list(results).stream().filter(standsAlone.negate()).collect(toList())));
        return madeRepeatable(
            new ProjectExec(
                Scala.seq(
                    Scala.list(results).stream()
                        .map(column -> standsAlone.test(column) ? column : column.toAttribute())
                        .collect(toList())),
                aggregate));
      }
    }
    if (input instanceof ProjectExec
        && input.expressions().forall(RandomPlacement::isRandomAtMostByNumbers)) {
      SparkPlan rows = input.children().head();
      List<Attribute> columns = Scala.list(rows.output());
      if (!isRandom(rows)
          && !columns.isEmpty()
          && columns.stream().allMatch(column -> RowOrdering.isOrderable(column.dataType()))) {
        Seq<SortOrder> everything =
            Scala.seq(columns.stream().map(Catalyst::ascending).collect(toList()));
        return followsShuffle(rows)
            ? Catalyst.withChild(input, new SortExec(everything, false, rows, 0))
            : input;
      }
    }
    return new BoundaryExec(BoundaryExec.Retry.DEPENDS_ON_ORDER, input);
  }

  private static boolean isRandom(SparkPlan stage) {
    return !(stage instanceof Exchange)
        && (stage.expressions().exists(expression -> !expression.deterministic())
            || stage.children().exists(RandomPlacement::isRandom));
  }

  /**
   * Anything else, such as a row's number, would change its meaning if the rows were sorted first.
   */
  private static boolean isRandomAtMostByNumbers(Expression expression) {
    return !expression.exists(
        node ->
            node instanceof Nondeterministic && !(node instanceof Rand || node instanceof Randn));
  }

  /** Only files, constants and ranges are sure to give their rows in the same order again. */
  private static boolean followsShuffle(SparkPlan plan) {
    if (plan.children().isEmpty()) {
      return !(plan instanceof HiveScanExec
          || plan instanceof FileSourceScanExec
          || plan instanceof LocalTableScanExec
          || plan instanceof RangeExec
          || plan instanceof BroadcastQueryStageExec);
    }
    return !(plan instanceof BroadcastExchangeExec)
        && (plan instanceof Exchange
            || plan instanceof PackedExchangeExec
            || plan.children().exists(RandomPlacement::followsShuffle));
  }
}
