package dev.skep.plan;

import dev.skep.settings.SkepSettings;
import dev.skep.spark.Scala;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReturnAnswer;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * Lets {@link BucketPlanner} and the steps after it see the whole physical plan before Spark adds
 * shuffles and sorts. Spark has no rule hook there unless adaptive execution is on, but it does
 * plan the root through this.
 */
public final class PlanBuckets extends SparkStrategy {
  // Static, because Spark makes new strategies for each node that it plans.
  private static final ThreadLocal<@Nullable LogicalPlan> IN_PROGRESS = new ThreadLocal<>();

  private final SparkSession session;

  public PlanBuckets(SparkSession session) {
    this.session = session;
  }

  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    LogicalPlan outer = IN_PROGRESS.get();
    if (!(plan instanceof ReturnAnswer)
        || plan == outer
        || plan.isStreaming()
        || !SkepSettings.ENABLED.in(session)) {
      return Scala.seqOf();
    }
    IN_PROGRESS.set(plan);
    try {
      SparkPlan planned = session.sessionState().planner().plan(plan).next();
      return Scala.seqOf(
          SingleStage.improve(PackedShuffles.addTo(BucketPlanner.improve(session, planned))));
    } finally {
      IN_PROGRESS.set(outer);
    }
  }
}
