package dev.skep.delta;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.skep.error.PartitionErrors;
import dev.skep.error.TableErrors;
import dev.skep.files.DataFile;
import dev.skep.partition.PartitionSelector;
import dev.skep.partition.PartitionSpec;
import dev.skep.partition.PartitionValues;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutClaim;
import dev.skep.rule.SkepCommand;
import dev.skep.spark.Scala;
import dev.skep.statement.bucket.BucketAudit;
import dev.skep.statement.bucket.BucketStatements;
import dev.skep.statement.load.LoadSource;
import dev.skep.statement.partition.PartitionDrop;
import dev.skep.write.TableDestination;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.DeltaOperations;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.RemoveFile;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** HiveQL's partition and bucket statements on a Delta table. Each is one commit at most. */
public final class DeltaStatements {
  private final DeltaTable table;
  private final SparkSession session;

  DeltaStatements(DeltaTable table) {
    this.table = table;
    this.session = table.session();
  }

  /**
   * The partitions in a snapshot that a clause matches, by name, with their files. Reads only the
   * log.
   */
  private SortedMap<String, List<AddFile>> matching(
      OptimisticTransaction transaction, DeltaFiles files, PartitionSpec spec) {
    PartitionSelector selector = spec.selector(table.name(), files.values());
    Dataset<Row> partitions =
        transaction
            .snapshot()
            .allFiles()
            .groupBy(functions.map_entries(functions.col("partitionValues")).as("entries"))
            .count();
    Set<scala.collection.immutable.Map<String, String>> wanted = new HashSet<>();
    for (Row row :
        partitions.select(functions.map_from_entries(functions.col("entries"))).collectAsList()) {
      Map<String, String> stored = row.getJavaMap(0);
      if (selector.selects(files.partitionOf(Scala.map(stored)))) {
        wanted.add(Scala.map(stored));
      }
    }
    // This also makes the commit fail if another writer changes these partitions first.
    return Scala.list(
            transaction.filterFiles(
                Scala.seq(wanted).<scala.collection.immutable.Map<String, String>>toSet()))
        .stream()
        .collect(
            groupingBy(
                file -> files.nameOf(files.partitionOf(file.partitionValues())),
                TreeMap::new,
                toList()));
  }

  public LogicalPlan showPartitions(PartitionSpec spec) {
    return SkepCommand.returning(
        "ShowDeltaPartitions",
        new StructType().add("partition", DataTypes.StringType, false),
        () ->
            table.transact(
                (transaction, files) -> {
                  if (files.values().columns().isEmpty()) {
                    throw PartitionErrors.notPartitioned(table.name());
                  }
                  return matching(transaction, files, spec).keySet().stream()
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
                spec -> new ArrayList<>(matching(transaction, files, spec).entrySet())));
  }

  public LogicalPlan truncate(PartitionSpec spec) {
    return removal(
        "TruncateDeltaTable",
        "Empties",
        (transaction, files) -> matching(transaction, files, spec).entrySet());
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
                  return commit(transaction, removals, new DeltaOperations.Truncate());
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

  private static boolean commit(
      OptimisticTransaction transaction,
      List<Action> actions,
      DeltaOperations.Operation operation) {
    if (actions.stream()
        .anyMatch(action -> action instanceof RemoveFile && ((RemoveFile) action).dataChange())) {
      DeltaLog.assertRemovable(transaction.snapshot());
    }
    return !actions.isEmpty() && transaction.commit(Scala.seq(actions), operation) >= 0;
  }

  /** A file's place in the log cannot change its partition, so the rows are written again. */
  public LogicalPlan renamePartition(PartitionSpec from, PartitionSpec to) {
    return SkepCommand.of(
        "RenameDeltaPartition",
        () ->
            table.transact(
                (transaction, files) -> {
                  PartitionValues values = files.values();
                  List<String> unused = from.allValues(table.name(), values);
                  List<String> renamed = to.allValues(table.name(), values);
                  List<AddFile> old =
                      matching(transaction, files, from).values().stream()
                          .flatMap(List::stream)
                          .collect(toList());
                  if (old.isEmpty()) {
                    throw PartitionErrors.notFound(table.name(), from.toString());
                  }
                  if (!matching(transaction, files, to).isEmpty()) {
                    throw PartitionErrors.alreadyExists(table.name(), files.nameOf(renamed));
                  }
                  return commit(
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

  public LogicalPlan checkBuckets(PartitionSpec spec) {
    return SkepCommand.returning(
        "CheckDeltaBuckets",
        BucketAudit.COLUMNS,
        () ->
            table.transact(
                (transaction, files) -> {
                  Map<String, List<AddFile>> partitions = matching(transaction, files, spec);
                  Map<String, BucketAudit> audits = audit(partitions, files);
                  commit(
                      transaction,
                      newTags(transaction, files, audits.values()),
                      DeltaOperations.ManualUpdate$.MODULE$);
                  return BucketAudit.report(session, new ArrayList<>(audits.values()));
                }));
  }

  public LogicalPlan repairBuckets(PartitionSpec spec) {
    return SkepCommand.returning(
        "RepairDeltaBuckets",
        BucketStatements.REPAIRED,
        () ->
            table.transact(
                (transaction, files) -> {
                  Map<String, List<AddFile>> partitions = matching(transaction, files, spec);
                  Map<String, BucketAudit> sound = audit(partitions, files);
                  Map<String, BucketAudit> faulty = new TreeMap<>(sound);
                  // Rewriting also folds in deletion vectors, which keep a scan from using buckets.
                  faulty
                      .entrySet()
                      .removeIf(
                          entry ->
                              !entry.getValue().needsRepair()
                                  && requireNonNull(partitions.get(entry.getKey())).stream()
                                      .allMatch(file -> file.deletionVector() == null));
                  sound.keySet().removeAll(faulty.keySet());
                  List<Action> actions = newTags(transaction, files, sound.values());
                  List<AddFile> old =
                      faulty.keySet().stream()
                          .flatMap(name -> requireNonNull(partitions.get(name)).stream())
                          .collect(toList());
                  if (!old.isEmpty()) {
                    new DeltaWrites(table)
                        .rewrite(transaction, files, old, rows -> rows)
                        .forEach(action -> actions.add(withoutDataChange(action)));
                  }
                  commit(transaction, actions, DeltaOperations.ManualUpdate$.MODULE$);
                  return faulty.entrySet().stream()
                      .map(entry -> BucketStatements.repaired(entry.getKey(), entry.getValue()))
                      .collect(toList());
                }));
  }

  private Map<String, BucketAudit> audit(Map<String, List<AddFile>> partitions, DeltaFiles files) {
    LayoutClaim claim = files.claim().orElseThrow(() -> TableErrors.notBucketed(table.name()));
    Map<DataFile, FileFacts> facts =
        files.survey(session, partitions.values().stream().flatMap(List::stream).collect(toList()));
    Map<String, BucketAudit> audits = new TreeMap<>();
    // No reader goes by a Delta file's name, so a file is whichever bucket its rows make it.
    partitions.forEach(
        (name, added) ->
            audits.put(
                name,
                new BucketAudit(
                    name,
                    claim,
                    added.stream().map(files::dataFile).collect(toMap(file -> file, facts::get)),
                    file -> requireNonNull(facts.get(file)).bucket(claim.layout().count()))));
    return audits;
  }

  /** Adds again, with their statistics, the audited files that have earned a tag. */
  private static List<Action> newTags(
      OptimisticTransaction transaction, DeltaFiles files, Collection<BucketAudit> audits) {
    Map<DataFile, FileFacts> facts = new HashMap<>();
    audits.forEach(audit -> facts.putAll(audit.facts()));
    List<Action> actions = new ArrayList<>();
    for (AddFile file : transaction.snapshot().allFiles().collectAsList()) {
      FileFacts known = facts.get(files.dataFile(file));
      if (known != null
          && !files.proven(file).isPresent()
          && files.proven(files.tagged(file, known)).isPresent()) {
        actions.add(withoutDataChange(files.tagged(file, known)));
      }
    }
    return actions;
  }

  /** So that streams and the change feed do not take moved rows for new ones. */
  private static Action withoutDataChange(Action action) {
    if (action instanceof AddFile) {
      AddFile file = (AddFile) action;
      return new AddFile(
          file.path(),
          file.partitionValues(),
          file.size(),
          file.modificationTime(),
          false,
          file.stats(),
          file.tags(),
          file.deletionVector(),
          file.baseRowId(),
          file.defaultRowCommitVersion(),
          file.clusteringProvider());
    }
    RemoveFile file = (RemoveFile) action;
    return new RemoveFile(
        file.path(),
        file.deletionTimestamp(),
        false,
        file.extendedFileMetadata(),
        file.partitionValues(),
        file.size(),
        file.tags(),
        file.deletionVector(),
        file.baseRowId(),
        file.defaultRowCommitVersion(),
        file.stats());
  }
}
