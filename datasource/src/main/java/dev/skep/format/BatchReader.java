package dev.skep.format;

import java.io.Closeable;
import java.io.IOException;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Rows in file order, a batch at a time. A char value comes padded to its length. */
public interface BatchReader extends Closeable {
  /** The next batch, valid until the next call; null at the end. */
  @Nullable ColumnarBatch next() throws IOException;
}
