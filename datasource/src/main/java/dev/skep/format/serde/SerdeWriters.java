package dev.skep.format.serde;

import dev.skep.format.RowWriter;
import dev.skep.format.Storage;
import dev.skep.format.WriterFactory;
import java.io.IOException;
import java.time.ZoneId;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveFileFormatUtils;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.spark.sql.catalyst.InternalRow;

/** Creates files through their Hive output format and their SerDe. */
final class SerdeWriters implements WriterFactory {
  private static final long serialVersionUID = 1;

  private final Storage storage;
  private final ZoneId sessionZone;
  private final boolean compressed;

  SerdeWriters(Storage storage, ZoneId sessionZone, boolean compressed) {
    this.storage = storage;
    this.sessionZone = sessionZone;
    this.compressed = compressed;
  }

  @Override
  public String extension() {
    return "";
  }

  @Override
  public RowWriter create(Path file, Configuration shared) throws IOException {
    JobConf conf = new JobConf(shared);
    storage.properties().forEach(conf::set);
    RowSerializer rows = new RowSerializer(storage, sessionZone, conf);
    Object declared = Serde.instantiate(storage.outputFormat(), Object.class, conf);
    // Spark names Hadoop's own output formats, for which Hive has substitutes.
    HiveOutputFormat<?, ?> output =
        Serde.instantiate(
            HiveFileFormatUtils.getOutputFormatSubstitute(declared.getClass()).getName(),
            HiveOutputFormat.class,
            conf);
    FileSinkOperator.RecordWriter records =
        output.getHiveRecordWriter(
            conf,
            file,
            rows.serde().serializer().getSerializedClass(),
            compressed,
            rows.serde().properties(),
            Reporter.NULL);
    return new RowWriter() {
      @Override
      public void write(InternalRow row) throws IOException {
        records.write(rows.serialize(row));
      }

      @Override
      public boolean isFaithful() {
        return false;
      }

      @Override
      public void close() throws IOException {
        records.close(false);
      }
    };
  }
}
