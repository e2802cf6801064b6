package dev.skep.statement.table;

import dev.skep.error.TableErrors;
import dev.skep.files.FileOperations;
import dev.skep.metastore.Metastore;
import dev.skep.rule.HiddenTables;
import dev.skep.rule.TableNames;
import dev.skep.spark.SharedConfiguration;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;

/** A table that Hive's client keeps in memory. The metastore never hears of it. */
final class TemporaryTable {
  private static final String FOLDER = ".skep-temporary";

  private TemporaryTable() {}

  static void mark(SparkSession session, Table table) {
    if (table.getPartitionKeysSize() > 0) {
      throw TableErrors.partitionedTemporaryTable();
    }
    table.setTemporary(true);
    if (!TableType.EXTERNAL_TABLE.name().equals(table.getTableType())) {
      Path folder =
          new Path(
              new Path(session.sessionState().conf().warehousePath(), FOLDER),
              UUID.randomUUID().toString());
      FileOperations files = FileOperations.of(folder, SharedConfiguration.onDriver(session));
      files.mkdirs(folder);
      Failable.run(() -> files.fileSystem().deleteOnExit(folder));
      table.getSd().setLocation(files.fileSystem().makeQualified(folder).toString());
    }
  }

  /** Whether a temporary table of this name would hide a lasting table or view. */
  static boolean wouldHide(SparkSession session, List<String> name) {
    return TableNames.table(session, name)
        .map(table -> new Metastore(session).rawTable(table.database(), table.identifier().table()))
        .filter(table -> !table.isTemporary())
        .isPresent();
  }

  /** Gives a temporary table the name of a lasting one in its database. */
  static void hide(SparkSession session, TableIdentifier temporary, TableIdentifier lasting) {
    Metastore metastore = new Metastore(session);
    String database = temporary.database().get();
    Table renamed = metastore.rawTable(database, temporary.table()).deepCopy();
    renamed.setTableName(lasting.table());
    renamed.putToParameters(HiddenTables.OWNER, session.sessionUUID());
    metastore.update(client -> client.alter_table(database, temporary.table(), renamed));
    session.sessionState().catalog().refreshTable(lasting);
  }
}
