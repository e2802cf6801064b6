package dev.skep.metastore;

import dev.skep.error.TableErrors;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.execution.command.DDLUtils;

/** Tells the tables that Skep reads and writes from those that it leaves to Spark. */
public final class SupportedTables {
  // Any other input format may pick its own files, as Hudi's and the symlink format do.
  private static final Set<String> INPUT_FORMATS =
      new HashSet<>(
          Arrays.asList(
              "org.apache.hadoop.mapred.TextInputFormat",
              "org.apache.hadoop.mapred.SequenceFileInputFormat",
              "org.apache.hadoop.hive.ql.io.RCFileInputFormat",
              "org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat",
              "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
              "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat"));

  private SupportedTables() {}

  public static boolean isSupported(CatalogTable table) {
    return DDLUtils.isHiveTable(table)
        && !table.tableType().equals(CatalogTableType.VIEW())
        && !table.properties().contains("storage_handler")
        && Scala.optional(table.storage().inputFormat())
            .filter(INPUT_FORMATS::contains)
            .isPresent();
  }

  /** Spark would read such a table as empty, or with its deleted rows. */
  public static void refuseTransactional(CatalogTable table) {
    if (Boolean.parseBoolean(Scala.javaMap(table.properties()).get("transactional"))) {
      throw TableErrors.transactionalTable(table.qualifiedName());
    }
  }

  public static boolean isSupported(Folder folder) {
    return INPUT_FORMATS.contains(folder.descriptor().getInputFormat());
  }
}
