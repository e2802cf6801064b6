package dev.skep.format;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;

/** Reads and writes the files of one {@link Storage}. It lives on the driver. */
public interface FileFormat {
  /** Whether byte ranges of the file can be read apart. */
  boolean isSplittable(Path file, Configuration conf);

  /**
   * Prepares to read some of the table's columns.
   *
   * @param columns the wanted columns with the table's types, char and varchar kept and unused
   *     struct fields left out. They are matched to the storage's columns as Hive matches them: one
   *     that the files lack is NULL, and one of another type is converted.
   * @param tableColumns all the table's data columns, for formats that match by position
   * @param filters hints for skipping data; Spark still evaluates them on every row
   */
  ReaderFactory reader(
      SparkSession session, StructType columns, StructType tableColumns, List<Filter> filters);

  /** Prepares to write rows that have exactly the storage's columns. */
  WriterFactory writer(SparkSession session, Configuration conf);
}
