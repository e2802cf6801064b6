package dev.skep.spark;

import static java.util.Collections.emptyMap;
import static java.util.stream.Collectors.toList;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.execution.datasources.v2.DataSourceRDD;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/** The few operations on Scala's RDDs that operators need. */
public final class Rdds {
  /** Turns the items of one task into others. */
  public interface PerTask<T, R> extends Serializable {
    Iterator<R> apply(int task, Iterator<T> items);
  }

  private Rdds() {}

  /** Adds the rows of each batch that passes to a metric. */
  public static RDD<ColumnarBatch> counted(RDD<ColumnarBatch> batches, SQLMetric rows) {
    return perTask(
        batches,
        ColumnarBatch.class,
        (task, items) ->
            IteratorUtils.transformedIterator(
                items,
                batch -> {
                  rows.add(batch.numRows());
                  return batch;
                }));
  }

  public static <T, R> RDD<R> perTask(RDD<T> rdd, Class<? super R> type, PerTask<T, R> function) {
    return rdd.mapPartitionsWithIndexInternal(
        new Adapter<>(function), false, false, Scala.classTag(type));
  }

  /**
   * The same, for a result that depends on the order of the items, so that a retry is not trusted.
   */
  public static <T, R> RDD<R> perTaskInOrder(
      RDD<T> rdd, Class<? super R> type, PerTask<T, R> function) {
    return rdd.mapPartitionsWithIndexInternal(
        new Adapter<>(function), false, true, Scala.classTag(type));
  }

  /** Combines the rows of the same task of two inputs. */
  public interface Zip
      extends BinaryOperator<scala.collection.Iterator<InternalRow>>, Serializable {}

  public static RDD<InternalRow> zip(RDD<InternalRow> first, RDD<InternalRow> second, Zip zip) {
    return first.zipPartitions(
        second,
        (scala.Function2<
                    scala.collection.Iterator<InternalRow>,
                    scala.collection.Iterator<InternalRow>,
                    scala.collection.Iterator<InternalRow>>
                & Serializable)
            zip::apply,
        Scala.classTag(InternalRow.class),
        Scala.classTag(InternalRow.class));
  }

  @SuppressWarnings("unchecked") // Spark passes batches off as rows.
  public static RDD<ColumnarBatch> columnar(SparkContext context, Batch batch) {
    List<Seq<InputPartition>> tasks =
        Arrays.stream(batch.planInputPartitions()).map(Scala::seqOf).collect(toList());
    return (RDD<ColumnarBatch>)
        (RDD<?>)
            new DataSourceRDD(
                context,
                Scala.seq(tasks),
                batch.createReaderFactory(),
                true,
                Scala.map(emptyMap()));
  }

  private static final class Adapter<T, R>
      extends scala.runtime.AbstractFunction2<
          Object, scala.collection.Iterator<T>, scala.collection.Iterator<R>>
      implements Serializable {
    private static final long serialVersionUID = 1;

    private final PerTask<T, R> function;

    Adapter(PerTask<T, R> function) {
      this.function = function;
    }

    @Override
    public scala.collection.Iterator<R> apply(Object task, scala.collection.Iterator<T> items) {
      return JavaConverters.asScalaIterator(
          function.apply((Integer) task, JavaConverters.asJavaIterator(items)));
    }
  }
}
