package dev.skep.delta;

import static java.util.stream.Collectors.toList;

import dev.skep.error.PartitionErrors;
import dev.skep.partition.PartitionSpec;
import dev.skep.partition.PartitionValues;
import dev.skep.rule.SkepCommand;
import dev.skep.statement.load.LoadSource;
import dev.skep.statement.partition.PartitionDrop;
import dev.skep.statement.partition.ShowPartitions;
import dev.skep.write.TableDestination;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.delta.DeltaOperations;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.types.StructField;

/** HiveQL's partition statements on a Delta table. Each is one commit at most. */
public final class DeltaStatements {
  private final DeltaTable table;
  private final SparkSession session;

  DeltaStatements(DeltaTable table) {
    this.table = table;
    this.session = table.session();
  }

  public DeltaBucketStatements buckets() {
    return new DeltaBucketStatements(table);
  }

  public LogicalPlan showPartitions(PartitionSpec spec) {
    return SkepCommand.returning(
        "ShowDeltaPartitions",
        ShowPartitions.COLUMNS,
        () ->
            table.transact(
                (transaction, files) -> {
                  if (files.values().columns().isEmpty()) {
                    throw PartitionErrors.notPartitioned(table.name());
                  }
                  return table.matching(transaction, files, spec).keySet().stream()
                      .map(RowFactory::create)
                      .collect(toList());
                }));
  }

  public LogicalPlan dropPartitions(PartitionDrop drop) {
    return removal(
        "DropDeltaPartitions",
        "Drops",
        (transaction, files) ->
            drop.matches(
                session,
                table.name(),
                spec -> new ArrayList<>(table.matching(transaction, files, spec).entrySet())));
  }

  public LogicalPlan truncate(PartitionSpec spec) {
    return removal(
        "TruncateDeltaTable",
        "Empties",
        (transaction, files) -> table.matching(transaction, files, spec).entrySet());
  }

  private LogicalPlan removal(
      String name,
      String verb,
      BiFunction<OptimisticTransaction, DeltaFiles, Set<Map.Entry<String, List<AddFile>>>> find) {
    return SkepCommand.of(
        name,
        () ->
            table.transact(
                (transaction, files) -> {
                  List<Action> removals =
                      find.apply(transaction, files).stream()
                          .flatMap(partition -> partition.getValue().stream())
                          .map(AddFile::remove)
                          .collect(toList());
                  return DeltaTable.commit(transaction, removals, new DeltaOperations.Truncate());
                }),
        () ->
            table.transact(find).stream()
                .map(
                    partition ->
                        verb
                            + " "
                            + table.name()
                            + (partition.getKey().isEmpty()
                                ? ""
                                : " partition " + partition.getKey()))
                .collect(toList()));
  }

  /** A file's place in the log cannot change its partition, so the rows are written again. */
  public LogicalPlan renamePartition(PartitionSpec from, PartitionSpec to) {
    return SkepCommand.of(
        "RenameDeltaPartition",
        () ->
            table.transact(
                (transaction, files) -> {
                  PartitionValues values = files.values();
                  from.checkNamesOne(table.name(), values);
                  List<String> renamed = to.allValues(table.name(), values);
                  List<AddFile> old =
                      table.matching(transaction, files, from).values().stream()
                          .flatMap(List::stream)
                          .collect(toList());
                  if (old.isEmpty()) {
                    throw PartitionErrors.notFound(table.name(), from.toString());
                  }
                  if (!table.matching(transaction, files, to).isEmpty()) {
                    throw PartitionErrors.alreadyExists(table.name(), files.nameOf(renamed));
                  }
                  return DeltaTable.commit(
                      transaction,
                      new DeltaWrites(table)
                          .rewrite(
                              transaction, files, old, rows -> withValues(rows, values, renamed)),
                      DeltaOperations.ManualUpdate$.MODULE$);
                }));
  }

  static Dataset<Row> withValues(Dataset<Row> rows, PartitionValues values, List<String> leading) {
    Dataset<Row> changed = rows;
    for (int i = 0; i < leading.size(); i++) {
      StructField column = values.columns().fields()[i];
      changed =
          changed.withColumn(
              column.name(),
              new Column(new Literal(values.parse(i, leading.get(i)), column.dataType())));
    }
    return changed;
  }

  public LogicalPlan load(LoadSource source, PartitionSpec spec, TableDestination.Mode mode) {
    return SkepCommand.of("LoadDeltaData", () -> new DeltaLoad(table, source, spec, mode).run());
  }
}
