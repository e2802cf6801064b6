package dev.skep.spark;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * A session's Hadoop configuration, for tasks. Broadcasting one costs more than a small query, so
 * the last broadcast is used again for as long as no setting changes.
 */
public final class SharedConfiguration implements Serializable {
  private static final long serialVersionUID = 1;

  private static @Nullable SharedConfiguration last;

  private final Broadcast<SerializableConfiguration> broadcast;
  private final transient SparkContext context;
  private final transient Map<String, String> entries;

  private SharedConfiguration(
      SparkContext context, Configuration conf, Map<String, String> entries) {
    this.context = context;
    this.entries = entries;
    this.broadcast =
        JavaSparkContext.fromSparkContext(context).broadcast(new SerializableConfiguration(conf));
  }

  public static synchronized SharedConfiguration of(SparkSession session) {
    Configuration conf = session.sessionState().newHadoopConf();
    Map<String, String> entries = new HashMap<>();
    conf.forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
    if (last == null || last.context != session.sparkContext() || !last.entries.equals(entries)) {
      last = new SharedConfiguration(session.sparkContext(), conf, entries);
    }
    return last;
  }

  /** Shared between tasks, so it must not be changed. */
  public Configuration get() {
    return broadcast.value().value();
  }
}
