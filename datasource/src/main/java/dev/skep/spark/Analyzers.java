package dev.skep.spark;

import java.util.List;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/** Changes a session's analyzer in a way that the extension API does not offer. */
public final class Analyzers {
  private static final String RULES = "extendedResolutionRules";

  private Analyzers() {}

  /** Puts a rule ahead of Spark's Hive rules, which an injected rule can only follow. */
  public static void resolveFirstWith(SparkSession session, Rule<LogicalPlan> rule) {
    Analyzer analyzer = session.sessionState().analyzer();
    List<Rule<LogicalPlan>> rules = Scala.list(analyzer.extendedResolutionRules());
    rules.add(0, rule);
    Failable.run(() -> FieldUtils.writeField(analyzer, RULES, Scala.seq(rules), true));
  }
}
