package dev.skep.spark;

import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** The base of a physical operator that is written in Java. */
public abstract class JavaExec extends SparkPlan implements CaseClass {
  private static final long serialVersionUID = 1;

  @Override
  public final boolean equals(@Nullable Object other) {
    return hasSameFields(other);
  }

  @Override
  public final int hashCode() {
    return fields().hashCode();
  }
}
