package dev.skep.function;

import org.apache.spark.sql.SparkSessionExtensions;

/** Hive's hash and bucket number as SQL functions. */
public final class HashFunctions {
  private HashFunctions() {}

  public static void addTo(SparkSessionExtensions extensions) {}
}
