package dev.skep.placement;

import dev.skep.settings.HiveSettings;
import dev.skep.settings.Setting;
import dev.skep.spark.Scala;
import dev.skep.write.WriteLimits;
import java.util.OptionalInt;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Hive's number of reducers, where someone has given one or the means to estimate it. */
public final class Reducers {
  /** Hadoop's older name for {@code mapreduce.job.reduces}. */
  public static final String OLD_KEY = "mapred.reduce.tasks";

  private Reducers() {}

  static OptionalInt given(SparkSession session, LogicalPlan input) {
    long count =
        HiveSettings.REDUCERS
            .given(session)
            .orElseGet(
                () ->
                    Setting.givenText(session, OLD_KEY)
                        .map(HiveSettings.REDUCERS::parse)
                        .orElse(-1L));
    if (count <= 0) {
      if (!HiveSettings.BYTES_PER_REDUCER.given(session).isPresent()
          && !HiveSettings.MAX_REDUCERS.given(session).isPresent()) {
        return OptionalInt.empty();
      }
      double estimate =
          Math.ceil(inputBytes(input) / Math.max(1, HiveSettings.BYTES_PER_REDUCER.in(session)));
      count = Math.max(1, (long) Math.min(estimate, HiveSettings.MAX_REDUCERS.in(session)));
    }
    WriteLimits.checkParts("reducers", count);
    return OptionalInt.of((int) count);
  }

  /** As on MapReduce, the size of the files that are read. */
  private static double inputBytes(LogicalPlan input) {
    return Scala.list(input.collectLeaves()).stream()
        .mapToDouble(leaf -> leaf.stats().sizeInBytes().doubleValue())
        .sum();
  }
}
