package dev.skep.error;

import dev.skep.bucket.BucketLayout;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.DataType;

/** Errors in an insert or a load. None of them changes the table. */
public final class WriteErrors {
  private WriteErrors() {}

  public static SkepException wrongColumnCount(String table, List<String> expected, int found) {
    return SkepException.of(
        "WRONG_COLUMN_COUNT",
        "The insert into %s needs %d column(s) (%s), but the query has %d.",
        table,
        expected.size(),
        String.join(", ", expected),
        found);
  }

  public static SkepException unknownColumn(String column, String table, List<String> known) {
    return SkepException.of(
        "UNKNOWN_COLUMN",
        "%s cannot take a column %s here. Its columns are (%s).",
        table,
        column,
        String.join(", ", known));
  }

  public static SkepException repeatedColumn(String column) {
    return SkepException.of(
        "REPEATED_COLUMN", "The statement names column %s twice. Name it once.", column);
  }

  public static SkepException missingColumn(String column, String table) {
    return SkepException.of(
        "MISSING_COLUMN",
        "The data for %s has no column %s. Add it, even if it is NULL.",
        table,
        column);
  }

  public static SkepException noConversion(String column, DataType from, DataType to) {
    return SkepException.of(
        "NO_CONVERSION",
        "Column %s is %s, and the query's %s does not convert to that. Add a cast.",
        column,
        to.catalogString(),
        from.catalogString());
  }

  public static SkepException constraintViolated(String table, String rule) {
    return SkepException.of(
        "CONSTRAINT_VIOLATED",
        "A row breaks the constraint %s of %s. Nothing was written.",
        rule,
        table);
  }

  public static SkepException dynamicBeforeStatic(String dynamic, String fixed) {
    return SkepException.of(
        "DYNAMIC_BEFORE_STATIC",
        "Dynamic partition column %s comes before the static %s. Give %1$s a value, or make %2$s dynamic.",
        dynamic,
        fixed);
  }

  public static SkepException dynamicPartitionsOff() {
    return SkepException.of(
        "DYNAMIC_PARTITIONS_OFF",
        "Dynamic partitions are switched off. Give every partition column a value, or SET hive.exec.dynamic.partition=true.");
  }

  public static SkepException strictModeNeedsStaticKey() {
    return SkepException.of(
        "STRICT_DYNAMIC_PARTITIONS",
        "Dynamic partition strict mode requires at least one static partition column. Give one a value, or SET hive.exec.dynamic.partition.mode=nonstrict.");
  }

  public static SkepException pastSetting(String what, long limit, String setting) {
    return SkepException.of(
        "LIMIT_EXCEEDED",
        "The statement would create more than %d %s. If that is intended, raise %s.",
        limit,
        what,
        setting);
  }

  public static SkepException pastLimit(String what, long found, long limit) {
    return SkepException.of(
        "LIMIT_EXCEEDED",
        "The statement asks for %d %s, and Skep's limit is %d.",
        found,
        what,
        limit);
  }

  public static SkepException noPartitionWritten() {
    return SkepException.of(
        "EMPTY_INSERT",
        "The query gave no rows, and so no partition. To allow that, SET hive.error.on.empty.partition=false.");
  }

  public static SkepException unhashableLayout(String table, BucketLayout layout) {
    return SkepException.of(
        "UNHASHABLE_KEY",
        "%s has %s, which cannot be written as Hive would: a column is missing or cannot be sorted, or a key has no reproducible hash "
            + "(binary under bucketing_version 2). Change the layout with ALTER TABLE.",
        table,
        layout);
  }

  public static SkepException conditionNotOnPartitions(String table, String condition) {
    return SkepException.of(
        "OVERWRITE_CONDITION",
        "A Hive table is overwritten a partition at a time, and %s does not select partitions of %s.",
        condition,
        table);
  }

  public static SkepException nothingToLoad(String path) {
    return SkepException.of(
        "NOTHING_TO_LOAD",
        "No files match %s. Check the path, and whether it should be LOCAL.",
        path);
  }

  public static SkepException wrongFormat(Path file, String table, String expected, String reason) {
    return SkepException.of(
        "WRONG_FILE_FORMAT",
        "%s is not in the format of %s, which is %s: %s. Convert the file, or load it into a table of its own format and insert from there.",
        file,
        table,
        expected,
        reason);
  }
}
