package dev.skep.delta;

import dev.skep.files.DataFile;
import dev.skep.format.Storage;
import dev.skep.format.parquet.ParquetFormat;
import dev.skep.format.serde.Serde;
import dev.skep.format.text.TextFormat;
import dev.skep.format.value.ColumnTypes;
import dev.skep.insert.PartitionClause;
import dev.skep.partition.PartitionSpec;
import dev.skep.partition.PartitionValues;
import dev.skep.spark.Scala;
import dev.skep.spark.SharedConfiguration;
import dev.skep.statement.load.FormatCheck;
import dev.skep.statement.load.LoadSource;
import dev.skep.write.Publication;
import dev.skep.write.TableDestination;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaOptions;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.types.StructType;

/**
 * LOAD DATA on a Delta table: inserts the rows of Parquet files, or of text if {@code field.delim}
 * is set.
 */
final class DeltaLoad {
  private final DeltaTable table;
  private final SparkSession session;
  private final LoadSource source;
  private final PartitionSpec spec;
  private final TableDestination.Mode mode;

  DeltaLoad(DeltaTable table, LoadSource source, PartitionSpec spec, TableDestination.Mode mode) {
    this.table = table;
    this.session = table.session();
    this.source = source;
    this.spec = spec;
    this.mode = mode;
  }

  void run() {
    Metadata metadata = table.transact((transaction, files) -> transaction.metadata());
    DeltaFiles files = new DeltaFiles(session, table.log(), metadata);
    PartitionValues values = files.values();
    PartitionClause clause =
        new PartitionClause(session, table.name(), values.columns(), spec.asClause());
    StructType columns = ColumnTypes.concat(files.dataColumns(), clause.dynamicColumns());
    Map<String, String> properties = Scala.javaMap(metadata.configuration());
    Storage storage =
        source.storage(
            properties.containsKey("field.delim")
                ? new Storage(TextFormat.INPUT_FORMAT, "", Serde.LAZY_SIMPLE, properties, columns)
                : ParquetFormat.storageOfInstants(columns));
    List<DataFile> loaded = source.files(SharedConfiguration.onDriver(session));
    FormatCheck.check(session, table.name(), storage, loaded);
    try (Publication scratch = new Publication(session)) {
      Dataset<Row> rows =
          Dataset.ofRows(
              session,
              source.query(
                  session, loaded, storage, () -> scratch.stagingIn(table.log().dataPath())));
      Map<String, String> options =
          Collections.singletonMap(
              DeltaOptions.PARTITION_OVERWRITE_MODE_OPTION(),
              values.columns().isEmpty() ? "static" : "dynamic");
      new DeltaWrites(table)
          .insert(
              DeltaStatements.withValues(rows, values, clause.staticValues())
                  .queryExecution()
                  .analyzed(),
              mode == TableDestination.Mode.APPEND ? SaveMode.Append : SaveMode.Overwrite,
              options);
    }
  }
}
