package dev.skep.metastore;

import dev.skep.files.DataFile;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;

/** The statistics among a table's or partition's parameters. Hive answers queries from them. */
public final class Statistics {
  private static final String SPARK_PREFIX = "spark.sql.statistics.";

  private Statistics() {}

  /**
   * Empty unless Hive would answer {@code count(*)} with it, and it was counted over these files.
   */
  public static OptionalLong rowCount(Map<String, String> parameters, List<DataFile> files) {
    Map<String, String> ofFiles = new HashMap<>();
    setFiles(ofFiles, files);
    long rows = NumberUtils.toLong(parameters.get(StatsSetupConst.ROW_COUNT), -1);
    return rows >= 0
            && parameters.entrySet().containsAll(ofFiles.entrySet())
            && StatsSetupConst.areBasicStatsUptoDate(parameters)
        ? OptionalLong.of(rows)
        : OptionalLong.empty();
  }

  public static void setFiles(Map<String, String> parameters, List<DataFile> files) {
    parameters.put(StatsSetupConst.NUM_FILES, Integer.toString(files.size()));
    parameters.put(
        StatsSetupConst.TOTAL_SIZE,
        Long.toString(files.stream().mapToLong(DataFile::length).sum()));
  }

  /** Notes that the table or partition has changed just now. */
  public static void touch(Map<String, String> parameters) {
    parameters.put(hive_metastoreConstants.DDL_TIME, Long.toString(Instant.now().getEpochSecond()));
  }

  /** Records an exact row count, and marks all other statistics stale. */
  public static void setRowCount(Map<String, String> parameters, long rows) {
    markStale(parameters);
    parameters.put(StatsSetupConst.ROW_COUNT, Long.toString(rows));
    parameters.put(StatsSetupConst.COLUMN_STATS_ACCURATE, "{\"BASIC_STATS\":\"true\"}");
  }

  /** Removes the counts too, since Trino and Spark use them whatever the mark says. */
  public static void markStale(Map<String, String> parameters) {
    parameters.remove(StatsSetupConst.COLUMN_STATS_ACCURATE);
    parameters.remove(StatsSetupConst.ROW_COUNT);
    parameters.remove(StatsSetupConst.RAW_DATA_SIZE);
    parameters.keySet().removeIf(key -> key.startsWith(SPARK_PREFIX));
  }
}
