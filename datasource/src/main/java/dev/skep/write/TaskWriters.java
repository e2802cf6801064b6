package dev.skep.write;

import dev.skep.commit.Staging;
import dev.skep.files.DataFile;
import dev.skep.format.WriterFactory;
import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.Conversions;
import dev.skep.partition.PartitionValues;
import dev.skep.proof.FileFacts;
import dev.skep.proof.Surveyor;
import dev.skep.spark.Scala;
import dev.skep.spark.SharedConfiguration;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.OutputMetrics;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes each task's rows into the staging folder, under names that no other attempt has. */
final class TaskWriters implements DataWriterFactory {
  private static final long serialVersionUID = 1;

  /** What a task reports. Spark passes on that of one attempt only. */
  static final class Written implements WriterCommitMessage {
    private static final long serialVersionUID = 1;

    final List<StagedFile> files = new ArrayList<>();
  }

  private final Path folder;
  private final WriterFactory writers;
  private final int storedColumns;
  private final PartitionValues partitions;
  private final boolean hasSubfolder;
  private final int buckets;
  private final @Nullable Surveyor surveyor;
  private final long rowsPerFile;
  private final WriteLimits limits;
  private final SharedConfiguration conf;

  TaskWriters(Output output, StructType dynamicColumns, WriteLimits limits, Staging staging) {
    SparkSession session = output.session();
    long maxRecords = session.sessionState().conf().maxRecordsPerFile();
    this.folder = staging.folder();
    this.writers = output.writers();
    this.storedColumns = output.storage().columns().size();
    this.partitions = new PartitionValues(session, dynamicColumns);
    this.hasSubfolder = output.skew().isPresent();
    this.buckets = output.claim().map(claim -> claim.layout().count()).orElse(0);
    this.surveyor = output.claim().map(claim -> new Surveyor(session, claim)).orElse(null);
    this.rowsPerFile = maxRecords > 0 && buckets == 0 ? maxRecords : Long.MAX_VALUE;
    this.limits = limits;
    this.conf = SharedConfiguration.of(session);
  }

  @Override
  public DataWriter<InternalRow> createWriter(int task, long attempt) {
    return new Task(task);
  }

  private final class Task implements DataWriter<InternalRow> {
    private final int number;
    private final Written written = new Written();
    private final Set<List<String>> seen = new HashSet<>();
    private final @Nullable UnsafeProjection destinationOf;
    private UnsafeRow destination = new UnsafeRow(0);
    private @Nullable NewFile open;
    private long totalRows;
    private long totalBytes;

    Task(int number) {
      this.number = number;
      List<Expression> columns = new ArrayList<>();
      for (StructField field : partitions.columns().fields()) {
        columns.add(
            new BoundReference(
                storedColumns + columns.size(), ColumnTypes.plain(field.dataType()), true));
      }
      if (hasSubfolder) {
        columns.add(new BoundReference(storedColumns + columns.size(), DataTypes.StringType, true));
      }
      this.destinationOf = columns.isEmpty() ? null : UnsafeProjection.create(Scala.seq(columns));
    }

    @Override
    public void write(InternalRow row) throws IOException {
      UnsafeRow wanted = destinationOf == null ? destination : destinationOf.apply(row);
      if (open == null
          || open.rows() == rowsPerFile
          || (destinationOf != null && !wanted.equals(destination))) {
        finishFile();
        destination = destinationOf == null ? destination : wanted.copy();
        if (seen.add(partitionValues())) {
          limits.checkPartitionsInTask(partitions.columns().isEmpty() ? 0 : seen.size());
        }
        limits.checkFiles(written.files.size() + 1L);
        open = new NewFile(folder, writers, conf.get());
      }
      open.write(row);
    }

    private List<String> partitionValues() {
      List<String> values = new ArrayList<>();
      for (StructField field : partitions.columns().fields()) {
        int column = values.size();
        values.add(
            partitions.format(
                column,
                Conversions.valueAt(destination, column, ColumnTypes.plain(field.dataType()))));
      }
      return values;
    }

    private void finishFile() throws IOException {
      NewFile finished = open;
      if (finished == null) {
        return;
      }
      DataFile file = finished.finish();
      open = null;
      FileFacts facts = null;
      if (surveyor != null) {
        facts =
            finished.isFaithful()
                ? FileFacts.ofBucket(number, buckets)
                : surveyor.survey(file, number, conf.get());
      }
      String subfolder =
          hasSubfolder ? destination.getUTF8String(destination.numFields() - 1).toString() : "";
      written.files.add(
          new StagedFile(
              file,
              partitionValues(),
              subfolder,
              finished.nameFor(number),
              finished.sureRows(),
              facts));
      totalRows += finished.rows();
      totalBytes += file.length();
    }

    @Override
    public WriterCommitMessage commit() throws IOException {
      finishFile();
      OutputMetrics metrics = TaskContext.get().taskMetrics().outputMetrics();
      metrics.setRecordsWritten(totalRows);
      metrics.setBytesWritten(totalBytes);
      return written;
    }

    /** The files go with the staging folder. */
    @Override
    public void abort() {}

    @Override
    public void close() {
      if (open != null) {
        open.abandon();
      }
    }
  }
}
