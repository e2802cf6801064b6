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
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFilters;
import org.apache.spark.sql.execution.datasources.parquet.ParquetReadSupport;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.IsNotNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.StructType;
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
  public BatchReader open(DataFile file, long start, long length, Configuration conf)
      throws IOException {
    HadoopInputFile input =
        HadoopInputFile.fromStatus(
            new FileStatus(file.length(), false, 0, 0, 0, file.path()), conf);
    ParquetReadOptions.Builder options =
        HadoopReadOptions.builder(conf, file.path())
            .withRange(start, start + length)
            .withCodecFactory(new PageCodecs(conf));
    ParquetFileReader pages = ParquetFileReader.open(input, options.build());
    try {
      ParquetMetadata footer = pages.getFooter();
      MessageType schema = footer.getFileMetaData().getSchema();
      ParquetCalendar calendar =
          new ParquetCalendar(footer.getFileMetaData().getKeyValueMetaData(), rebaseMode);
      StoredTime time = instants ? StoredTime.instants(sessionZone) : calendar.time(sessionZone);
      StoredColumns columns = match(schema);
      List<Filter> filters = request.filtersOn(columns.unconverted(time));
      Optional<FilterPredicate> predicate = predicate(schema, calendar, filters);
      MessageType wanted =
          new MessageType(
              schema.getName(),
              Arrays.stream(columns.filePositions()).mapToObj(schema::getType).collect(toList()));
      if (calendar.isProleptic() && FlatReader.covers(footer, wanted, columns.schema())) {
        if (predicate.isPresent()) {
          if (filters.stream().allMatch(ParquetReaders::isBound)) {
            // A dictionary is slow to search, and seldom rules out a range that statistics keep.
            options.useDictionaryFilter(false);
          }
          pages.close();
          pages =
              ParquetFileReader.open(
                  input, options.withRecordFilter(FilterCompat.get(predicate.get())).build());
        }
        pages.setRequestedSchema(wanted);
        return columns.convert(new FlatReader(pages, wanted, columns.schema(), batchRows), time);
      }
      pages.close();
      JobConf sparkConf = sparkReaderConf(conf, columns.schema());
      predicate.ifPresent(filter -> ParquetInputFormat.setFilterPredicate(sparkConf, filter));
      return columns.convert(
          sparkReader(
              new FileSplit(file.path(), start, length, new String[0]),
              footer,
              calendar,
              sparkConf),
          time);
    } catch (IOException | RuntimeException failure) {
      pages.close();
      throw failure;
    }
  }

  private static boolean isBound(Filter filter) {
    return filter instanceof IsNotNull
        || filter instanceof LessThan
        || filter instanceof LessThanOrEqual
        || filter instanceof GreaterThan
        || filter instanceof GreaterThanOrEqual;
  }

  private BatchReader sparkReader(
      FileSplit split, ParquetMetadata footer, ParquetCalendar calendar, JobConf conf)
      throws IOException {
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
    return VectorizedReader.open(
        reader,
        conf,
        context -> {
          reader.initialize(split, context, Scala.some(footer));
          reader.resultBatch();
          reader.enableReturningBatches();
        });
  }

  private static JobConf sparkReaderConf(Configuration shared, StructType columns) {
    JobConf conf = new JobConf(shared);
    conf.set(ParquetInputFormat.READ_SUPPORT_CLASS, ParquetReadSupport.class.getName());
    conf.set(ParquetReadSupport.SPARK_ROW_REQUESTED_SCHEMA(), columns.json());
    conf.setBoolean(SQLConf.CASE_SENSITIVE().key(), true);
    conf.setBoolean(SQLConf.PARQUET_BINARY_AS_STRING().key(), false);
    conf.setBoolean(SQLConf.PARQUET_INT96_AS_TIMESTAMP().key(), true);
    conf.setBoolean(SQLConf.PARQUET_INFER_TIMESTAMP_NTZ_ENABLED().key(), false);
    conf.setBoolean(SQLConf.LEGACY_PARQUET_NANOS_AS_LONG().key(), false);
    return conf;
  }

  private StoredColumns match(MessageType schema) {
    // The same choices as in sparkReaderConf.
    ParquetToSparkSchemaConverter converter =
        new ParquetToSparkSchemaConverter(false, true, true, false, false);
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
    // Every join adds these, and they rule out less than it costs to apply them.
    if (!pushFilters || filters.stream().allMatch(IsNotNull.class::isInstance)) {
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
