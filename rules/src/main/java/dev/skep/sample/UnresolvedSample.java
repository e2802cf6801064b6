package dev.skep.sample;

import dev.skep.spark.JavaPlan;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/** A TABLESAMPLE clause whose table is not yet known. {@link ResolveSamples} replaces it. */
public final class UnresolvedSample extends JavaPlan {
  private final Sampling sampling;
  private final Seq<Expression> keys;
  private final LogicalPlan child;

  public UnresolvedSample(Sampling sampling, Seq<Expression> keys, LogicalPlan child) {
    this.sampling = sampling;
    this.keys = keys.toList();
    this.child = child;
  }

  Sampling sampling() {
    return sampling;
  }

  List<Expression> keys() {
    return Scala.list(keys);
  }

  LogicalPlan child() {
    return child;
  }

  @Override
  public boolean resolved() {
    return false;
  }

  @Override
  public Seq<Attribute> output() {
    return child.output();
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(sampling, keys, child);
  }

  @Override
  public Seq<LogicalPlan> children() {
    return Scala.seqOf(child);
  }

  @Override
  public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
    return new UnresolvedSample(sampling, keys, children.head());
  }
}
