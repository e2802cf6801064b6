package dev.skep.spark;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** The base of an expression that is written in Java. */
public abstract class JavaExpression extends Expression implements CaseClass, scala.Serializable {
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
