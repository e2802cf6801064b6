package dev.skep.rule;

import dev.skep.settings.SkepSettings;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/** A logical rule that does nothing while Skep is switched off. */
public abstract class SkepRule extends Rule<LogicalPlan> {
  protected final SparkSession session;

  protected SkepRule(SparkSession session) {
    this.session = session;
  }

  /** Returns the very same plan when nothing applies. */
  protected abstract LogicalPlan rewrite(LogicalPlan plan);

  @Override
  public final LogicalPlan apply(LogicalPlan plan) {
    return SkepSettings.ENABLED.in(session) ? rewrite(plan) : plan;
  }
}
