package dev.skep.spark;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.jspecify.annotations.Nullable;

/** The base of a Java operator that joins whole-stage code generation and counts its rows. */
public abstract class JavaCodegenExec extends JavaExec implements CodegenSupport {
  private static final long serialVersionUID = 1;

  private transient @Nullable CodegenSupport parent;
  private scala.collection.immutable.@Nullable Map<String, SQLMetric> metrics;

  @Override
  public synchronized scala.collection.immutable.Map<String, SQLMetric> metrics() {
    if (metrics == null) {
      metrics =
          Scala.map(
              Collections.singletonMap(
                  "numOutputRows",
                  SQLMetrics.createMetric(sparkContext(), "number of output rows")));
    }
    return metrics;
  }

  /** Such an operator may give several rows before its consumer takes one. */
  @Override
  public boolean needCopyResult() {
    return true;
  }

  @Override
  public CodegenSupport parent() {
    return requireNonNull(parent);
  }

  @Override
  public void parent_$eq(CodegenSupport consumer) {
    parent = consumer;
  }
}
