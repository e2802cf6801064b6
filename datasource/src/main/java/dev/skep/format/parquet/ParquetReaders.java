package dev.skep.format.parquet;

import static java.util.stream.Collectors.toList;

import dev.skep.files.DataFile;
import dev.skep.format.BatchReader;
import dev.skep.format.ReadRequest;
import dev.skep.format.ReaderFactory;
import dev.skep.format.Storage;
import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.StoredColumns;
import dev.skep.format.value.StoredTime;
import dev.skep.format.value.VectorizedReader;
import dev.skep.spark.Scala;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFilters;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFooterReader;
import org.apache.spark.sql.execution.datasources.parquet.ParquetReadSupport;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import scala.Option;

/** Opens Parquet files, each with the column types that its own footer gives. */
final class ParquetReaders implements ReaderFactory {
  private static final long serialVersionUID = 1;

  private final ReadRequest request;
  private final boolean byPosition;
  private final boolean instants;
  private final ZoneId sessionZone;
  private final String rebaseMode;
  private final int batchRows;
  private final boolean pushFilters;
  private final int longestInList;

  ParquetReaders(SparkSession session, Storage storage, ReadRequest request) {
    SQLConf conf = session.sessionState().conf();
    this.request = request;
    this.byPosition = storage.flag("parquet.column.index.access");
    this.instants = storage.flag(ParquetFormat.INSTANTS);
    this.sessionZone = StoredTime.sessionZone(session);
    this.rebaseMode = conf.getConfString(SQLConf.PARQUET_REBASE_MODE_IN_READ().key());
    this.batchRows = conf.parquetVectorizedReaderBatchSize();
    this.pushFilters = conf.parquetFilterPushDown();
    this.longestInList = conf.parquetFilterPushDownInFilterThreshold();
  }

  @Override
  public BatchReader open(DataFile file, long start, long length, Configuration shared)
      throws IOException {
    ParquetMetadata footer =
        ParquetFooterReader.readFooter(
            shared, file.path(), ParquetMetadataConverter.range(start, start + length));
    MessageType schema = footer.getFileMetaData().getSchema();
    ParquetCalendar calendar =
        new ParquetCalendar(footer.getFileMetaData().getKeyValueMetaData(), rebaseMode);
    StoredTime time = instants ? StoredTime.instants(sessionZone) : calendar.time(sessionZone);
    JobConf conf = sparkReaderConf(shared);
    StoredColumns columns = match(schema, new ParquetToSparkSchemaConverter(conf));
    conf.set(ParquetReadSupport.SPARK_ROW_REQUESTED_SCHEMA(), columns.schema().json());
    predicate(schema, calendar, request.filtersOn(columns.unconverted(time)))
        .ifPresent(predicate -> ParquetInputFormat.setFilterPredicate(conf, predicate));

    RebaseDateTime.RebaseSpec dates = calendar.dates();
    RebaseDateTime.RebaseSpec int96 = calendar.int96Timestamps();
    VectorizedParquetRecordReader reader =
        new VectorizedParquetRecordReader(
            null,
            dates.mode().toString(),
            dates.timeZone(),
            int96.mode().toString(),
            int96.timeZone(),
            false,
            batchRows);
    BatchReader batches =
        VectorizedReader.open(
            reader,
            conf,
            context -> {
              reader.initialize(
                  new FileSplit(file.path(), start, length, new String[0]),
                  context,
                  Scala.some(footer));
              reader.resultBatch();
              reader.enableReturningBatches();
            });
    return columns.convert(batches, time);
  }

  private static JobConf sparkReaderConf(Configuration shared) {
    JobConf conf = new JobConf(shared);
    conf.set(ParquetInputFormat.READ_SUPPORT_CLASS, ParquetReadSupport.class.getName());
    conf.setBoolean(SQLConf.CASE_SENSITIVE().key(), true);
    conf.setBoolean(SQLConf.PARQUET_BINARY_AS_STRING().key(), false);
    conf.setBoolean(SQLConf.PARQUET_INT96_AS_TIMESTAMP().key(), true);
    conf.setBoolean(SQLConf.PARQUET_INFER_TIMESTAMP_NTZ_ENABLED().key(), false);
    conf.setBoolean(SQLConf.LEGACY_PARQUET_NANOS_AS_LONG().key(), false);
    return conf;
  }

  private StoredColumns match(MessageType schema, ParquetToSparkSchemaConverter converter) {
    int[] matches =
        byPosition
            ? request.matchByPosition(schema.getFieldCount())
            : request.matchByName(
                schema.getFields().stream().map(field -> field.getName()).collect(toList()));
    return new StoredColumns(
            request.columns(),
            matches,
            position ->
                converter.convert(new MessageType(schema.getName(), schema.getType(position)))
                    .fields()[0])
        .retype((stored, wanted) -> ColumnTypes.narrowed(stored, wanted, ParquetReaders::readAs));
  }

  /** Old writers left out the annotations that tell text from bytes, or a date from an int. */
  private static DataType readAs(DataType stored, DataType wanted) {
    if (stored instanceof BinaryType && ColumnTypes.isText(wanted)) {
      return DataTypes.StringType;
    }
    boolean sameBits =
        (stored instanceof IntegerType && wanted instanceof DateType)
            || (stored instanceof TimestampType && wanted instanceof TimestampNTZType);
    return sameBits ? wanted : stored;
  }

  private Optional<FilterPredicate> predicate(
      MessageType schema, ParquetCalendar calendar, List<Filter> filters) {
    if (!pushFilters || filters.isEmpty()) {
      return Optional.empty();
    }
    ParquetFilters translator =
        new ParquetFilters(schema, true, true, true, true, longestInList, false, calendar.dates());
    return filters.stream()
        .map(translator::createFilter)
        .filter(Option::isDefined)
        .map(Option::get)
        .reduce(FilterApi::and);
  }
}
