package dev.skep.plan;

import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/** Judges whether a task for each bucket would leave the cluster idle. */
final class Parallelism {
  // A shuffled plan does about this many times the work, but spreads it over every core.
  private static final int SHUFFLE_COST = 4;
  private static final long SMALL_TASK_BYTES = 16L << 20;

  private final int cores;
  private final long smallTaskBytes;

  Parallelism(SparkSession session) {
    SQLConf conf = session.sessionState().conf();
    // A cluster that grows on demand starts small, so its present size says little.
    boolean grows =
        !session.sparkContext().isLocal()
            && session.sparkContext().conf().getBoolean("spark.dynamicAllocation.enabled", false);
    this.cores =
        Math.max(
            session.leafNodeDefaultParallelism(), grows ? conf.defaultNumShufflePartitions() : 1);
    this.smallTaskBytes = Math.min(SMALL_TASK_BYTES, conf.filesMaxPartitionBytes());
  }

  int cores() {
    return cores;
  }

  boolean allows(long largestTaskBytes, long totalBytes) {
    return largestTaskBytes / SHUFFLE_COST <= Math.max(totalBytes / cores, smallTaskBytes);
  }
}
