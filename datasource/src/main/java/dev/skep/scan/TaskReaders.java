package dev.skep.scan;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.skep.format.BatchReader;
import dev.skep.format.ReaderFactory;
import dev.skep.spark.SharedConfiguration;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Reads a task's splits: one after another, or merged into one order. */
final class TaskReaders implements PartitionReaderFactory {
  private static final long serialVersionUID = 1;

  private final ReaderFactory[] formats;
  private final SplitColumns columns;
  private final List<SortOrder> mergeOrder;
  private final SharedConfiguration conf;

  TaskReaders(
      ReaderFactory[] formats,
      SplitColumns columns,
      List<SortOrder> mergeOrder,
      SharedConfiguration conf) {
    this.formats = formats;
    this.columns = columns;
    this.mergeOrder = new ArrayList<>(mergeOrder);
    this.conf = conf;
  }

  @Override
  public boolean supportColumnarReads(InputPartition task) {
    return true;
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition task) {
    throw new IllegalStateException("Every scan is columnar");
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
    List<Split> splits = ((ScanTask) task).splits;
    BatchReader batches =
        splits.size() > 1 && !mergeOrder.isEmpty()
            ? new MergingReader(
                splits.stream().map(split -> new InTurn(singletonList(split))).collect(toList()),
                columns.output(),
                mergeOrder)
            : new InTurn(splits);
    return new PartitionReader<ColumnarBatch>() {
      private @Nullable ColumnarBatch batch;

      @Override
      public boolean next() throws IOException {
        batch = batches.next();
        return batch != null;
      }

      @Override
      public ColumnarBatch get() {
        return requireNonNull(batch);
      }

      @Override
      public void close() throws IOException {
        batches.close();
        InputFileBlockHolder.unset();
      }
    };
  }

  /** Has one file open at a time, and gives no empty batch. */
  private final class InTurn implements BatchReader {
    private final Iterator<Split> splits;
    private @Nullable BatchReader open;

    InTurn(List<Split> splits) {
      this.splits = splits.iterator();
    }

    @Override
    public @Nullable ColumnarBatch next() throws IOException {
      while (open != null || splits.hasNext()) {
        if (open == null) {
          Split split = splits.next();
          InputFileBlockHolder.set(split.file.path().toUri().toString(), split.start, split.length);
          open =
              columns.complete(
                  formats[split.format].openUnchanged(
                      split.file, split.start, split.length, conf.get()),
                  split);
        }
        ColumnarBatch batch = open.next();
        if (batch == null) {
          close();
        } else if (batch.numRows() > 0) {
          return batch;
        }
      }
      return null;
    }

    @Override
    public void close() throws IOException {
      BatchReader closing = open;
      open = null;
      IOUtils.close(closing);
    }
  }
}
