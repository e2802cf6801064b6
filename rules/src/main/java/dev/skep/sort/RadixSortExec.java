package dev.skep.sort;

import dev.skep.spark.Catalyst;
import dev.skep.spark.JavaUnaryExec;
import dev.skep.spark.Rdds;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.Seq;

/**
 * A sort within each task. Unlike Spark's, it is a radix sort on strings and on several columns
 * too.
 */
public final class RadixSortExec extends JavaUnaryExec {
  private static final long serialVersionUID = 1;

  private final Seq<SortOrder> order;

  public RadixSortExec(Seq<SortOrder> order, SparkPlan child) {
    super(child);
    this.order = order.toList();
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
  protected SparkPlan withChild(SparkPlan other) {
    return new RadixSortExec(order, other);
  }
}
