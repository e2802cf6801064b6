package dev.skep.format;

import dev.skep.files.DataFile;
import dev.skep.files.DataFiles;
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

  /**
   * The same, but fails if an overwrite has put another file under the name since it was listed.
   */
  default BatchReader openUnchanged(DataFile file, long start, long length, Configuration conf)
      throws IOException {
    BatchReader reader;
    try {
      reader = open(file, start, length, conf);
    } catch (IOException | RuntimeException failure) {
      DataFiles.checkUnchanged(file, conf);
      throw failure;
    }
    try {
      DataFiles.checkUnchanged(file, conf);
      return reader;
    } catch (RuntimeException changed) {
      reader.close();
      throw changed;
    }
  }
}
