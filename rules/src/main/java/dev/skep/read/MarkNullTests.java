package dev.skep.read;

import dev.skep.partition.NullPartition;
import dev.skep.rule.SkepRule;
import dev.skep.spark.Scala;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Notes which IS NOT NULL tests the user wrote, for {@link NullPartition}. It changes no plan. */
public final class MarkNullTests extends SkepRule {
  public MarkNullTests(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    return resolveUp(
        plan,
        node -> {
          if (node instanceof Filter || node instanceof Join) {
            Scala.list(node.expressions()).forEach(NullPartition::markWrittenTests);
          }
          return node;
        });
  }
}
