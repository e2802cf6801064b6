package dev.skep.format.orc;

import dev.skep.files.DataFile;
import dev.skep.format.BatchReader;
import dev.skep.format.ReadRequest;
import dev.skep.format.ReaderFactory;
import dev.skep.format.Storage;
import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.StoredColumns;
import dev.skep.format.value.StoredTime;
import dev.skep.format.value.VectorizedReader;
import dev.skep.spark.OrcBatchReaders;
import dev.skep.spark.Scala;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.mapred.OrcInputFormat;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.orc.OrcColumnarBatchReader;
import org.apache.spark.sql.execution.datasources.orc.OrcFilters;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Opens ORC files, each with the column types that its own footer gives. */
final class OrcReaders implements ReaderFactory {
  private static final long serialVersionUID = 1;

  private final ReadRequest request;
  private final boolean forcedByPosition;
  private final ZoneId sessionZone;
  private final int batchRows;
  private final boolean pushFilters;

  OrcReaders(SparkSession session, Storage storage, ReadRequest request) {
    this.request = request;
    this.forcedByPosition = storage.flag(OrcConf.FORCE_POSITIONAL_EVOLUTION.getAttribute());
    this.sessionZone = StoredTime.sessionZone(session);
    this.batchRows = session.sessionState().conf().orcVectorizedReaderBatchSize();
    this.pushFilters = session.sessionState().conf().orcFilterPushDown();
  }

  @Override
  public BatchReader open(DataFile file, long start, long length, Configuration shared)
      throws IOException {
    try (Reader footer =
        OrcFile.createReader(file.path(), OrcFile.readerOptions(shared).maxLength(file.length()))) {
      return open(footer, new FileSplit(file.path(), start, length, new String[0]), shared);
    }
  }

  private BatchReader open(Reader footer, FileSplit split, Configuration shared)
      throws IOException {
    TypeDescription schema = footer.getSchema();
    List<String> names = schema.getFieldNames();
    // Hive before 2.0 kept no names in the file.
    boolean nameless = names.stream().allMatch(name -> name.matches("_col\\d+"));
    boolean byPosition =
        nameless || forcedByPosition || OrcConf.FORCE_POSITIONAL_EVOLUTION.getBoolean(shared);
    StoredColumns columns =
        new StoredColumns(
            request.columns(),
            byPosition ? request.matchByPosition(names.size()) : request.matchByName(names),
            position -> sparkField(schema, position));
    JobConf conf = new JobConf(shared);
    OrcConf.FORCE_POSITIONAL_EVOLUTION.setBoolean(conf, false);
    OrcConf.IS_SCHEMA_EVOLUTION_CASE_SENSITIVE.setBoolean(conf, true);
    TypeDescription readSchema = schema;
    int[] positions = columns.filePositions();
    if (nameless) {
      OrcConf.INCLUDE_COLUMNS.setString(conf, StringUtils.join(positions, ','));
    } else {
      columns.retype(
          (stored, wanted) -> ColumnTypes.narrowed(stored, wanted, (leaf, ignored) -> leaf));
      readSchema = OrcTypes.describe(columns.schema());
      Arrays.setAll(positions, column -> column);
    }
    OrcConf.MAPRED_INPUT_SCHEMA.setString(conf, readSchema.toString());
    // ORC gives the writer's wall clock as an instant in this JVM's zone.
    StoredTime time = StoredTime.writtenIn(ZoneId.systemDefault(), sessionZone);
    if (pushFilters && !byPosition) {
      push(request.filtersOn(columns.unconverted(time)), ColumnTypes.plain(columns.schema()), conf);
    }
    if (!FlatOrcReader.covers(columns.schema())) {
      return columns.convert(sparkReader(split, conf, readSchema, columns, positions), time);
    }
    // The record reader takes the open file over from the footer's.
    Reader.Options options =
        OrcInputFormat.buildOptions(conf, footer, split.getStart(), split.getLength())
            .allowSARGToFilter(false);
    return columns.convert(
        new FlatOrcReader(footer.rows(options), readSchema, columns.schema(), positions, batchRows),
        time);
  }

  private BatchReader sparkReader(
      FileSplit split,
      JobConf conf,
      TypeDescription readSchema,
      StoredColumns columns,
      int[] positions)
      throws IOException {
    int[] noPartitions = new int[positions.length];
    Arrays.fill(noPartitions, -1);
    StructField[] fields = ColumnTypes.plain(columns.schema()).fields();
    OrcColumnarBatchReader reader = OrcBatchReaders.create(batchRows);
    return VectorizedReader.open(
        reader,
        conf,
        context -> {
          reader.initialize(split, context);
          reader.initBatch(readSchema, fields, positions, noPartitions, InternalRow.empty());
        });
  }

  private static StructField sparkField(TypeDescription schema, int position) {
    return ColumnTypes.field(
        schema.getFieldNames().get(position),
        OrcTypes.sparkType(schema.getChildren().get(position)));
  }

  private static void push(List<Filter> filters, StructType stored, JobConf conf) {
    if (!filters.isEmpty()) {
      Scala.optional(OrcFilters.createFilter(stored, Scala.seq(filters)))
          .ifPresent(search -> OrcInputFormat.setSearchArgument(conf, search, stored.fieldNames()));
    }
  }
}
