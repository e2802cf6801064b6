package dev.skep.spark;

import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** The base of a logical operator that is written in Java. */
public abstract class JavaPlan extends LogicalPlan implements CaseClass {
  @Override
  public final boolean equals(@Nullable Object other) {
    return hasSameFields(other);
  }

  @Override
  public final int hashCode() {
    return fields().hashCode();
  }
}
