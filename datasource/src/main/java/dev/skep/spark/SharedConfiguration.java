package dev.skep.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.collections4.IterableUtils;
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
  private final transient List<?> entries;

  private SharedConfiguration(SparkContext context, Configuration conf, List<?> entries) {
    this.context = context;
    this.entries = entries;
    this.broadcast =
        JavaSparkContext.fromSparkContext(context).broadcast(new SerializableConfiguration(conf));
  }

  public static synchronized SharedConfiguration of(SparkSession session) {
    // These two are all that Spark builds the configuration from.
    List<?> entries =
        Arrays.asList(
            IterableUtils.toList(session.sparkContext().hadoopConfiguration()),
            session.sessionState().conf().getAllConfs());
    if (last == null || last.context != session.sparkContext() || !last.entries.equals(entries)) {
      last =
          new SharedConfiguration(
              session.sparkContext(), session.sessionState().newHadoopConf(), entries);
    }
    return last;
  }

  /** For file operations on the driver. It must not be changed. */
  public static Configuration onDriver(SparkSession session) {
    return of(session).get();
  }

  /** Shared between tasks, so it must not be changed. */
  public Configuration get() {
    return broadcast.value().value();
  }
}
