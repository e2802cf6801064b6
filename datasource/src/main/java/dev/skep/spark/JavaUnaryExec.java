package dev.skep.spark;

import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * The base of a physical operator with one input, whose columns it keeps unless it says otherwise.
 */
public abstract class JavaUnaryExec extends JavaExec {
  private static final long serialVersionUID = 1;

  protected final SparkPlan child;

  protected JavaUnaryExec(SparkPlan child) {
    this.child = child;
  }

  protected abstract SparkPlan withChild(SparkPlan other);

  @Override
  public Seq<Attribute> output() {
    return child.output();
  }

  @Override
  public final Seq<SparkPlan> children() {
    return Scala.seqOf(child);
  }

  @Override
  public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return withChild(children.head());
  }
}
