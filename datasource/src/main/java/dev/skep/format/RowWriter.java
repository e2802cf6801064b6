package dev.skep.format;

import java.io.Closeable;
import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;

/** Writes one file. */
public interface RowWriter extends Closeable {
  /** Writes the row's leading fields, one for each stored column, and keeps no reference to it. */
  void write(InternalRow row) throws IOException;

  /**
   * Whether every row so far will read back as one row with the same value in this column. Text
   * that holds a delimiter does not, for one, and then proves nothing about its bucket.
   */
  boolean preserves(int column);
}
