package dev.skep.statement.table;

import dev.skep.metastore.HiveTable;
import dev.skep.rule.SkepCommand;
import dev.skep.spark.Scala;
import dev.skep.statement.TargetTable;
import java.util.Locale;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.AlterTableRenameCommand;

/** ALTER TABLE ... RENAME TO database.name, which in Hive may move a table to another database. */
public final class TableRename {
  private TableRename() {}

  public static LogicalPlan command(TargetTable target, String database, String name) {
    TableIdentifier old = target.described().identifier();
    if (database.equalsIgnoreCase(target.described().database())) {
      return new AlterTableRenameCommand(
          old, new TableIdentifier(name, Scala.some(database)), false);
    }
    return SkepCommand.of(
        "MoveHiveTable",
        () -> {
          HiveTable table = target.loadForChange();
          Table moved = table.raw().deepCopy();
          moved.setDbName(database.toLowerCase(Locale.ROOT));
          moved.setTableName(name.toLowerCase(Locale.ROOT));
          target.session().catalog().uncacheTable(old.quotedString());
          // The metastore moves a managed table's folder, and moves it back if it fails.
          target
              .metastore()
              .update(client -> client.alter_table(table.database(), table.name(), moved));
          target.session().sessionState().catalog().refreshTable(old);
        });
  }
}
