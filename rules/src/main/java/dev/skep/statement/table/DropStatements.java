package dev.skep.statement.table;

import dev.skep.metastore.SupportedTables;
import dev.skep.rule.SkepCommand;
import dev.skep.rule.TableNames;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import dev.skep.statement.TargetTable;
import dev.skep.write.ProtectedFolders;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.plans.logical.DropFunction;
import org.apache.spark.sql.catalyst.plans.logical.DropTable;
import org.apache.spark.sql.catalyst.plans.logical.DropView;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.DropFunctionCommand;

/** Spark's DROP statements, with Hive's meaning. */
public final class DropStatements {
  private DropStatements() {}

  /** Any other plan comes back as it is. */
  public static LogicalPlan withHiveMeaning(SparkSession session, LogicalPlan plan) {
    if (plan instanceof DropTable) {
      return dropTable(session, (DropTable) plan);
    } else if (plan instanceof DropView) {
      return dropView(session, (DropView) plan);
    } else if (plan instanceof DropFunction && ignoresMissing(session)) {
      return new DropFunction(((DropFunction) plan).child(), true);
    } else if (plan instanceof DropFunctionCommand && ignoresMissing(session)) {
      DropFunctionCommand drop = (DropFunctionCommand) plan;
      return drop.copy(drop.identifier(), true, drop.isTemp());
    }
    return plan;
  }

  private static boolean ignoresMissing(SparkSession session) {
    return HiveSettings.DROP_IGNORES_MISSING.in(session);
  }

  private static LogicalPlan dropView(SparkSession session, DropView drop) {
    return drop.ifExists()
            && named(session, drop.child()).filter(found -> !isView(found)).isPresent()
        ? nothing()
        : drop.copy(drop.child(), drop.ifExists() || ignoresMissing(session));
  }

  private static LogicalPlan dropTable(SparkSession session, DropTable written) {
    DropTable drop =
        written.copy(
            written.child(), written.ifExists() || ignoresMissing(session), written.purge());
    Optional<CatalogTable> table = named(session, drop.child());
    if (written.ifExists() && table.filter(DropStatements::isView).isPresent()) {
      return nothing();
    }
    return table
        .filter(SupportedTables::isSupported)
        .filter(found -> found.tableType().equals(CatalogTableType.EXTERNAL()))
        .map(found -> new TargetTable(session, found))
        .filter(target -> target.load().ownsFiles())
        .<LogicalPlan>map(
            target -> SkepCommand.of("DropHiveTable", () -> dropWithFiles(target, drop)))
        .orElse(drop);
  }

  /** A metastore before Hive 4 removes the files of managed tables only. */
  private static void dropWithFiles(TargetTable target, DropTable drop) {
    ProtectedFolders.checkTable(target.session(), target.load());
    target.alter((table, changes) -> TableEdits.makeManaged(changes.alter(table)));
    boolean dropped = false;
    try {
      Plans.run(target.session(), drop);
      dropped = true;
    } finally {
      if (!dropped) {
        target.alter((table, changes) -> TableEdits.makeExternal(changes.alter(table)));
      }
    }
  }

  private static Optional<CatalogTable> named(SparkSession session, LogicalPlan name) {
    return name instanceof UnresolvedIdentifier
        ? TableNames.table(session, Scala.list(((UnresolvedIdentifier) name).nameParts()))
        : Optional.empty();
  }

  private static boolean isView(CatalogTable table) {
    return table.tableType().equals(CatalogTableType.VIEW());
  }

  /** Under IF EXISTS, Hive takes a view for a missing table, and a table for a missing view. */
  private static LogicalPlan nothing() {
    return SkepCommand.of("DropNothing", () -> {});
  }
}
