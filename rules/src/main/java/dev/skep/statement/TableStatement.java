package dev.skep.statement;

import dev.skep.delta.Delta;
import dev.skep.delta.DeltaStatements;
import dev.skep.metastore.SupportedTables;
import dev.skep.rule.SkepCommand;
import dev.skep.rule.TableNames;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** A parsed statement about one table, which becomes a command once the kind of table is known. */
public final class TableStatement {
  private final Function<TargetTable, LogicalPlan> onHive;
  private final @Nullable Function<DeltaStatements, LogicalPlan> onDelta;

  private TableStatement(
      Function<TargetTable, LogicalPlan> onHive,
      @Nullable Function<DeltaStatements, LogicalPlan> onDelta) {
    this.onHive = onHive;
    this.onDelta = onDelta;
  }

  public static TableStatement of(Function<TargetTable, LogicalPlan> onHive) {
    return new TableStatement(onHive, null);
  }

  /** A statement that returns no rows and has nothing to preview. */
  public static TableStatement running(String name, Consumer<TargetTable> work) {
    return of(target -> SkepCommand.of(name, () -> work.accept(target)));
  }

  public TableStatement orOnDelta(Function<DeltaStatements, LogicalPlan> command) {
    return new TableStatement(onHive, command);
  }

  /** Empty if the statement is Spark's to run, for this table. */
  public Optional<LogicalPlan> plan(SparkSession session, List<String> name) {
    Optional<CatalogTable> table = TableNames.table(session, name);
    if (table.filter(SupportedTables::isSupported).isPresent()) {
      return Optional.of(onHive.apply(new TargetTable(session, table.get())));
    }
    return onDelta == null
        ? Optional.empty()
        : Delta.statementsFor(session, name, table).map(onDelta);
  }
}
