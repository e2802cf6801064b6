package dev.skep.rule;

import dev.skep.error.SessionErrors;
import dev.skep.settings.SkepSettings;
import dev.skep.spark.HiveClientAccess;
import dev.skep.spark.Scala;
import java.util.function.UnaryOperator;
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
    if (!SkepSettings.ENABLED.in(session)) {
      return plan;
    }
    if (!HiveClientAccess.isAvailable(session)) {
      throw SessionErrors.noHiveSupport();
    }
    return rewrite(plan);
  }

  /** For the analyzer: visits the operators that are not yet analysed, children first. */
  protected static LogicalPlan resolveUp(LogicalPlan plan, UnaryOperator<LogicalPlan> rewrite) {
    return plan.resolveOperatorsUp(Scala.rewrite(rewrite));
  }
}
