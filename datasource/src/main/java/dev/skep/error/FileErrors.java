package dev.skep.error;

import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.DataType;

/** Errors in a table's files and in the properties that say how to read them. */
public final class FileErrors {
  private FileErrors() {}

  public static SkepException unreadableFile(Path file, String format, Throwable cause) {
    return SkepException.of(
            "UNREADABLE_FILE",
            "Cannot read %s as %s: %s. Replace or remove the file if it is damaged, or correct "
                + "the table's format and columns.",
            file,
            format,
            cause)
        .causedBy(cause);
  }

  public static SkepException unwritableFile(Path file, Throwable cause) {
    return SkepException.of(
            "UNWRITABLE_FILE",
            "Cannot write %s: %s. Nothing was changed. Check the space and the permissions there.",
            file,
            cause)
        .causedBy(cause);
  }

  public static SkepException incompatibleColumn(String column, DataType found, DataType wanted) {
    return SkepException.of(
        "INCOMPATIBLE_COLUMN",
        "Column %s is stored as %s, which does not convert to the table's %s. "
            + "Change its type back with ALTER TABLE ... CHANGE COLUMN",
        column,
        found.catalogString(),
        wanted.catalogString());
  }

  public static SkepException unsupportedType(String type, String format) {
    return SkepException.of(
        "UNSUPPORTED_TYPE",
        "Spark and Hive cannot exchange the type %s in %s. Cast the column to another type.",
        type,
        format);
  }

  public static SkepException missingClass(String name, Throwable cause) {
    return SkepException.of(
            "MISSING_CLASS",
            "The table's files need the class %s, which was not found. Add it with ADD JAR.",
            name)
        .causedBy(cause);
  }

  public static SkepException serdeFailed(String serde, Throwable cause) {
    return SkepException.of(
            "SERDE_FAILED",
            "%s refused the table or a row: %s. Check the table's columns and SERDEPROPERTIES.",
            serde,
            cause)
        .causedBy(cause);
  }

  public static SkepException invalidProperty(String key, String value, String expected) {
    return SkepException.of(
        "INVALID_TABLE_PROPERTY",
        "%s is '%s', but must be %s. Change it with ALTER TABLE, or with SET if the session "
            + "gave it.",
        key,
        value,
        expected);
  }
}
