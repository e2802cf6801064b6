package dev.skep.format.orc;

import dev.skep.files.FileOperations;
import dev.skep.format.RowWriter;
import dev.skep.format.Storage;
import dev.skep.format.WriterFactory;
import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.RowConverter;
import dev.skep.format.value.StoredTime;
import dev.skep.spark.Scala;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.Reporter;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.mapred.OrcMapredRecordWriter;
import org.apache.orc.mapred.OrcStruct;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.orc.OrcOptions;
import org.apache.spark.sql.execution.datasources.orc.OrcSerializer;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/** Creates ORC files with the table's {@code orc.*} properties. */
final class OrcWriters implements WriterFactory {
  private static final long serialVersionUID = 1;

  private final Storage storage;
  private final CompressionKind codec;
  private final ZoneId sessionZone;

  OrcWriters(SparkSession session, Storage storage, Configuration conf) {
    Map<String, String> options = new HashMap<>(storage.properties());
    Optional.ofNullable(conf.get(OrcConf.COMPRESS.getAttribute()))
        .ifPresent(given -> options.putIfAbsent(OrcConf.COMPRESS.getAttribute(), given));
    this.storage = storage;
    this.codec =
        CompressionKind.valueOf(
            new OrcOptions(Scala.map(options), session.sessionState().conf()).compressionCodec());
    this.sessionZone = StoredTime.sessionZone(session);
  }

  @Override
  public String extension() {
    return "";
  }

  @Override
  public RowWriter create(Path file, Configuration conf) throws IOException {
    Properties properties = storage.javaProperties();
    properties.setProperty(OrcConf.COMPRESS.getAttribute(), codec.name());
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(properties, conf)
            .setSchema(OrcTypes.describe(storage.columns()))
            .blockPadding(false);
    FSDataOutputStream out =
        new FSDataOutputStream(FileOperations.of(file, conf).create(file), null);
    options.physicalWriter(new PhysicalFsWriter(out, options, new WriterEncryptionVariant[0]));
    OrcMapredRecordWriter<OrcStruct> writer =
        new OrcMapredRecordWriter<>(OrcFile.createWriter(file, options));
    StructType columns = ColumnTypes.plain(storage.columns());
    OrcSerializer serializer = new OrcSerializer(columns);
    RowConverter toJvmZone =
        new RowConverter(columns, columns, StoredTime.writing(sessionZone, ZoneId.systemDefault()));
    // ORC moves some instants: those in the last second of 1969, and in a repeated hour.
    boolean faithful = !ColumnTypes.contains(columns, TimestampType.class::isInstance);
    return new RowWriter() {
      @Override
      public void write(InternalRow row) throws IOException {
        writer.write(NullWritable.get(), serializer.serialize(toJvmZone.convert(row)));
      }

      @Override
      public boolean isFaithful() {
        return faithful;
      }

      @Override
      public void close() throws IOException {
        writer.close(Reporter.NULL);
      }
    };
  }
}
