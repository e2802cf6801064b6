package dev.skep.statement;

import org.apache.spark.sql.SparkSessionExtensions;

/** Hive's table and partition statements. */
public final class StatementRules {
  private StatementRules() {}

  public static void addTo(SparkSessionExtensions extensions) {}
}
