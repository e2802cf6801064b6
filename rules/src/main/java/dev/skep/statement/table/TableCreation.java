package dev.skep.statement.table;

import dev.skep.error.SkepException;
import dev.skep.metastore.LayoutKeeper;
import dev.skep.metastore.Metastore;
import dev.skep.metastore.SparkProperties;
import dev.skep.rule.SkepCommand;
import dev.skep.rule.TableNames;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import dev.skep.statement.TargetTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.jspecify.annotations.Nullable;

/** What a CREATE TABLE says that Spark's catalog model has no place for. */
public final class TableCreation {
  private final SparkSession session;
  private final List<Consumer<Table>> edits = new ArrayList<>();
  private final TableConstraints constraints = new TableConstraints();

  private @Nullable TableIdentifier hidden;

  public TableCreation(SparkSession session) {
    this.session = session;
  }

  public void edit(Consumer<Table> edit) {
    edits.add(edit);
  }

  public TableConstraints constraints() {
    return constraints;
  }

  public void temporary() {
    edit(table -> TemporaryTable.mark(session, table));
  }

  /**
   * The name under which Spark should create a temporary table. One that will hide a table gets its
   * own name only once it is filled, since its query may read the other.
   */
  public List<String> temporaryName(List<String> name) {
    if (!TemporaryTable.wouldHide(session, name)) {
      return name;
    }
    hidden = TableNames.inSessionCatalog(session, name).get();
    return Arrays.asList(
        hidden.database().get(), "skep_" + UUID.randomUUID().toString().replace("-", ""));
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
    TableIdentifier identifier = TableNames.inSessionCatalog(session, name).get();
    boolean created;
    try {
      created =
          LayoutKeeper.whileCreating(
              session, identifier, complete, () -> Plans.run(session, create));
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
    if (hidden != null) {
      TemporaryTable.hide(session, identifier, hidden);
    }
  }
}
