package dev.skep.format.serde;

import dev.skep.files.DataFile;
import dev.skep.format.BatchReader;
import dev.skep.format.ReadRequest;
import dev.skep.format.ReaderFactory;
import dev.skep.format.Storage;
import dev.skep.format.value.RowBatch;
import dev.skep.format.value.StoredColumns;
import dev.skep.format.value.StoredTime;
import dev.skep.spark.HiveValues;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Opens files through their Hadoop input format and their SerDe, a row at a time. */
public final class SerdeReaders implements ReaderFactory {
  private static final long serialVersionUID = 1;
  private static final int BATCH_ROWS = 512;

  private final Storage storage;
  private final ReadRequest request;
  private final SkippedLines skipped;
  private final ZoneId sessionZone;

  public SerdeReaders(SparkSession session, Storage storage, ReadRequest request) {
    this.storage = storage;
    this.request = request;
    this.skipped = SkippedLines.of(storage);
    this.sessionZone = StoredTime.sessionZone(session);
  }

  @Override
  public BatchReader open(DataFile file, long start, long length, Configuration shared)
      throws IOException {
    JobConf conf = new JobConf(shared);
    storage.properties().forEach(conf::set);
    Serde serde = new Serde(storage, conf);
    StructType stored = serde.columns();
    boolean byName = storage.serde().endsWith("AvroSerDe");
    StoredColumns columns =
        new StoredColumns(
            request.columns(),
            byName
                ? request.matchByName(Arrays.asList(stored.fieldNames()))
                : request.matchByPosition(stored.size()),
            position ->
                byName ? stored.fields()[position] : request.namedAsInTable(stored, position));

    ColumnProjectionUtils.appendReadColumns(
        conf, Arrays.asList(ArrayUtils.toObject(columns.filePositions())));

    @SuppressWarnings("unchecked")
    InputFormat<Object, Writable> input =
        Serde.instantiate(storage.inputFormat(), InputFormat.class, conf);
    RecordReader<Object, Writable> records =
        input.getRecordReader(
            new FileSplit(file.path(), start, length, new String[0]), conf, Reporter.NULL);
    Rows rows =
        new Rows(records, serde, columns, start == 0 ? skipped.header() : 0, skipped.footer());
    // Hive's classes give a wall clock as an instant in this JVM's zone.
    return columns.convert(rows, StoredTime.writtenIn(ZoneId.systemDefault(), sessionZone));
  }

  private static final class Rows implements BatchReader {
    private final RecordReader<Object, Writable> records;
    private final Object key;
    private final Serde serde;
    private final List<UnaryOperator<Object>> fields = new ArrayList<>();
    private final Object[] values;
    private final RowBatch batch;
    private final int footer;
    // A record is a row only once enough records have followed it to make the footer.
    private final Deque<Writable> waiting = new ArrayDeque<>();
    private Writable spare;
    private int header;

    Rows(
        RecordReader<Object, Writable> records,
        Serde serde,
        StoredColumns columns,
        int header,
        int footer) {
      this.records = records;
      this.key = records.createKey();
      this.spare = records.createValue();
      this.serde = serde;
      this.header = header;
      this.footer = footer;
      for (int position : columns.filePositions()) {
        StructField field = serde.field(position);
        UnaryOperator<Object> toCatalyst = HiveValues.fromHive(field.getFieldObjectInspector());
        fields.add(row -> toCatalyst.apply(serde.inspector().getStructFieldData(row, field)));
      }
      this.values = new Object[fields.size()];
      this.batch = new RowBatch(columns.schema());
    }

    @Override
    public @Nullable ColumnarBatch next() throws IOException {
      batch.clear();
      InternalRow row = new GenericInternalRow(values);
      while (batch.batch().numRows() < BATCH_ROWS && records.next(key, spare)) {
        if (header > 0) {
          header--;
          continue;
        }
        waiting.add(spare);
        if (waiting.size() <= footer) {
          spare = records.createValue();
          continue;
        }
        spare = waiting.remove();
        Object record = serde.deserialize(spare);
        for (int i = 0; i < values.length; i++) {
          values[i] = fields.get(i).apply(record);
        }
        batch.add(row);
      }
      return batch.batch().numRows() == 0 ? null : batch.batch();
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }
}
