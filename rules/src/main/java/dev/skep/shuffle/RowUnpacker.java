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
  private final CompactRows compact;
  private final SQLMetric recordsRead;
  private final TempShuffleReadMetrics taskRecords =
      TaskContext.get().taskMetrics().createTempShuffleReadMetrics();
  private byte[] block = new byte[0];
  private int position;
  private int end;

  RowUnpacker(Iterator<InternalRow> blocks, int columns, SQLMetric recordsRead) {
    this.blocks = blocks;
    this.compact = new CompactRows(columns);
    this.recordsRead = recordsRead;
  }

  @Override
  public boolean hasNext() {
    return position < end || blocks.hasNext();
  }

  @Override
  public InternalRow next() {
    if (position == end) {
      block = ((UnsafeRow) blocks.next()).getBytes();
      position = 0;
      end =
          (int)
              Platform.getLong(
                  block, (long) Platform.BYTE_ARRAY_OFFSET + block.length - Long.BYTES);
    } else {
      // Spark has counted one record for the block.
      recordsRead.add(1);
      taskRecords.incRecordsRead(1);
    }
    position = compact.read(block, position);
    return compact.row();
  }
}
