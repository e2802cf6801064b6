package dev.skep.statement.bucket;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.skep.bucket.BucketFileName;
import dev.skep.bucket.BucketingVersion;
import dev.skep.commit.Disposal;
import dev.skep.commit.FolderFiles;
import dev.skep.error.TableErrors;
import dev.skep.error.WriteErrors;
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
import dev.skep.scan.ScanFile;
import dev.skep.statement.Target;
import dev.skep.write.FolderRewriter;
import dev.skep.write.FolderUpdate;
import dev.skep.write.Publication;
import dev.skep.write.TableUpdate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.commons.collections4.ListUtils;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** CHECK BUCKETS, REPAIR BUCKETS and CONCATENATE on a Hive table. */
public final class BucketStatements {
  /** What REPAIR BUCKETS returns: a row for each partition that it rewrote. */
  public static final StructType REPAIRED =
      new StructType()
          .add("partition", DataTypes.StringType)
          .add("files_before", DataTypes.IntegerType)
          .add("rows", DataTypes.LongType);

  private final Target target;
  private final SparkSession session;
  private final PartitionSpec spec;

  public BucketStatements(Target target, PartitionSpec spec) {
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
          rewrite(table, new ArrayList<>(faulty.keySet()), emptyList());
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

  public void concatenate() {
    HiveTable table = target.loadForChange();
    List<FolderFiles> bucketed = new ArrayList<>();
    List<FolderFiles> plain = new ArrayList<>();
    for (FolderFiles listed : target.list(table, spec)) {
      if (listed.folder().descriptor().getNumBuckets() <= 0) {
        plain.add(listed);
      } else if (listed.files().stream().map(BucketStatements::namedBucket).distinct().count()
          < listed.files().size()) {
        bucketed.add(listed);
      }
    }
    rewrite(table, bucketed, plain);
  }

  private static OptionalInt namedBucket(DataFile file) {
    return BucketFileName.bucketOf(file.path().getName());
  }

  private Map<FolderFiles, BucketAudit> audit(List<FolderFiles> listed) {
    HiveTable table = target.load();
    if (table.raw().getSd().getNumBuckets() <= 0
        && listed.stream().allMatch(folder -> folder.folder().descriptor().getNumBuckets() <= 0)) {
      throw TableErrors.notBucketed(table.qualifiedName());
    }
    Map<FolderFiles, LayoutClaim> claims = new LinkedHashMap<>();
    Map<DataFile, LayoutClaim> byFile = new HashMap<>();
    for (FolderFiles files : listed) {
      Folder folder = files.folder();
      if (folder.descriptor().getNumBuckets() > 0 && folder.descriptor().getBucketColsSize() > 0) {
        BucketingVersion unused = table.bucketingVersion();
        LayoutClaim claim =
            LayoutClaim.of(folder, StoredTime.sessionZone(session))
                .orElseThrow(
                    () ->
                        WriteErrors.unhashableLayout(
                            folder.describe(), folder.declaredLayout().get()));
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
                    BucketStatements::namedBucket)));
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
              target
                  .metastore()
                  .partitions(
                      table,
                      proofs.keySet().stream().map(table::partitionName).collect(toList()))) {
            commit
                .changes()
                .alter(table, partition)
                .putToParameters(LayoutProof.PARAMETER, proofs.get(partition.getValues()));
          }
        });
  }

  private void rewrite(HiveTable table, List<FolderFiles> bucketed, List<FolderFiles> plain) {
    if (bucketed.isEmpty() && plain.stream().allMatch(listed -> listed.files().size() < 2)) {
      return;
    }
    ListUtils.union(bucketed, plain).forEach(listed -> Target.refuseArchived(listed.folder()));
    try (Publication publication = new Publication(session)) {
      TableUpdate update = publication.update(table);
      Map<Folder, List<ScanFile>> rows = new LinkedHashMap<>();
      bucketed.forEach(
          listed ->
              rows.put(
                  listed.folder(),
                  listed.files().stream()
                      .map(
                          file ->
                              new ScanFile(file, listed.folder().storage(), InternalRow.empty()))
                      .collect(toList())));
      Map<Folder, FolderUpdate> updates = FolderRewriter.rewrite(session, rows, update);
      bucketed.forEach(
          listed -> requireNonNull(updates.get(listed.folder())).replacing(listed.files()));
      FolderRewriter.concatenate(session, plain, update);
      publication.commit();
    }
  }
}
