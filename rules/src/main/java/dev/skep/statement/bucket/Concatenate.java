package dev.skep.statement.bucket;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.skep.commit.FolderFiles;
import dev.skep.files.DataFile;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.PartitionSpec;
import dev.skep.scan.ScanFile;
import dev.skep.statement.TargetTable;
import dev.skep.write.FolderRewriter;
import dev.skep.write.FolderUpdate;
import dev.skep.write.Publication;
import dev.skep.write.TableUpdate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;

/** ALTER TABLE ... CONCATENATE: leaves a folder one file for each bucket, or a few large files. */
public final class Concatenate {
  private Concatenate() {}

  public static void run(TargetTable target, PartitionSpec spec) {
    HiveTable table = target.loadForChange();
    List<FolderFiles> bucketed = new ArrayList<>();
    List<FolderFiles> plain = new ArrayList<>();
    for (FolderFiles listed : target.list(table, spec)) {
      listed.folder().checkNotArchived();
      if (!listed.folder().isBucketed()) {
        plain.add(listed);
      } else if (listed.files().stream().map(DataFile::namedBucket).distinct().count()
          < listed.files().size()) {
        bucketed.add(listed);
      }
    }
    rewrite(target.session(), table, bucketed, plain);
  }

  /**
   * Places the rows of the bucketed folders anew and merges the files of the others, in one commit.
   */
  static void rewrite(
      SparkSession session, HiveTable table, List<FolderFiles> bucketed, List<FolderFiles> plain) {
    if (bucketed.isEmpty() && plain.stream().allMatch(listed -> listed.files().size() < 2)) {
      return;
    }
    Map<Folder, List<ScanFile>> rows = new LinkedHashMap<>();
    for (FolderFiles listed : bucketed) {
      Folder folder = listed.folder();
      folder.checkNotArchived();
      rows.put(
          folder,
          listed.files().stream()
              .map(file -> new ScanFile(file, folder.storage(), InternalRow.empty()))
              .collect(toList()));
    }
    try (Publication publication = new Publication(session)) {
      TableUpdate update = publication.update(table);
      Map<Folder, FolderUpdate> updates = FolderRewriter.rewrite(session, rows, update);
      bucketed.forEach(
          listed -> requireNonNull(updates.get(listed.folder())).replacing(listed.files()));
      FolderRewriter.concatenate(session, plain, update);
      publication.commit();
    }
  }
}
