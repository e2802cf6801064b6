package dev.skep.delta;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.skep.error.TableErrors;
import dev.skep.files.DataFile;
import dev.skep.partition.PartitionSpec;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutClaim;
import dev.skep.rule.SkepCommand;
import dev.skep.statement.bucket.BucketAudit;
import dev.skep.statement.bucket.BucketStatements;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.delta.DeltaOperations;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.RemoveFile;

/** CHECK BUCKETS and REPAIR BUCKETS on a Delta table. Each is one commit at most. */
public final class DeltaBucketStatements {
  private final DeltaTable table;
  private final SparkSession session;

  DeltaBucketStatements(DeltaTable table) {
    this.table = table;
    this.session = table.session();
  }

  public LogicalPlan check(PartitionSpec spec) {
    return SkepCommand.returning(
        "CheckDeltaBuckets",
        BucketAudit.COLUMNS,
        () ->
            table.transact(
                (transaction, files) -> {
                  Map<String, List<AddFile>> partitions = table.matching(transaction, files, spec);
                  Map<String, BucketAudit> audits = audit(partitions, files);
                  DeltaTable.commit(
                      transaction,
                      newTags(transaction, files, audits.values()),
                      DeltaOperations.ManualUpdate$.MODULE$);
                  return BucketAudit.report(session, new ArrayList<>(audits.values()));
                }));
  }

  public LogicalPlan repair(PartitionSpec spec) {
    return SkepCommand.returning(
        "RepairDeltaBuckets",
        BucketStatements.REPAIRED,
        () ->
            table.transact(
                (transaction, files) -> {
                  Map<String, List<AddFile>> partitions = table.matching(transaction, files, spec);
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
                  DeltaTable.commit(transaction, actions, DeltaOperations.ManualUpdate$.MODULE$);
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
