package dev.skep.statement.partition;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.skep.commit.Commit;
import dev.skep.commit.Disposal;
import dev.skep.commit.FolderFiles;
import dev.skep.error.TableErrors;
import dev.skep.files.DataFile;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Statistics;
import dev.skep.partition.PartitionSpec;
import dev.skep.proof.LayoutProof;
import dev.skep.rule.SkepCommand;
import dev.skep.spark.Concurrently;
import dev.skep.statement.TargetTable;
import dev.skep.write.ProtectedFolders;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** TRUNCATE TABLE: the folders and partitions stay, and their files go to the trash. */
public final class Truncate {
  private final TargetTable target;
  private final PartitionSpec spec;

  public Truncate(TargetTable target, PartitionSpec spec) {
    this.target = target;
    this.spec = spec;
  }

  public LogicalPlan command() {
    return SkepCommand.of("TruncateHiveTable", this::run, this::preview);
  }

  private List<String> preview() {
    HiveTable table = target.load();
    List<Partition> partitions = partitions(table);
    Stream<Folder> folders =
        table.isPartitioned() ? partitions.stream().map(table::folder) : Stream.of(table.folder());
    return folders.map(folder -> "Empties " + folder.describe()).sorted().collect(toList());
  }

  private List<Partition> partitions(HiveTable table) {
    if (!table.ownsFiles()) {
      throw TableErrors.notManaged("TRUNCATE", table.qualifiedName());
    }
    return spec.isComplete(table.partitionColumns())
        ? target.existing(table, spec)
        : target.matching(table, spec);
  }

  private void run() {
    HiveTable known = target.load();
    partitions(known);
    ProtectedFolders.checkTable(target.session(), known);
    Configuration conf = target.conf();
    target.commit(
        Disposal.of(known),
        (table, commit) -> {
          List<Partition> partitions = partitions(table);
          if (!table.isPartitioned()) {
            empty(
                FolderFiles.list(table.folder(), conf),
                commit.changes().alter(table).getParameters(),
                commit);
            return;
          }
          List<FolderFiles> listed =
              Concurrently.map(
                  partitions, partition -> FolderFiles.list(table.folder(partition), conf));
          for (int i = 0; i < partitions.size(); i++) {
            empty(
                listed.get(i),
                commit.changes().alter(table, partitions.get(i)).getParameters(),
                commit);
          }
          commit.changes().forgetTableStatistics(table);
        });
  }

  private static void empty(FolderFiles listed, Map<String, String> parameters, Commit commit) {
    listed.folder().checkNotArchived();
    commit.removeFrom(
        listed.folder().location(), listed.files().stream().map(DataFile::path).collect(toList()));
    Statistics.setRowCount(parameters, 0);
    Statistics.setFiles(parameters, emptyList());
    parameters.remove(LayoutProof.PARAMETER);
  }
}
