package dev.skep.sort;


import dev.skep.spark.Catalyst;
import dev.skep.spark.JavaExec;
import dev.skep.spark.Rdds;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * The last sort before a write. Unlike Spark's, it is a radix sort on strings and on several
 * columns too.
 */
public final class RadixSortExec extends JavaExec {
  private static final long serialVersionUID = 1;

  private final Seq<SortOrder> order;
  private final SparkPlan child;

  public RadixSortExec(Seq<SortOrder> order, SparkPlan child) {
    this.order = order.toList();
    this.child = child;
  }

  /** Empty unless the sort is on plain columns of types that it can take. */
  public static Optional<SparkPlan> replacing(SortExec sort) {
    RadixSortExec radix = new RadixSortExec(sort.sortOrder(), sort.child());
    return radix.boundOrder().stream().allMatch(key -> SortKey.of(key).isPresent())
        ? Optional.of(radix)
        : Optional.empty();
  }

  private List<SortOrder> boundOrder() {
    return Catalyst.bindOrder(order, output());
  }

  @Override
  public RDD<InternalRow> doExecute() {
    List<SortOrder> bound = boundOrder();
    SortKey[] keys = bound.stream().map(key -> SortKey.of(key).get()).toArray(SortKey[]::new);
    int columns = output().size();
    return Rdds.perTask(
        child.execute(),
        InternalRow.class,
        (task, rows) ->
            new SpillingSorter(keys, columns)
                .sort(rows, () -> RowOrdering.create(Scala.seq(bound), Scala.seqOf())));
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
    return order;
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(order, child);
  }

  @Override
  public Seq<SparkPlan> children() {
    return Scala.seqOf(child);
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return new RadixSortExec(order, children.head());
  }
}
