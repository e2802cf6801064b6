package dev.skep.write;

import dev.skep.error.WriteErrors;
import dev.skep.settings.HiveSettings;
import java.io.Serializable;
import org.apache.spark.sql.SparkSession;

/** How many partitions and files one statement may create. */
public final class WriteLimits implements Serializable {
  /** The most buckets in a table, reducers in a query and partitions in a statement. */
  public static final int MOST_PARTS = 100_000;

  private static final long serialVersionUID = 1;
  private static final int MOST_FILES = 1_000_000;
  private static final long NONE = Long.MAX_VALUE - 1;

  private final long partitions;
  private final long partitionsPerTask;
  private final long files;

  private WriteLimits(long partitions, long partitionsPerTask, long files) {
    this.partitions = partitions;
    this.partitionsPerTask = partitionsPerTask;
    this.files = files;
  }

  /** Skep's own limits alone, for rewriting rows that a table already has. */
  static WriteLimits builtIn() {
    return new WriteLimits(NONE, NONE, NONE);
  }

  /** The limits that someone has set. */
  public static WriteLimits given(SparkSession session) {
    return new WriteLimits(
        HiveSettings.MAX_DYNAMIC_PARTITIONS.given(session).orElse(NONE),
        HiveSettings.MAX_DYNAMIC_PARTITIONS_PER_TASK.given(session).orElse(NONE),
        HiveSettings.MAX_CREATED_FILES.given(session).orElse(NONE));
  }

  public static boolean areGiven(SparkSession session) {
    WriteLimits given = given(session);
    return given.partitions != NONE || given.partitionsPerTask != NONE || given.files != NONE;
  }

  /** Those, and the default that stock Spark applies where it writes through Hive's classes. */
  public static WriteLimits withSparkDefaults(SparkSession session) {
    WriteLimits given = given(session);
    return new WriteLimits(
        HiveSettings.MAX_DYNAMIC_PARTITIONS.in(session), given.partitionsPerTask, given.files);
  }

  public static void checkParts(String what, long count) {
    if (count > MOST_PARTS) {
      throw WriteErrors.pastLimit(what, count, MOST_PARTS);
    }
  }

  public void checkPartitionsInTask(long count) {
    checkPartitions(count);
    // Hive lets one more through than the setting says, and scripts have come to rely on it.
    if (count - 1 > partitionsPerTask) {
      throw WriteErrors.pastSetting(
          "dynamic partitions in one task",
          partitionsPerTask,
          HiveSettings.MAX_DYNAMIC_PARTITIONS_PER_TASK.key());
    }
  }

  public void checkPartitions(long count) {
    if (count > partitions) {
      throw WriteErrors.pastSetting(
          "dynamic partitions", partitions, HiveSettings.MAX_DYNAMIC_PARTITIONS.key());
    }
    checkParts("partitions", count);
  }

  public void checkFiles(long count) {
    if (count > files) {
      throw WriteErrors.pastSetting("files", files, HiveSettings.MAX_CREATED_FILES.key());
    }
    if (count > MOST_FILES) {
      throw WriteErrors.pastLimit("files", count, MOST_FILES);
    }
  }
}
