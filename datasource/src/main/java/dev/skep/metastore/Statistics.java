package dev.skep.metastore;

import java.util.Map;
import java.util.OptionalLong;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.hive.common.StatsSetupConst;

/** The statistics among a table's or partition's parameters. Hive answers queries from them. */
public final class Statistics {
  private static final String SPARK_PREFIX = "spark.sql.statistics.";

  private Statistics() {}

  /** Empty unless Hive would answer {@code count(*)} with it. */
  public static OptionalLong rowCount(Map<String, String> parameters) {
    long rows = NumberUtils.toLong(parameters.get(StatsSetupConst.ROW_COUNT), -1);
    return rows >= 0 && StatsSetupConst.areBasicStatsUptoDate(parameters)
        ? OptionalLong.of(rows)
        : OptionalLong.empty();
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
