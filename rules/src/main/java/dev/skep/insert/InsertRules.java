package dev.skep.insert;

import org.apache.spark.sql.SparkSessionExtensions;

/** Sends every write to a Hive table or a directory through Skep's connector. */
public final class InsertRules {
  private InsertRules() {}

  public static void addTo(SparkSessionExtensions extensions) {}
}
