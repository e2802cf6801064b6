package dev.skep.statement.bucket;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.skep.commit.Disposal;
import dev.skep.commit.FolderFiles;
import dev.skep.error.TableErrors;
import dev.skep.files.DataFile;
import dev.skep.format.value.StoredTime;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.PartitionSpec;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutClaim;
import dev.skep.proof.LayoutProof;
import dev.skep.proof.Surveys;
import dev.skep.rule.SkepCommand;
import dev.skep.statement.TargetTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** CHECK BUCKETS and REPAIR BUCKETS on a Hive table. */
public final class BucketStatements {
  /** What REPAIR BUCKETS returns: a row for each partition that it rewrote. */
  public static final StructType REPAIRED =
      new StructType()
          .add("partition", DataTypes.StringType)
          .add("files_before", DataTypes.IntegerType)
          .add("rows", DataTypes.LongType);

  private final TargetTable target;
  private final SparkSession session;
  private final PartitionSpec spec;

  public BucketStatements(TargetTable target, PartitionSpec spec) {
    this.target = target;
    this.session = target.session();
    this.spec = spec;
  }

  public LogicalPlan check() {
    return SkepCommand.returning(
        "CheckBuckets",
        BucketAudit.COLUMNS,
        () -> {
          List<FolderFiles> listed = target.list(target.loadForChange(), spec);
          Map<FolderFiles, BucketAudit> audits = audit(listed);
          Iterator<Row> report =
              BucketAudit.report(session, new ArrayList<>(audits.values())).iterator();
          storeProofs(audits);
          return listed.stream()
              .map(
                  folder ->
                      audits.containsKey(folder)
                          ? report.next()
                          : BucketAudit.unbucketed(folder.folder().name(), folder.files().size()))
              .collect(toList());
        });
  }

  public LogicalPlan repair() {
    return SkepCommand.returning(
        "RepairBuckets",
        REPAIRED,
        () -> {
          HiveTable table = target.loadForChange();
          Map<FolderFiles, BucketAudit> sound = audit(target.list(table, spec));
          Map<FolderFiles, BucketAudit> faulty = new LinkedHashMap<>(sound);
          faulty.values().removeIf(audit -> !audit.needsRepair());
          sound.keySet().removeAll(faulty.keySet());
          Concatenate.rewrite(session, table, new ArrayList<>(faulty.keySet()), emptyList());
          storeProofs(sound);
          return faulty.entrySet().stream()
              .map(entry -> repaired(entry.getKey().folder().name(), entry.getValue()))
              .collect(toList());
        });
  }

  public static Row repaired(String partition, BucketAudit before) {
    return RowFactory.create(
        partition,
        before.facts().size(),
        before.facts().values().stream().mapToLong(FileFacts::rows).sum());
  }

  private Map<FolderFiles, BucketAudit> audit(List<FolderFiles> listed) {
    HiveTable table = target.load();
    if (!table.folder().isBucketed()
        && listed.stream().map(FolderFiles::folder).noneMatch(Folder::isBucketed)) {
      throw TableErrors.notBucketed(table.qualifiedName());
    }
    Map<FolderFiles, LayoutClaim> claims = new LinkedHashMap<>();
    Map<DataFile, LayoutClaim> byFile = new HashMap<>();
    for (FolderFiles files : listed) {
      Folder folder = files.folder();
      if (folder.isBucketed()) {
        LayoutClaim claim =
            LayoutClaim.required(folder, folder.storage(), StoredTime.sessionZone(session));
        claims.put(files, claim);
        files.files().forEach(file -> byFile.put(file, claim));
      }
    }
    Map<DataFile, FileFacts> facts = Surveys.survey(session, byFile);
    Map<FolderFiles, BucketAudit> audits = new LinkedHashMap<>();
    claims.forEach(
        (files, claim) ->
            audits.put(
                files,
                new BucketAudit(
                    files.folder().name(),
                    claim,
                    files.files().stream().collect(toMap(file -> file, facts::get)),
                    DataFile::namedBucket)));
    return audits;
  }

  /** A proof names its files, so one that a writer has outdated meanwhile simply does not count. */
  private void storeProofs(Map<FolderFiles, BucketAudit> audits) {
    Map<List<String>, String> proofs = new HashMap<>();
    audits.forEach(
        (files, audit) -> {
          Map<String, String> recorded = new HashMap<>();
          LayoutProof.record(recorded, audit.claim(), files.folder().location(), audit.facts());
          String proof = recorded.get(LayoutProof.PARAMETER);
          if (proof != null
              && !proof.equals(files.folder().parameters().get(LayoutProof.PARAMETER))) {
            proofs.put(files.folder().values(), proof);
          }
        });
    if (proofs.isEmpty()) {
      return;
    }
    target.commit(
        Disposal.TRASH,
        (table, commit) -> {
          if (!table.isPartitioned()) {
            commit
                .changes()
                .alter(table)
                .putToParameters(LayoutProof.PARAMETER, proofs.get(emptyList()));
            return;
          }
          for (Partition partition :
              target.metastore().partitionsByValues(table, proofs.keySet()).values()) {
            commit
                .changes()
                .alter(table, partition)
                .putToParameters(LayoutProof.PARAMETER, proofs.get(partition.getValues()));
          }
        });
  }
}
