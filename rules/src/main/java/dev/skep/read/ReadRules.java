package dev.skep.read;

import org.apache.spark.sql.SparkSessionExtensions;

/** Scans, samples, placement and the plans that buckets allow. */
public final class ReadRules {
  private ReadRules() {}

  public static void addTo(SparkSessionExtensions extensions) {}
}
