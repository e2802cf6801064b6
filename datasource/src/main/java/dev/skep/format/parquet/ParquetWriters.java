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
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.ProjectingInternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;

/**
 * Creates Parquet files as Hive does: fixed-length decimals, INT96 timestamps and its own lists.
 */
final class ParquetWriters implements WriterFactory {
  private static final long serialVersionUID = 1;

  private final Storage storage;
  private final StructType columns;
  private final CompressionCodecName codec;
  private final Map<String, String> footer;

  ParquetWriters(SparkSession session, Storage storage, Configuration conf) {
    Map<String, String> options = new HashMap<>(storage.properties());
    Optional.ofNullable(conf.get(ParquetOutputFormat.COMPRESSION))
        .ifPresent(given -> options.putIfAbsent(ParquetOutputFormat.COMPRESSION, given));
    this.storage = storage;
    this.columns = (StructType) ColumnTypes.plain(storage.columns());
    this.codec =
        CompressionCodecName.valueOf(
            new ParquetOptions(Scala.map(options), session.sessionState().conf())
                .compressionCodecClassName());
    this.footer = ParquetCalendar.footerFor(StoredTime.sessionZone(session), session.version());
  }

  @Override
  public String extension() {
    return "";
  }

  @Override
  public RowWriter create(Path file, Configuration shared) throws IOException {
    Configuration conf = new Configuration(shared);
    storage
        .properties()
        .forEach(
            (key, value) -> {
              if (key.startsWith("parquet.")) {
                conf.set(key, value);
              }
            });
    conf.set(ParquetWriteSupport.SPARK_ROW_SCHEMA(), columns.json());
    conf.setBoolean(SQLConf.PARQUET_WRITE_LEGACY_FORMAT().key(), true);
    conf.set(SQLConf.PARQUET_OUTPUT_TIMESTAMP_TYPE().key(), "INT96");
    conf.setBoolean(SQLConf.PARQUET_FIELD_ID_WRITE_ENABLED().key(), false);
    ParquetWriter<InternalRow> writer =
        new Builder(new StreamedFile(file, shared), footer)
            .withConf(conf)
            .withCompressionCodec(codec)
            .withRowGroupSize(ParquetOutputFormat.getLongBlockSize(conf))
            .withPageSize(ParquetOutputFormat.getPageSize(conf))
            .withDictionaryEncoding(ParquetOutputFormat.getEnableDictionary(conf))
            .build();
    ProjectingInternalRow stored =
        new ProjectingInternalRow(
            columns,
            Scala.<Object>seq(IntStream.range(0, columns.size()).boxed().collect(toList()))
                .toIndexedSeq());
    return new RowWriter() {
      @Override
      public void write(InternalRow row) throws IOException {
        stored.project(row);
        writer.write(stored);
      }

      @Override
      public boolean isFaithful() {
        return true;
      }

      @Override
      public void close() throws IOException {
        writer.close();
      }
    };
  }

  private static final class Builder extends ParquetWriter.Builder<InternalRow, Builder> {
    private final Map<String, String> footer;

    Builder(OutputFile file, Map<String, String> footer) {
      super(file);
      this.footer = footer;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<InternalRow> getWriteSupport(Configuration conf) {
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
}
