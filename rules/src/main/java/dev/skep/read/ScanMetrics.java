package dev.skep.read;

import static java.util.stream.Collectors.toList;

import dev.skep.scan.ScanFile;
import dev.skep.spark.Scala;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.jspecify.annotations.Nullable;

/** What the SQL tab shows for a scan. */
final class ScanMetrics implements Serializable {
  static final String ROWS = "numOutputRows";

  private static final long serialVersionUID = 1;
  private static final String FILES = "numFiles";
  private static final String BYTES = "filesSize";
  private static final String FILES_SKIPPED = "filesSkipped";
  private static final String BUCKETS_SKIPPED = "bucketsSkipped";

  private scala.collection.immutable.@Nullable Map<String, SQLMetric> metrics;

  /** Made on first use, since the planner copies a scan many times. */
  synchronized scala.collection.immutable.Map<String, SQLMetric> all(SparkPlan owner) {
    if (metrics == null) {
      SparkContext context = owner.sparkContext();
      Map<String, SQLMetric> created = new HashMap<>();
      created.put(ROWS, SQLMetrics.createMetric(context, "number of output rows"));
      created.put(FILES, SQLMetrics.createMetric(context, "number of files read"));
      created.put(BYTES, SQLMetrics.createSizeMetric(context, "size of files read", -1));
      created.put(FILES_SKIPPED, SQLMetrics.createMetric(context, "number of files skipped"));
      created.put(BUCKETS_SKIPPED, SQLMetrics.createMetric(context, "number of buckets skipped"));
      metrics = Scala.map(created);
    }
    return metrics;
  }

  void report(HiveScanExec owner, List<ScanFile> read) {
    List<ScanFile> listed = owner.scan().listed();
    owner.longMetric(FILES).set(read.size());
    owner.longMetric(BYTES).set(read.stream().mapToLong(ScanFile::bytesToRead).sum());
    owner.longMetric(FILES_SKIPPED).set(listed.size() - read.size());
    owner.longMetric(BUCKETS_SKIPPED).set(ScanText.bucketsIn(listed) - ScanText.bucketsIn(read));
    SparkContext context = owner.sparkContext();
    SQLMetrics.postDriverMetricUpdates(
        context,
        context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY()),
        Scala.seq(
            Stream.of(FILES, BYTES, FILES_SKIPPED, BUCKETS_SKIPPED)
                .map(owner::longMetric)
                .collect(toList())));
  }
}
