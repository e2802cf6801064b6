package dev.skep.plan;

import dev.skep.operator.BoundaryExec;
import dev.skep.operator.MergeJoinExec;
import dev.skep.operator.StreamingAggregateExec;
import dev.skep.shuffle.HivePartitioning;
import dev.skep.spark.Catalyst;
import org.apache.spark.sql.catalyst.optimizer.BuildLeft$;
import org.apache.spark.sql.catalyst.optimizer.BuildRight$;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/**
 * Swaps in Skep's own shuffle, merge join and aggregate. It runs last, once every shuffle and sort
 * is settled, because Spark's earlier rules rebuild operators in their base classes.
 */
public final class UseFastOperators extends ColumnarRule {
  @Override
  public Rule<SparkPlan> preColumnarTransitions() {
    return new Rule<SparkPlan>() {
      @Override
      public SparkPlan apply(SparkPlan plan) {
        return PhysicalPlans.rewrite(plan, UseFastOperators::faster);
      }
    };
  }

  private static SparkPlan faster(SparkPlan node) {
    if (node instanceof ShuffleExchangeExec
        && HivePartitioning.tokenOf(node.outputPartitioning()).isPresent()) {
      SparkPlan input = node.children().head();
      return isRandom(input)
          ? Catalyst.withChild(node, new BoundaryExec(BoundaryExec.Retry.DEPENDS_ON_ORDER, input))
          : node;
    }
    if (node instanceof SortMergeJoinExec && readsBuckets(node)) {
      SortMergeJoinExec join = (SortMergeJoinExec) node;
      boolean leftIsSmaller =
          PhysicalPlans.inputBytes(join.left()) < PhysicalPlans.inputBytes(join.right());
      return MergeJoinExec.replacing(join, leftIsSmaller ? BuildLeft$.MODULE$ : BuildRight$.MODULE$)
          .orElse(node);
    }
    return node instanceof BaseAggregateExec && readsBuckets(node)
        ? StreamingAggregateExec.replacing(node).orElse(node)
        : node;
  }

  private static boolean isRandom(SparkPlan stage) {
    return !(stage instanceof Exchange)
        && (stage.expressions().exists(expression -> !expression.deterministic())
            || stage.children().exists(UseFastOperators::isRandom));
  }

  private static boolean readsBuckets(SparkPlan plan) {
    return PhysicalPlans.scans(plan).stream().anyMatch(scan -> scan.use().layout().isPresent());
  }
}
