package dev.skep.error;

import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Errors in naming partitions, and in the statements that add, move and drop them. */
public final class PartitionErrors {
  private PartitionErrors() {}

  public static SkepException invalidValue(StructField column, String text) {
    return SkepException.of(
        "INVALID_PARTITION_VALUE",
        "'%s' is not a value of partition column %s, which is of type %s.",
        text,
        column.name(),
        column.dataType().catalogString());
  }

  public static SkepException emptyValue(String column) {
    return SkepException.of(
        "INVALID_PARTITION_VALUE",
        "The value for partition column %s is empty. Check that its variable is set, or write NULL for the NULL partition.",
        column);
  }

  public static SkepException nestedColumn(StructField column) {
    return SkepException.of(
        "INVALID_PARTITION_COLUMN",
        "Partition column %s cannot be of the nested type %s. Give it a plain type.",
        column.name(),
        column.dataType().catalogString());
  }

  public static SkepException notPartitioned(String table) {
    return SkepException.of(
        "NOT_PARTITIONED", "%s has no partition columns. Leave out the PARTITION clause.", table);
  }

  public static SkepException notAPartitionColumn(String column, String table, StructType columns) {
    return SkepException.of(
        "NOT_A_PARTITION_COLUMN",
        "%s is not a partition column of %s, which is partitioned by (%s).",
        column,
        table,
        String.join(", ", columns.fieldNames()));
  }

  public static SkepException repeatedColumn(String column) {
    return SkepException.of(
        "REPEATED_PARTITION_COLUMN", "The PARTITION clause names %s twice. Name it once.", column);
  }

  public static SkepException valueNeeded(String column, String table) {
    return SkepException.of(
        "INCOMPLETE_PARTITION",
        "The statement needs a value for partition column %s of %s. Give one in a PARTITION clause.",
        column,
        table);
  }

  public static SkepException notFound(String table, String spec) {
    return SkepException.of(
        "PARTITION_NOT_FOUND",
        "Partition not found: %s has none that matches (%s). SHOW PARTITIONS lists them.",
        table,
        spec);
  }

  public static SkepException nothingToDrop(String table, String spec) {
    return SkepException.of(
        "PARTITION_NOT_FOUND",
        "Partition not found: %s has none that matches (%s). Write DROP IF EXISTS, or set hive.exec.drop.ignorenonexistent=true.",
        table,
        spec);
  }

  public static SkepException alreadyExists(String table, String partition) {
    return SkepException.of(
        "PARTITION_EXISTS",
        "Partition %s of %s already exists. Drop it first, or name another.",
        partition,
        table);
  }

  public static SkepException folderInUse(Path folder) {
    return SkepException.of(
        "FOLDER_IN_USE",
        "%s already holds files that belong to no partition. Move them away, or add them with ADD PARTITION.",
        folder);
  }

  public static SkepException differentColumns(String source, String target) {
    return SkepException.of(
        "DIFFERENT_COLUMNS",
        "%s and %s have different columns. EXCHANGE PARTITION needs the same schema: names, types and partition columns.",
        source,
        target);
  }

  public static SkepException archived(String partition) {
    return SkepException.of(
        "PARTITION_ARCHIVED",
        "%s is archived. Run ALTER TABLE ... UNARCHIVE PARTITION first.",
        partition);
  }

  public static SkepException notArchived(String partition) {
    return SkepException.of(
        "PARTITION_NOT_ARCHIVED",
        "%s is not archived, so there is nothing to unarchive.",
        partition);
  }

  public static SkepException archivedAtAnotherLevel(String partition, String level) {
    return SkepException.of(
        "ARCHIVE_LEVEL",
        "%s shares an archive, made at the level of %s partition column(s). Name the same columns as ARCHIVE did.",
        partition,
        level);
  }

  public static SkepException archivingDisabled() {
    return SkepException.of(
        "ARCHIVING_DISABLED",
        "Archiving is switched off. Run SET hive.archive.enabled=true first.");
  }

  public static SkepException customLocation(String partition, Path location) {
    return SkepException.of(
        "CUSTOM_LOCATION",
        "%s cannot be archived: it lies at %s, outside its usual folder.",
        partition,
        location);
  }

  public static SkepException invalidFolder(Path folder, String expected) {
    return SkepException.of(
        "INVALID_PARTITION_FOLDER",
        "%s is not named like a partition (%s=value). Move it, or set hive.msck.path.validation=skip.",
        folder,
        expected);
  }

  public static SkepException noPartitionFilter(String table) {
    return SkepException.of(
        "NO_PARTITION_FILTER",
        "The query reads every partition of %s, which strict mode refuses. Add a partition filter, or set hive.mapred.mode=nonstrict and hive.strict.checks.no.partition.filter=false.",
        table);
  }

  public static SkepException foreignInputFormat(String partition, String inputFormat) {
    return SkepException.of(
        "FOREIGN_INPUT_FORMAT",
        "%s has the input format %s, which picks its own files. Set spark.sql.skep.enabled=false for this statement.",
        partition,
        inputFormat);
  }
}
