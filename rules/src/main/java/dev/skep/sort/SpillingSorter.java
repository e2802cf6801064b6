package dev.skep.sort;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.ShuffleWriteMetrics;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.collection.unsafe.sort.UnsafeSorterIterator;
import org.apache.spark.util.collection.unsafe.sort.UnsafeSorterSpillWriter;
import org.jspecify.annotations.Nullable;

/**
 * Sorts one task's rows in memory that Spark grants, and merges runs from disk if that is not
 * enough.
 */
final class SpillingSorter extends MemoryConsumer {
  private static final long GRANT_BYTES = 4L << 20;
  private static final int FILE_BUFFER_BYTES = 64 << 10;
  private static final int MOST_ROWS_IN_RUN = 1 << 28;

  private final SortKey[] keys;
  private final int columns;
  private final TaskContext task = TaskContext.get();
  private final Thread owner = Thread.currentThread();
  private final List<UnsafeSorterSpillWriter> spills = new ArrayList<>();
  private RowPages rows;
  private long bytesHeld;
  private boolean reading;
  private int rowsGiven;
  // The rows that were still to be given when Spark asked for the memory back.
  private @Nullable Run rest;

  SpillingSorter(SortKey[] keys, int columns) {
    super(TaskContext.get().taskMemoryManager(), GRANT_BYTES, MemoryMode.ON_HEAP);
    this.keys = keys;
    this.columns = columns;
    this.rows = new RowPages(keys, columns);
    task.addTaskCompletionListener((TaskCompletionListener) finished -> release());
  }

  /** The ordering is needed only to merge runs. */
  Iterator<InternalRow> sort(Iterator<InternalRow> input, Supplier<BaseOrdering> ordering) {
    while (input.hasNext()) {
      add((UnsafeRow) input.next());
    }
    task.taskMetrics().incPeakExecutionMemory(getUsed());
    if (!spills.isEmpty()) {
      spillRun();
      return merged(ordering.get());
    }
    reading = true;
    rows.sort();
    return new Iterator<InternalRow>() {
      @Override
      public boolean hasNext() {
        if (rest != null) {
          return rest.records.hasNext();
        }
        if (rowsGiven < rows.size()) {
          return true;
        }
        // A task may go on to another bucket, and to another sort.
        discardRows();
        return false;
      }

      @Override
      public InternalRow next() {
        return rest == null ? rows.get(rowsGiven++) : rest.advance().row;
      }
    };
  }

  private void add(UnsafeRow row) {
    long bytes = (long) Long.BYTES + row.getSizeInBytes() + RowPages.OVERHEAD_PER_ROW;
    if (bytesHeld + bytes > getUsed()) {
      task.killTaskIfInterrupted();
      long wanted = Math.max(GRANT_BYTES, bytes);
      // A few megabytes are taken even if none are granted, so that no run is a single row.
      if ((acquireMemory(wanted) < wanted || rows.size() >= MOST_ROWS_IN_RUN)
          && bytesHeld >= GRANT_BYTES) {
        spillRun();
      }
    }
    bytesHeld += bytes;
    rows.add(row);
  }

  /**
   * Spark calls this when this task's memory runs short, also on a thread that feeds Python or a
   * script.
   */
  @Override
  public long spill(long size, MemoryConsumer trigger) {
    if (!Thread.currentThread().equals(owner) || trigger == this) {
      return 0;
    }
    return reading ? spillRest() : spillRun();
  }

  private long spillRun() {
    rows.sort();
    write(0);
    return discardRows();
  }

  private long spillRest() {
    if (rowsGiven < rows.size()) {
      write(rowsGiven);
      rest = new Run(spills.get(0));
      if (rowsGiven > 0) {
        // The consumer still holds the row object, which writing has pointed elsewhere.
        rows.get(rowsGiven - 1);
      }
    }
    return discardRows();
  }

  private long discardRows() {
    long freed = getUsed();
    rows = new RowPages(keys, columns);
    bytesHeld = 0;
    freeMemory(freed);
    return freed;
  }

  /** Writes the sorted rows from a place onward to a new file, if there are any. */
  private void write(int from) {
    if (from < rows.size()) {
      ShuffleWriteMetrics written = new ShuffleWriteMetrics();
      Failable.run(
          () -> {
            UnsafeSorterSpillWriter file =
                new UnsafeSorterSpillWriter(
                    SparkEnv.get().blockManager(), FILE_BUFFER_BYTES, written, rows.size() - from);
            spills.add(file);
            for (int place = from; place < rows.size(); place++) {
              UnsafeRow row = rows.get(place);
              file.write(row.getBaseObject(), row.getBaseOffset(), row.getSizeInBytes(), 0);
            }
            file.close();
          });
      task.taskMetrics().incMemoryBytesSpilled(bytesHeld);
      task.taskMetrics().incDiskBytesSpilled(written.bytesWritten());
    }
  }

  private Iterator<InternalRow> merged(BaseOrdering ordering) {
    PriorityQueue<Run> runs =
        new PriorityQueue<>((one, other) -> ordering.compare(one.row, other.row));
    for (UnsafeSorterSpillWriter spill : spills) {
      runs.add(new Run(spill).advance());
    }
    return new Iterator<InternalRow>() {
      // It stays out of the queue until its row has been used.
      private @Nullable Run given;

      @Override
      public boolean hasNext() {
        return !runs.isEmpty() || (given != null && given.records.hasNext());
      }

      @Override
      public InternalRow next() {
        if (given != null && given.records.hasNext()) {
          runs.add(given.advance());
        }
        given = runs.remove();
        return given.row;
      }
    };
  }

  private void release() {
    discardRows();
    spills.forEach(spill -> FileUtils.deleteQuietly(spill.getFile()));
  }

  private final class Run {
    final UnsafeSorterIterator records;
    final UnsafeRow row = new UnsafeRow(columns);

    Run(UnsafeSorterSpillWriter spill) {
      this.records = Failable.call(() -> spill.getReader(SparkEnv.get().serializerManager()));
    }

    Run advance() {
      Failable.run(records::loadNext);
      row.pointTo(records.getBaseObject(), records.getBaseOffset(), records.getRecordLength());
      return this;
    }
  }
}
