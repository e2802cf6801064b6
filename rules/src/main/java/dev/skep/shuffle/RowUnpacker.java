package dev.skep.shuffle;

import java.util.Iterator;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.TempShuffleReadMetrics;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.unsafe.Platform;

/** The rows in the blocks that a {@link RowPacker} made. */
final class RowUnpacker implements Iterator<InternalRow> {
  private final Iterator<InternalRow> blocks;
  private final UnsafeRow row;
  private final SQLMetric recordsRead;
  private final TempShuffleReadMetrics taskRecords =
      TaskContext.get().taskMetrics().createTempShuffleReadMetrics();
  private Object base = new byte[0];
  private long position;
  private long end;

  RowUnpacker(Iterator<InternalRow> blocks, int columns, SQLMetric recordsRead) {
    this.blocks = blocks;
    this.row = new UnsafeRow(columns);
    this.recordsRead = recordsRead;
  }

  @Override
  public boolean hasNext() {
    return position < end || blocks.hasNext();
  }

  @Override
  public InternalRow next() {
    if (position == end) {
      UnsafeRow block = (UnsafeRow) blocks.next();
      base = block.getBaseObject();
      position = block.getBaseOffset();
      end = position + block.getSizeInBytes();
    } else {
      // Spark has counted one record for the block.
      recordsRead.add(1);
      taskRecords.incRecordsRead(1);
    }
    int size = (int) Platform.getLong(base, position);
    row.pointTo(base, position + Long.BYTES, size);
    position += Long.BYTES + size;
    return row;
  }
}
