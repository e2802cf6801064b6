package dev.skep.format;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Creates files, on an executor or on the driver. */
public interface WriterFactory extends Serializable {
  /** What Hive appends to a file's name, such as {@code .gz}; mostly nothing. */
  String extension();

  /**
   * Creates a file at exactly this path. Closed with no rows, it is one that every Hive reads.
   *
   * @param conf shared between tasks, so it must not be changed
   */
  RowWriter create(Path file, Configuration conf) throws IOException;
}
