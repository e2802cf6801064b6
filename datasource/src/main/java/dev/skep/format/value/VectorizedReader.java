package dev.skep.format.value;

import dev.skep.format.BatchReader;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** One of Spark's vectorized readers, which are Hadoop record readers whose records are batches. */
public final class VectorizedReader implements BatchReader {
  private final RecordReader<?, ?> reader;

  private VectorizedReader(RecordReader<?, ?> reader) {
    this.reader = reader;
  }

  /** Runs the reader's set-up, and closes it if that fails. */
  public static BatchReader open(
      RecordReader<?, ?> reader,
      JobConf conf,
      FailableConsumer<TaskAttemptContext, Exception> setUp)
      throws IOException {
    try {
      Failable.accept(setUp, new TaskAttemptContextImpl(conf, new TaskAttemptID()));
      return new VectorizedReader(reader);
    } catch (RuntimeException failure) {
      reader.close();
      throw failure;
    }
  }

  @Override
  public @Nullable ColumnarBatch next() throws IOException {
    try {
      return reader.nextKeyValue() ? (ColumnarBatch) reader.getCurrentValue() : null;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
