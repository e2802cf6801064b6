package dev.skep.statement.table;

import dev.skep.error.SkepException;
import dev.skep.error.TableErrors;
import dev.skep.files.FileOperations;
import dev.skep.metastore.LayoutKeeper;
import dev.skep.metastore.Metastore;
import dev.skep.metastore.SparkProperties;
import dev.skep.rule.SkepCommand;
import dev.skep.rule.TableNames;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import dev.skep.spark.SharedConfiguration;
import dev.skep.statement.TargetTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;

/** What a CREATE TABLE says that Spark's catalog model has no place for. */
public final class TableCreation {
  private static final String TEMPORARY_FOLDER = ".skep-temporary";

  private final SparkSession session;
  private final List<Consumer<Table>> edits = new ArrayList<>();
  private final TableConstraints constraints = new TableConstraints();

  public TableCreation(SparkSession session) {
    this.session = session;
  }

  public void edit(Consumer<Table> edit) {
    edits.add(edit);
  }

  public TableConstraints constraints() {
    return constraints;
  }

  /** Hive's client then keeps the table in memory, and the metastore never hears of it. */
  public void temporary() {
    edit(
        table -> {
          if (table.getPartitionKeysSize() > 0) {
            throw TableErrors.partitionedTemporaryTable();
          }
          table.setTemporary(true);
          if (!TableType.EXTERNAL_TABLE.name().equals(table.getTableType())) {
            Path folder =
                new Path(
                    new Path(session.sessionState().conf().warehousePath(), TEMPORARY_FOLDER),
                    UUID.randomUUID().toString());
            FileOperations files = FileOperations.of(folder, SharedConfiguration.onDriver(session));
            files.mkdirs(folder);
            Failable.run(() -> files.fileSystem().deleteOnExit(folder));
            table.getSd().setLocation(files.fileSystem().makeQualified(folder).toString());
          }
        });
  }

  /** Spark's own plan for the statement, wrapped if there is anything to add to it. */
  public LogicalPlan around(List<String> name, LogicalPlan create) {
    if (create instanceof CreateTableLikeCommand) {
      TableIdentifier source = ((CreateTableLikeCommand) create).sourceTable();
      TableNames.hiveTable(session, Scala.list(source.nameParts()))
          .ifPresent(
              model ->
                  edit(table -> TableEdits.copyLayout(new Metastore(session).table(model), table)));
    }
    if (edits.isEmpty() && constraints.isEmpty()) {
      return create;
    }
    return SkepCommand.of("CreateHiveTable", () -> run(name, create));
  }

  private void run(List<String> name, LogicalPlan create) {

    Consumer<Table> complete =
        table -> {
          edits.forEach(edit -> edit.accept(table));
          constraints.addRules(table);
          SparkProperties.updateBuckets(table, SparkProperties.schemaOf(table));
        };
    boolean created;
    try {
      created =
          LayoutKeeper.whileCreating(
              session,
              TableNames.inSessionCatalog(session, name).get(),
              complete,
              () -> Plans.run(session, create));
    } catch (Exception failure) {
      // Hive's classes wrap whatever is thrown inside their client.
      throw Optional.ofNullable(ExceptionUtils.throwableOfType(failure, SkepException.class))
          .orElseGet(() -> ExceptionUtils.rethrow(failure));
    }
    if (created && constraints.hasKeys()) {
      CatalogTable table = TableNames.table(session, name).get();
      try {
        constraints.addKeys(new TargetTable(session, table));
      } catch (RuntimeException failure) {
        new Metastore(session)
            .update(
                client ->
                    client.dropTable(table.database(), table.identifier().table(), false, true));
        throw failure;
      }
    }
  }
}
