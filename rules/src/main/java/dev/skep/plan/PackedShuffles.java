package dev.skep.plan;

import dev.skep.read.HiveScanExec;
import dev.skep.shuffle.PackedExchangeExec;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.v2.V2TableWriteExec;
import org.apache.spark.sql.execution.exchange.REPARTITION_BY_NUM$;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/**
 * Picks the shuffles that move their rows in blocks. Adaptive execution does not see such a
 * shuffle, so it is only for those about which that has nothing to learn.
 */
final class PackedShuffles {
  private PackedShuffles() {}

  static SparkPlan addTo(SparkPlan plan) {
    return PhysicalPlans.rewrite(forResult(plan), PackedShuffles::forJoinSide);
  }

  /** The shuffle that decides which task, and so which file, each row of the result goes to. */
  private static SparkPlan forResult(SparkPlan top) {
    if (PhysicalPlans.isPlacement(top)
        && ((ShuffleExchangeExec) top).shuffleOrigin() instanceof REPARTITION_BY_NUM$) {
      SparkPlan packed =
          new PackedExchangeExec(
              (HashPartitioning) top.outputPartitioning(), top.children().head());
      packed.copyTagsFrom(top);
      return packed;
    }
    boolean passes =
        top instanceof V2TableWriteExec
            || top instanceof ProjectExec
            || (top instanceof SortExec && !((SortExec) top).global());
    return passes ? PhysicalPlans.mapChildren(top, PackedShuffles::forResult) : top;
  }

  /** The shuffle that brings whole files, whose size is known, to the other side's buckets. */
  private static SparkPlan forJoinSide(SparkPlan join) {
    if (!(join instanceof SortMergeJoinExec)
        || !join.children().exists(PackedShuffles::keepsEveryRow)) {
      return join;
    }
    SparkPlan completed = PhysicalPlans.completed(join);
    List<SparkPlan> sides = Scala.list(join.children());
    for (int i = 0; i < sides.size(); i++) {
      SparkPlan input = completed.children().apply(i);
      SparkPlan below = input instanceof SortExec ? input.children().head() : input;
      if (keepsEveryRow(sides.get(i)) && PhysicalPlans.isPlacement(below)) {
        sides.set(
            i, new PackedExchangeExec((HashPartitioning) below.outputPartitioning(), sides.get(i)));
      }
    }
    return PhysicalPlans.withChildren(join, sides);
  }

  /** But for those with a NULL key, which every join leaves out. */
  private static boolean keepsEveryRow(SparkPlan side) {
    if (side instanceof HiveScanExec) {
      return !((HiveScanExec) side).hasRuntimeFilters();
    }
    boolean passes =
        (side instanceof ProjectExec && side.expressions().forall(Attribute.class::isInstance))
            || (side instanceof FilterExec
                && Catalyst.conjuncts(((FilterExec) side).condition()).stream()
                    .allMatch(IsNotNull.class::isInstance));
    return passes && keepsEveryRow(side.children().head());
  }
}
