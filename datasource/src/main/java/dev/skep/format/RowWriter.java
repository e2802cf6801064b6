package dev.skep.format;

import java.io.Closeable;
import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;

/** Writes one file. */
public interface RowWriter extends Closeable {
  /** Writes the row's leading fields, one for each stored column, and keeps no reference to it. */
  void write(InternalRow row) throws IOException;

  /**
   * Whether every row so far is sure to read back as it was written. Text that holds a delimiter
   * does not, for one, so such a file must be read before anything is known about its bucket.
   */
  boolean isFaithful();
}
