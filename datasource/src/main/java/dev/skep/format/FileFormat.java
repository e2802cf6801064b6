package dev.skep.format;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Reads and writes the files of one {@link Storage}. It lives on the driver. */
public interface FileFormat {
  /** Whether byte ranges of the file can be read apart. */
  boolean isSplittable(Path file, Configuration conf);

  ReaderFactory reader(SparkSession session, ReadRequest request);

  /** Prepares to write rows that have exactly the storage's columns. */
  WriterFactory writer(SparkSession session, Configuration conf);

  /** Whether two files, joined byte for byte, are one file with the rows of both. */
  default boolean isJoinable() {
    return false;
  }
}
