package dev.skep.shuffle;

import dev.skep.hash.HiveBucket;
import dev.skep.hash.ReducerToken;
import dev.skep.spark.Catalyst;
import dev.skep.spark.JavaUnaryExec;
import dev.skep.spark.Rdds;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.PartitionIdPassthrough;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.ShuffledRowRDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.execution.metric.SQLShuffleReadMetricsReporter;
import org.apache.spark.sql.execution.metric.SQLShuffleWriteMetricsReporter;
import org.jspecify.annotations.Nullable;
import scala.Product2;

/**
 * Puts rows on Hive's reducers through Spark's shuffle, with a block of rows as each record, so
 * that the cost per record is paid per block.
 */
public final class PackedExchangeExec extends JavaUnaryExec {
  private static final long serialVersionUID = 1;

  private final HashPartitioning partitioning;
  private scala.collection.immutable.@Nullable Map<String, SQLMetric> metrics;

  /** The partitioning must have a {@link ReducerToken}. */
  public PackedExchangeExec(HashPartitioning partitioning, SparkPlan child) {
    super(child);
    this.partitioning = partitioning;
  }

  @Override
  public synchronized scala.collection.immutable.Map<String, SQLMetric> metrics() {
    if (metrics == null) {
      Map<String, SQLMetric> all =
          Scala.javaMap(SQLShuffleWriteMetricsReporter.createShuffleWriteMetrics(sparkContext()));
      all.putAll(
          Scala.javaMap(SQLShuffleReadMetricsReporter.createShuffleReadMetrics(sparkContext())));
      all.put("dataSize", SQLMetrics.createSizeMetric(sparkContext(), "data size", -1));
      metrics = Scala.map(all);
    }
    return metrics;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    int count = partitioning.numPartitions();
    int columns = output().size();
    Expression reducer =
        Catalyst.bind(
            new HiveBucket(HivePartitioning.tokenOf(partitioning).get().hash(), count),
            Scala.list(output()));
    SQLMetric written = longMetric(SQLShuffleWriteMetricsReporter.SHUFFLE_RECORDS_WRITTEN());
    SQLMetric read = longMetric(SQLShuffleReadMetricsReporter.RECORDS_READ());
    ShuffleDependency<Object, InternalRow, InternalRow> shuffle =
        new ShuffleDependency<>(
            Rdds.<InternalRow, Product2<Object, InternalRow>>perTask(
                child.execute(),
                Product2.class,
                (task, rows) -> new RowPacker(rows, columns, reducer, count, written)),
            new PartitionIdPassthrough(count),
            new UnsafeRowSerializer(0, longMetric("dataSize")),
            Scala.none(),
            Scala.none(),
            false,
            ShuffleExchangeExec.createShuffleWriteProcessor(metrics()),
            Scala.classTag(Object.class),
            Scala.classTag(InternalRow.class),
            Scala.classTag(InternalRow.class));
    return Rdds.perTask(
        new ShuffledRowRDD(shuffle, metrics()),
        InternalRow.class,
        (task, blocks) -> new RowUnpacker(blocks, columns, read));
  }

  @Override
  public Partitioning outputPartitioning() {
    return partitioning;
  }

  @Override
  public List<?> fields() {
    return Arrays.asList(partitioning, child);
  }

  @Override
  protected SparkPlan withChild(SparkPlan other) {
    return new PackedExchangeExec(partitioning, other);
  }
}
