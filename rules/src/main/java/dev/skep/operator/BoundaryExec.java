package dev.skep.operator;

import dev.skep.spark.JavaExec;
import dev.skep.spark.Rdds;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/** Passes rows on unchanged, but ends the generated class that they come from. */
public final class BoundaryExec extends JavaExec {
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
  private final SparkPlan child;

  public BoundaryExec(Retry retry, SparkPlan child) {
    this.retry = retry;
    this.child = child;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return retry == Retry.SAME_ROWS
        ? child.execute()
        : Rdds.perTaskInOrder(child.execute(), InternalRow.class, (task, rows) -> rows);
  }

  @Override
  public Seq<Attribute> output() {
    return child.output();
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
  public Seq<SparkPlan> children() {
    return Scala.seqOf(child);
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return new BoundaryExec(retry, children.head());
  }
}
