package dev.skep.format.parquet;

import static java.util.stream.Collectors.toList;

import dev.skep.format.RowWriter;
import dev.skep.format.Storage;
import dev.skep.format.WriterFactory;
import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.StoredTime;
import dev.skep.spark.Scala;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.ProjectingInternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.execution.datasources.parquet.SparkToParquetSchemaConverter;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Creates Parquet files as Hive does: fixed-length decimals, INT96 timestamps and its own lists.
 */
final class ParquetWriters implements WriterFactory {
  private static final long serialVersionUID = 1;
  // Any other option, such as encryption or a Bloom filter, needs Parquet's own writer.
  private static final Pattern FLAT_WRITER_OPTIONS =
      Pattern.compile(
          "parquet\\.(compression.*|block\\.size|page\\.size|enable\\.dictionary|column\\.index\\.access)");

  private final StructType columns;
  private final Map<String, String> options = new HashMap<>();
  private final CompressionCodecName codec;
  private final Map<String, String> footer;
  private transient volatile @Nullable Prepared prepared;

  ParquetWriters(SparkSession session, Storage storage, Configuration conf) {
    conf.getPropsWithPrefix("parquet.")
        .forEach((key, value) -> options.put("parquet." + key, value));
    options.putAll(storage.properties());
    this.columns = ColumnTypes.plain(storage.columns());
    this.codec =
        CompressionCodecName.valueOf(
            new ParquetOptions(Scala.map(options), session.sessionState().conf())
                .compressionCodecClassName());
    this.footer = ParquetCalendar.footerFor(StoredTime.sessionZone(session), session.version());
    options.keySet().removeIf(key -> !key.startsWith("parquet."));
  }

  /** What all of a task's files share. Working it out takes longer than writing a small file. */
  private final class Prepared {
    final Configuration conf;
    final MessageType schema;
    final boolean flat;

    Prepared(Configuration shared) {
      conf = new Configuration(shared);
      options.forEach(conf::set);
      conf.set(ParquetWriteSupport.SPARK_ROW_SCHEMA(), columns.json());
      conf.setBoolean(SQLConf.PARQUET_WRITE_LEGACY_FORMAT().key(), true);
      conf.set(SQLConf.PARQUET_OUTPUT_TIMESTAMP_TYPE().key(), "INT96");
      conf.setBoolean(SQLConf.PARQUET_FIELD_ID_WRITE_ENABLED().key(), false);
      schema = new SparkToParquetSchemaConverter(conf).convert(columns);
      flat =
          FlatType.coversAll(schema, columns)
              && options.keySet().stream()
                  .allMatch(key -> FLAT_WRITER_OPTIONS.matcher(key).matches());
    }
  }

  @Override
  public String extension() {
    return "";
  }

  @Override
  public RowWriter create(Path file, Configuration shared) throws IOException {
    Prepared ready = prepared;
    if (ready == null) {
      ready = new Prepared(shared);
      prepared = ready;
    }
    return ready.flat
        ? new FlatWriter(
            new StreamedFile(file, shared), ready.schema, columns, codec, footer, ready.conf)
        : throughSpark(file, ready.conf);
  }

  private RowWriter throughSpark(Path file, Configuration conf) {
    RecordWriter<Void, InternalRow> writer =
        Failable.call(
            () -> new ParquetOutputFormat<>(writeSupport()).getRecordWriter(conf, file, codec));
    ProjectingInternalRow stored =
        new ProjectingInternalRow(
            columns,
            Scala.<Object>seq(IntStream.range(0, columns.size()).boxed().collect(toList()))
                .toIndexedSeq());
    return new RowWriter() {
      @Override
      public void write(InternalRow row) {
        stored.project(row);
        Failable.run(() -> writer.write(null, stored));
      }

      @Override
      public boolean isFaithful() {
        return true;
      }

      @Override
      public void close() {
        Failable.run(() -> writer.close(null));
      }
    };
  }

  private ParquetWriteSupport writeSupport() {
    // Spark's class takes its calendar from the thread's settings as it is made.
    SQLConf proleptic = new SQLConf();
    proleptic.setConfString(SQLConf.PARQUET_REBASE_MODE_IN_WRITE().key(), "CORRECTED");
    proleptic.setConfString(SQLConf.PARQUET_INT96_REBASE_MODE_IN_WRITE().key(), "CORRECTED");
    return SQLConf.withExistingConf(
        proleptic,
        () ->
            new ParquetWriteSupport() {
              @Override
              public FinalizedWriteContext finalizeWrite() {
                return new FinalizedWriteContext(footer);
              }
            });
  }
}
