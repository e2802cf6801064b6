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

  public static SkepException invalidStatistic(String key, String value) {
    return SkepException.of(
        "INVALID_STATISTIC",
        "UPDATE STATISTICS sets numRows or rawDataSize to a whole number, and was given '%s'='%s'.",
        key,
        value);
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

  public static SkepException hiddenByOtherSession(String table) {
    return SkepException.of(
        "HIDDEN_TABLE",
        "%s is hidden by a temporary table of another session in this application. Drop or rename it there.",
        table);
  }

  public static SkepException immutable(String folder) {
    return SkepException.of(
        "IMMUTABLE_TABLE",
        "%s already holds data, and its table is immutable. Overwrite it, or set the table's property immutable to false.",
        folder);
  }

  public static SkepException unevenForeignKey(List<String> columns, List<String> parentColumns) {
    return SkepException.of(
        "INVALID_KEY",
        "The foreign key %s refers to %s. Give both the same number of columns.",
        columns,
        parentColumns);
  }

  public static SkepException constrainedColumn(String constraint, String rule) {
    return SkepException.of(
        "CONSTRAINED_COLUMN",
        "A column cannot be renamed or removed while the constraint %s names it: %s. First run ALTER TABLE ... DROP CONSTRAINT %s.",
        constraint,
        rule,
        constraint);
  }

  public static SkepException keyNotDisabled() {
    return SkepException.of(
        "ENFORCED_KEY",
        "Hive does not enforce PRIMARY KEY, FOREIGN KEY or UNIQUE. Add DISABLE NOVALIDATE to the constraint.");
  }

  public static SkepException unknownBucketingVersion(String table, String version) {
    return SkepException.of(
        "UNKNOWN_BUCKETING_VERSION",
        "Table %s has bucketing_version '%s', but Hive has only versions 1 and 2. "
            + "Correct it with ALTER TABLE ... SET TBLPROPERTIES.",
        table,
        version);
  }

  public static SkepException transactionalTable(String table) {
    return SkepException.of(
        "TRANSACTIONAL_TABLE",
        "%s is a transactional (ACID) Hive table, which Spark cannot read or write correctly. "
            + "Copy it to a non-transactional table in Hive.",
        table);
  }
}
