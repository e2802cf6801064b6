package dev.skep.error;

import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.DataType;

/** Errors in a table's files and in the properties that say how to read them. */
public final class FileErrors {
  private FileErrors() {}

  public static SkepException unreadableFile(Path file, String format, Throwable cause) {
    return new SkepException(
        "UNREADABLE_FILE",
        String.format(
            "Cannot read %s as %s: %s. Replace or remove the file if it is damaged, or correct "
                + "the table's format and columns.",
            file, format, cause),
        cause);
  }

  public static SkepException unwritableFile(Path file, Throwable cause) {
    return new SkepException(
        "UNWRITABLE_FILE",
        String.format(
            "Cannot write %s: %s. Nothing was changed. Check the space and the permissions there.",
            file, cause),
        cause);
  }

  public static SkepException incompatibleColumn(String column, DataType found, DataType wanted) {
    return new SkepException(
        "INCOMPATIBLE_COLUMN",
        String.format(
            "Column %s is stored as %s, which does not convert to the table's %s. "
                + "Change its type back with ALTER TABLE ... CHANGE COLUMN",
            column, found.catalogString(), wanted.catalogString()));
  }

  public static SkepException unsupportedType(String type, String format) {
    return new SkepException(
        "UNSUPPORTED_TYPE",
        String.format(
            "Spark and Hive cannot exchange the type %s in %s. Cast the column to another type.",
            type, format));
  }

  public static SkepException missingClass(String name, Throwable cause) {
    return new SkepException(
        "MISSING_CLASS",
        String.format(
            "The table's files need the class %s, which was not found. Add it with ADD JAR.", name),
        cause);
  }

  public static SkepException serdeFailed(String serde, Throwable cause) {
    return new SkepException(
        "SERDE_FAILED",
        String.format(
            "%s refused the table or a row: %s. Check the table's columns and SERDEPROPERTIES.",
            serde, cause),
        cause);
  }

  public static SkepException invalidProperty(String key, String value, String expected) {
    return new SkepException(
        "INVALID_TABLE_PROPERTY",
        String.format(
            "%s is '%s', but must be %s. Change it with ALTER TABLE, or with SET if the session "
                + "gave it.",
            key, value, expected));
  }
}
