package dev.skep.spark;

import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ENSURE_REQUIREMENTS$;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;

/** Shuffles that an operator adds by itself as it runs. */
public final class Shuffles {
  private Shuffles() {}

  public static SparkPlan to(Partitioning partitioning, SparkPlan child) {
    return new ShuffleExchangeExec(partitioning, child, ENSURE_REQUIREMENTS$.MODULE$, Scala.none());
  }
}
