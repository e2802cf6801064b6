package dev.skep.scan;

import dev.skep.format.BatchReader;
import dev.skep.format.value.ViewVector;
import dev.skep.spark.Scala;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Merges sorted files as they are read. Its batches point into theirs, so no value is copied. */
final class MergingReader implements BatchReader {
  private static final int BATCH_ROWS = 4096;

  private final List<? extends BatchReader> readers;
  private final BaseOrdering ordering;
  private final Cursor[] heap;
  private final ColumnarBatch[] sources = new ColumnarBatch[BATCH_ROWS];
  private final int[] places = new int[BATCH_ROWS];
  private final ColumnarBatch merged;
  private int live = -1;

  /** The order refers to the columns by position. */
  MergingReader(List<? extends BatchReader> readers, StructType columns, List<SortOrder> order) {
    this.readers = readers;
    this.ordering = RowOrdering.create(Scala.seq(order), Scala.seqOf());
    this.heap = new Cursor[readers.size()];
    ColumnVector[] vectors = new ColumnVector[columns.size()];
    Arrays.setAll(vectors, column -> view(column, columns.fields()[column].dataType()));
    this.merged = new ColumnarBatch(vectors);
  }

  private ColumnVector view(int column, DataType type) {
    return new ViewVector(type) {
      @Override
      protected ColumnVector source(int row) {
        return sources[row].column(column);
      }

      @Override
      protected int place(int row) {
        return places[row];
      }
    };
  }

  @Override
  public @Nullable ColumnarBatch next() throws IOException {
    if (live < 0) {
      start();
    } else if (live > 0 && heap[0].isSpent()) {
      refillTop();
    }
    int rows = 0;
    // A spent batch is still needed by the rows already taken, so it ends this one.
    while (live > 0 && rows < BATCH_ROWS && !heap[0].isSpent()) {
      Cursor top = heap[0];
      sources[rows] = top.batch;
      places[rows++] = top.position++;
      if (!top.isSpent()) {
        siftDown(0);
      }
    }
    merged.setNumRows(rows);
    return rows == 0 ? null : merged;
  }

  private void start() throws IOException {
    live = 0;
    for (BatchReader reader : readers) {
      ColumnarBatch first = reader.next();
      if (first != null) {
        heap[live++] = new Cursor(reader, first);
      }
    }
    for (int at = live / 2 - 1; at >= 0; at--) {
      siftDown(at);
    }
  }

  private void refillTop() throws IOException {
    ColumnarBatch batch = heap[0].reader.next();
    heap[0] = batch == null ? heap[--live] : new Cursor(heap[0].reader, batch);
    siftDown(0);
  }

  private void siftDown(int from) {
    Cursor sinking = heap[from];
    int at = from;
    for (int child = 2 * at + 1; child < live; child = 2 * at + 1) {
      if (child + 1 < live && precedes(heap[child + 1], heap[child])) {
        child++;
      }
      if (!precedes(heap[child], sinking)) {
        break;
      }
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = sinking;
  }

  private boolean precedes(Cursor left, Cursor right) {
    return ordering.compare(left.batch.getRow(left.position), right.batch.getRow(right.position))
        < 0;
  }

  @Override
  public void close() throws IOException {
    for (BatchReader reader : readers) {
      reader.close();
    }
  }

  private static final class Cursor {
    final BatchReader reader;
    final ColumnarBatch batch;
    int position;

    Cursor(BatchReader reader, ColumnarBatch batch) {
      this.reader = reader;
      this.batch = batch;
    }

    boolean isSpent() {
      return position == batch.numRows();
    }
  }
}
