package dev.skep.plan;

import dev.skep.operator.FewGroupsAggregateExec;
import dev.skep.operator.MergeJoinExec;
import dev.skep.operator.StreamingAggregateExec;
import dev.skep.read.HiveScanExec;
import dev.skep.shuffle.PackedExchangeExec;
import dev.skep.sort.RadixSortExec;
import org.apache.spark.sql.catalyst.optimizer.BuildLeft$;
import org.apache.spark.sql.catalyst.optimizer.BuildRight$;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.datasources.v2.V2TableWriteExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/**
 * Swaps in Skep's own join and aggregates above its scans. It runs last, once every shuffle and
 * sort is settled, because Spark's earlier rules know only Spark's operators.
 */
public final class UseFastOperators extends ColumnarRule {
  @Override
  public Rule<SparkPlan> preColumnarTransitions() {
    return new Rule<SparkPlan>() {
      @Override
      public SparkPlan apply(SparkPlan plan) {
        SparkPlan streamed = withRadixSort(PhysicalPlans.rewrite(plan, UseFastOperators::faster));
        return SharedTasks.below(
            PhysicalPlans.rewrite(
                streamed,
                node ->
                    node instanceof HashAggregateExec && readsTable(node)
                        ? FewGroupsAggregateExec.under((HashAggregateExec) node)
                        : node));
      }
    };
  }

  private static SparkPlan faster(SparkPlan node) {
    if (node instanceof PackedExchangeExec || PhysicalPlans.isPlacement(node)) {
      return PhysicalPlans.mapChildren(node, RandomPlacement::madeRepeatable);
    }
    if (node instanceof SortMergeJoinExec && readsBuckets(node)) {
      SortMergeJoinExec join =
          (SortMergeJoinExec) PhysicalPlans.mapChildren(node, UseFastOperators::radixIfSort);
      boolean leftIsSmaller =
          PhysicalPlans.inputBytes(join.left()) < PhysicalPlans.inputBytes(join.right());
      return MergeJoinExec.replacing(join, leftIsSmaller ? BuildLeft$.MODULE$ : BuildRight$.MODULE$)
          .orElse(node);
    }
    return node instanceof BaseAggregateExec && readsBuckets(node)
        ? StreamingAggregateExec.replacing(node).orElse(node)
        : node;
  }

  private static SparkPlan radixIfSort(SparkPlan node) {
    return node instanceof SortExec && !((SortExec) node).global()
        ? RadixSortExec.replacing((SortExec) node).orElse(node)
        : node;
  }

  /** For the last sort before a write, or before the result. */
  private static SparkPlan withRadixSort(SparkPlan top) {
    if (top instanceof SortExec
        && (top.children().head() instanceof PackedExchangeExec || readsTable(top))) {
      return radixIfSort(top);
    }
    return top instanceof V2TableWriteExec || top instanceof ProjectExec
        ? PhysicalPlans.mapChildren(top, UseFastOperators::withRadixSort)
        : top;
  }

  private static boolean readsTable(SparkPlan plan) {
    return plan.exists(HiveScanExec.class::isInstance);
  }

  private static boolean readsBuckets(SparkPlan plan) {
    return plan.exists(PhysicalPlans::readsByBucket);
  }
}
