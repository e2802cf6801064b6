package dev.skep.format;

import dev.skep.files.DataFile;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** Opens files on an executor. It is small, since it travels with every stage. */
public interface ReaderFactory extends Serializable {
  /**
   * Opens the rows that start within a byte range of a file.
   *
   * @param conf shared between tasks, so it must not be changed
   */
  BatchReader open(DataFile file, long start, long length, Configuration conf) throws IOException;
}
