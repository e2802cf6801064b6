package dev.skep.operator;

import dev.skep.spark.JavaUnaryExec;
import dev.skep.spark.Rdds;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.Seq;

/** Passes rows on unchanged, but ends the generated class that they come from. */
public final class BoundaryExec extends JavaUnaryExec {
  private static final long serialVersionUID = 1;

  /** What a second run of a task may be assumed to give. */
  public enum Retry {
    SAME_ROWS,
    /**
     * Other rows, if its input comes in another order, as with random keys. Spark then runs the
     * whole stage again, and never mixes the results of two attempts.
     */
    DEPENDS_ON_ORDER
  }

  private final Retry retry;

  public BoundaryExec(Retry retry, SparkPlan child) {
    super(child);
    this.retry = retry;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return retry == Retry.SAME_ROWS
        ? child.execute()
        : Rdds.perTaskInOrder(child.execute(), InternalRow.class, (task, rows) -> rows);
  }

  @Override
  public Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return child.outputOrdering();
  }

  @Override
  public String argString(int maxFields) {
    return retry == Retry.SAME_ROWS ? "" : "order-sensitive";
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(retry, child);
  }

  @Override
  protected SparkPlan withChild(SparkPlan other) {
    return new BoundaryExec(retry, other);
  }
}
