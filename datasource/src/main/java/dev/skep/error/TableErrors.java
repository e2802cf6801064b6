package dev.skep.error;

import java.util.List;

/** Errors in the statements that create and alter tables. */
public final class TableErrors {
  private TableErrors() {}

  public static SkepException needsHiveTable(String table) {
    return SkepException.of(
        "NOT_A_HIVE_TABLE",
        "%s does not exist, or is not a Hive table, and this statement is for Hive tables.",
        table);
  }

  public static SkepException storageHandler() {
    return SkepException.of(
        "STORED_BY",
        "Spark cannot create a table that is STORED BY a storage handler. Create it in Hive.");
  }

  public static SkepException noSuchColumn(String column, String table, List<String> known) {
    return SkepException.of(
        "UNKNOWN_COLUMN",
        "%s has no data column %s. Its data columns are (%s).",
        table,
        column,
        String.join(", ", known));
  }

  public static SkepException notBucketed(String table) {
    return SkepException.of(
        "NOT_BUCKETED",
        "%s has no buckets. Give it some with ALTER TABLE ... CLUSTERED BY (...) INTO n BUCKETS.",
        table);
  }

  public static SkepException noBuckets() {
    return SkepException.of(
        "INVALID_BUCKET_COUNT",
        "The number of buckets must be at least 1. NOT CLUSTERED removes them.");
  }

  public static SkepException notSkewed(String table) {
    return SkepException.of(
        "NOT_SKEWED", "%s is not a skewed table, so it has no skew directories.", table);
  }

  public static SkepException wrongSkewValues(List<String> columns, List<String> values) {
    return SkepException.of(
        "INVALID_SKEW",
        "SKEWED BY %s needs one value for each column, and was given %s.",
        columns,
        values);
  }

  public static SkepException unknownFormat(String format) {
    return SkepException.of(
        "UNKNOWN_FORMAT",
        "%s is not a file format. Use TEXTFILE, SEQUENCEFILE, RCFILE, ORC, PARQUET or AVRO.",
        format);
  }

  public static SkepException notManaged(String statement, String table) {
    return SkepException.of(
        "EXTERNAL_TABLE",
        "%s would change the files of %s, which is an external table. It is for managed tables.",
        statement,
        table);
  }

  public static SkepException partitionedTemporaryTable() {
    return SkepException.of(
        "TEMPORARY_TABLE",
        "A temporary table cannot be partitioned, as in Hive. Leave out TEMPORARY or PARTITIONED BY.");
  }

  public static SkepException unevenForeignKey(List<String> columns, List<String> parentColumns) {
    return SkepException.of(
        "INVALID_KEY",
        "The foreign key %s refers to %s. Give both the same number of columns.",
        columns,
        parentColumns);
  }

  public static SkepException keyNotDisabled() {
    return SkepException.of(
        "ENFORCED_KEY",
        "Hive does not enforce PRIMARY KEY, FOREIGN KEY or UNIQUE. Add DISABLE NOVALIDATE to the constraint.");
  }

  public static SkepException noSparkSupport(String found) {
    return SkepException.of(
        "UNSUPPORTED_SPARK",
        "Skep needs Spark 3.5.3 or a later 3.5 release, with Scala 2.12, and this is %s.",
        found);
  }

  public static SkepException noHiveSupport() {
    return SkepException.of(
        "NO_HIVE_SUPPORT",
        "Skep needs Spark's Hive support. Call enableHiveSupport() on the session builder or set spark.sql.catalogImplementation=hive, on a Spark build that includes Hive.");
  }
}
