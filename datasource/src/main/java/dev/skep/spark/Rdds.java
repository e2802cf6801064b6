package dev.skep.spark;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;
import static java.util.stream.Collectors.toList;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.execution.datasources.v2.DataSourceRDD;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.JavaConverters;
import scala.collection.Seq;
import scala.runtime.AbstractFunction2;
import scala.runtime.BoxedUnit;

/** The few operations on Scala's RDDs that operators need. */
public final class Rdds {
  /** Turns the items of one task into others. */
  public interface PerTask<T, R> extends Serializable {
    Iterator<R> apply(int task, Iterator<T> items);
  }

  private static final int TASKS_PER_CORE = 4;

  private Rdds() {}

  /** Runs a job that applies the function to each item, and gives the results in order. */
  public static <T, R> List<R> mapInTasks(
      SparkSession session,
      List<T> items,
      org.apache.spark.api.java.function.Function<T, R> function) {
    if (items.isEmpty()) {
      return emptyList();
    }
    JavaSparkContext context = JavaSparkContext.fromSparkContext(session.sparkContext());
    return context
        .parallelize(items, Math.min(items.size(), TASKS_PER_CORE * context.defaultParallelism()))
        .map(function)
        .collect();
  }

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

  /**
   * Runs a job for a few rows. Spark's own way takes lambdas, and reads the class file of each to
   * clean it.
   */
  public static List<InternalRow> collect(RDD<InternalRow> rows) {
    InternalRow[][] byTask = new InternalRow[rows.getNumPartitions()][];
    rows.sparkContext()
        .runJob(
            rows,
            new CopyRows(),
            Scala.<Object>seq(IntStream.range(0, byTask.length).boxed().collect(toList())),
            (Object task, InternalRow[] copies) -> {
              byTask[(Integer) task] = copies;
              return BoxedUnit.UNIT;
            },
            Scala.<InternalRow[]>classTag(InternalRow[].class));
    return Arrays.stream(byTask).flatMap(Arrays::stream).collect(toList());
  }

  private static final class CopyRows
      extends AbstractFunction2<TaskContext, scala.collection.Iterator<InternalRow>, InternalRow[]>
      implements Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public InternalRow[] apply(TaskContext task, scala.collection.Iterator<InternalRow> rows) {
      List<InternalRow> copies = new ArrayList<>();
      while (rows.hasNext()) {
        copies.add(rows.next().copy());
      }
      return copies.toArray(new InternalRow[0]);
    }
  }

  /** One task that works through all the tasks of another RDD in turn, as far as it is read. */
  public static <T> RDD<T> inOneTask(RDD<T> rdd) {
    return rdd.coalesce(1, false, Scala.none(), null);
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
      extends AbstractFunction2<Object, scala.collection.Iterator<T>, scala.collection.Iterator<R>>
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
