package dev.skep.delta;

import static java.util.Collections.emptyMap;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.skep.partition.PartitionSelector;
import dev.skep.partition.PartitionSpec;
import dev.skep.spark.Scala;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.DeltaOperations;
import org.apache.spark.sql.delta.DeltaTableIdentifier;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.RemoveFile;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.delta.commands.AlterTableSetPropertiesDeltaCommand;
import org.apache.spark.sql.delta.files.TahoeFileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation$;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.functions;
import scala.Option;

/** A Delta table, changed only through Delta's own transactions. */
final class DeltaTable {
  private final SparkSession session;
  private final DeltaLog log;
  private final Option<CatalogTable> described;

  DeltaTable(SparkSession session, DeltaLog log, Option<CatalogTable> described) {
    this.session = session;
    this.log = log;
    this.described = described;
  }

  static Optional<DeltaTable> find(
      SparkSession session, List<String> name, Optional<CatalogTable> table) {
    if (table.isPresent()) {
      return table
          .filter(found -> found.provider().exists("delta"::equalsIgnoreCase))
          .map(
              found ->
                  new DeltaTable(session, DeltaLog.forTable(session, found), Scala.some(found)));
    }
    boolean byPath =
        name.size() == 2
            && DeltaTableIdentifier.isDeltaPath(
                session, new TableIdentifier(name.get(1), Scala.some(name.get(0))));
    return byPath
        ? Optional.of(DeltaLog.forTable(session, name.get(1)))
            .filter(DeltaLog::tableExists)
            .map(log -> new DeltaTable(session, log, Scala.none()))
        : Optional.empty();
  }

  static Optional<DeltaTableV2> writtenBy(V2WriteCommand write) {
    return Optional.of(write.table())
        .filter(DataSourceV2Relation.class::isInstance)
        .map(relation -> ((DataSourceV2Relation) relation).table())
        .filter(DeltaTableV2.class::isInstance)
        .map(DeltaTableV2.class::cast);
  }

  static Optional<Map<String, String>> propertiesOf(LogicalRelation relation) {
    return Optional.of(relation.relation())
        .filter(HadoopFsRelation.class::isInstance)
        .map(files -> ((HadoopFsRelation) files).location())
        .filter(TahoeFileIndex.class::isInstance)
        .map(index -> Scala.javaMap(((TahoeFileIndex) index).metadata().configuration()));
  }

  SparkSession session() {
    return session;
  }

  DeltaLog log() {
    return log;
  }

  Option<CatalogTable> described() {
    return described;
  }

  String name() {
    return described.isDefined()
        ? described.get().qualifiedName()
        : "delta.`" + log.dataPath() + "`";
  }

  /** Runs the work in a transaction, which it may commit, and then refreshes Spark's cache. */
  <T> T transact(BiFunction<OptimisticTransaction, DeltaFiles, T> work) {
    T result =
        log.withNewTransaction(
            described,
            Scala.none(),
            transaction ->
                work.apply(transaction, new DeltaFiles(session, log, transaction.metadata())));
    if (!session.sharedState().cacheManager().isEmpty()) {
      session
          .sharedState()
          .cacheManager()
          .recacheByPlan(
              session,
              LogicalRelation$.MODULE$.apply(
                  log.createRelation(Scala.seqOf(), Scala.none(), described, false), false));
    }
    return result;
  }

  void setProperties(Map<String, String> properties) {
    DeltaTableV2 table =
        new DeltaTableV2(
            session, log.dataPath(), described, Scala.none(), Scala.none(), Scala.map(emptyMap()));
    new AlterTableSetPropertiesDeltaCommand(table, Scala.map(properties)).run(session);
  }

  /**
   * The partitions in a snapshot that a clause matches, by name, with their files. Reads only the
   * log.
   */
  SortedMap<String, List<AddFile>> matching(
      OptimisticTransaction transaction, DeltaFiles files, PartitionSpec spec) {
    PartitionSelector selector = spec.selector(name(), files.values());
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

  /** Commits the actions unless there are none, and says whether it did. */
  static boolean commit(
      OptimisticTransaction transaction,
      List<Action> actions,
      DeltaOperations.Operation operation) {
    if (actions.stream()
        .anyMatch(action -> action instanceof RemoveFile && ((RemoveFile) action).dataChange())) {
      DeltaLog.assertRemovable(transaction.snapshot());
    }
    return !actions.isEmpty() && transaction.commit(Scala.seq(actions), operation) >= 0;
  }
}
