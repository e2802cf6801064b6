package dev.skep.shuffle;

import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;
import scala.Product2;
import scala.Tuple2;

/**
 * Gathers a task's rows into blocks, one reducer to a block. A block is {@link CompactRows} end to
 * end, padded to whole words, and then a word with their length. All the open blocks together stay
 * within a few megabytes.
 */
final class RowPacker implements Iterator<Product2<Object, InternalRow>> {
  private static final int BUDGET_BYTES = 8 << 20;
  private static final int LARGEST_BLOCK_BYTES = 64 << 10;
  private static final int FIRST_BLOCK_BYTES = 512;

  private final Iterator<InternalRow> input;
  private final CompactRows compact;
  private final UnsafeProjection reducerOf;
  private final SQLMetric recordsWritten;
  private final int blockBytes;
  private final byte[][] blocks;
  private final int[] sizes;
  private final int[] rowCounts;
  private final UnsafeRow block = new UnsafeRow(0);
  private int full = -1;
  private int drained;

  RowPacker(
      Iterator<InternalRow> input,
      int columns,
      Expression reducer,
      int count,
      SQLMetric recordsWritten) {
    this.compact = new CompactRows(columns);
    this.input = input;
    this.reducerOf = UnsafeProjection.create(Scala.seqOf(reducer));
    this.reducerOf.initialize(TaskContext.getPartitionId());
    this.recordsWritten = recordsWritten;
    this.blockBytes = Math.min(LARGEST_BLOCK_BYTES, BUDGET_BYTES / count);
    this.blocks = new byte[count][0];
    this.sizes = new int[count];
    this.rowCounts = new int[count];
  }

  @Override
  public boolean hasNext() {
    while (full < 0 && drained == 0 && input.hasNext()) {
      add((UnsafeRow) input.next());
    }
    while (full < 0 && drained < sizes.length) {
      full = sizes[drained] > 0 ? drained : -1;
      drained++;
    }
    return full >= 0;
  }

  private void add(UnsafeRow row) {
    int reducer = reducerOf.apply(row).getInt(0);
    int start = sizes[reducer];
    int end = start + compact.mostBytes(row);
    if (end > blocks[reducer].length) {
      blocks[reducer] =
          Arrays.copyOf(
              blocks[reducer],
              Math.max(end, Math.min(2 * blockBytes, Math.max(FIRST_BLOCK_BYTES, 2 * end))));
    }
    sizes[reducer] = compact.write(row, blocks[reducer], start);
    rowCounts[reducer]++;
    if (sizes[reducer] >= blockBytes) {
      full = reducer;
    }
  }

  /** The block is a copy, because some shuffle managers keep a record before they serialize it. */
  @Override
  public Product2<Object, InternalRow> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    int reducer = full;
    int padded = ByteArrayMethods.roundNumberOfBytesToNearestWord(sizes[reducer]);
    Platform.putLong(blocks[reducer], (long) Platform.BYTE_ARRAY_OFFSET + padded, sizes[reducer]);
    block.pointTo(blocks[reducer], padded + Long.BYTES);
    // Spark counts the block as one record, and users read records as rows.
    recordsWritten.add(rowCounts[reducer] - 1);
    TaskContext.get().taskMetrics().shuffleWriteMetrics().incRecordsWritten(rowCounts[reducer] - 1);
    if (blocks[reducer].length > 2 * blockBytes) {
      blocks[reducer] = new byte[0];
    }
    sizes[reducer] = 0;
    rowCounts[reducer] = 0;
    full = -1;
    return new Tuple2<>(reducer, block.copy());
  }
}
