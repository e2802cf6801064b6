package dev.skep.statement.partition;

import static java.util.stream.Collectors.toList;

import dev.skep.commit.Disposal;
import dev.skep.commit.MetastoreChanges;
import dev.skep.error.PartitionErrors;
import dev.skep.files.ArchivePaths;
import dev.skep.files.FileOperations;
import dev.skep.files.FilePaths;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.PartitionSpec;
import dev.skep.rule.SkepCommand;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Concurrently;
import dev.skep.statement.TargetTable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE ... DROP PARTITION. */
public final class PartitionDrop {
  /** What a clause that matches no partition does. */
  public enum IfMissing {
    IGNORE,
    ASK_SETTING
  }

  private final List<PartitionSpec> specs;
  private final IfMissing ifMissing;
  private final Disposal disposal;

  public PartitionDrop(List<PartitionSpec> specs, IfMissing ifMissing, Disposal disposal) {
    this.specs = specs;
    this.ifMissing = ifMissing;
    this.disposal = disposal;
  }

  /** All that the clauses match, each once. */
  public <T> Set<T> matches(
      SparkSession session, String table, Function<PartitionSpec, List<T>> find) {
    Set<T> all = new LinkedHashSet<>();
    for (PartitionSpec spec : specs) {
      List<T> found = find.apply(spec);
      if (found.isEmpty()
          && ifMissing == IfMissing.ASK_SETTING
          && !HiveSettings.DROP_IGNORES_MISSING.in(session)) {
        throw PartitionErrors.nothingToDrop(table, spec.toString());
      }
      all.addAll(found);
    }
    return all;
  }

  public LogicalPlan command(TargetTable target) {
    return SkepCommand.of(
        "DropPartitions",
        () -> run(target),
        () -> {
          HiveTable table = target.load();
          return matches(target, table).stream()
              .map(partition -> "Drops " + table.folder(partition).describe())
              .sorted()
              .collect(toList());
        });
  }

  private List<Partition> matches(TargetTable target, HiveTable table) {
    return new ArrayList<>(
        matches(target.session(), table.qualifiedName(), spec -> target.matching(table, spec)));
  }

  private void run(TargetTable target) {
    HiveTable known = target.load();
    if (!known.ownsFiles()) {
      target.alter((table, changes) -> forget(table, matches(target, table), changes));
      return;
    }
    target.commit(
        known.skipsTrash() ? Disposal.PURGE : disposal,
        (table, commit) -> {
          List<Partition> partitions = matches(target, table);
          forget(table, partitions, commit.changes());
          foldersOf(target, table, partitions).forEach(commit::remove);
        });
  }

  private static void forget(
      HiveTable table, List<Partition> partitions, MetastoreChanges changes) {
    partitions.forEach(partition -> changes.drop(table, partition));
    if (!partitions.isEmpty()) {
      changes.forgetTableStatistics(table);
    }
  }

  /**
   * The folders that go with the partitions: none inside another, and none that holds the table.
   */
  private static List<Path> foldersOf(
      TargetTable target, HiveTable table, List<Partition> partitions) {
    Set<Path> folders = new LinkedHashSet<>();
    for (Partition partition : partitions) {
      Folder folder = table.folder(partition);
      Optional<Path> archive = ArchivePaths.archiveOf(folder.location());
      if (folders.add(
              archive
                  .map(Path::getParent)
                  .filter(parent -> Archiving.levelOf(folder) == folder.values().size())
                  .orElse(archive.orElse(folder.location())))
          && archive.isPresent()) {
        Archiving.checkWhole(target, table, folder, partitions);
      }
    }
    Path root = table.folder().location();
    List<Path> outermost =
        folders.stream()
            .filter(
                folder ->
                    !FilePaths.isWithin(root, folder)
                        && !hasAncestorIn(folder.getParent(), folders))
            .collect(toList());
    Configuration conf = target.conf();
    return Concurrently.filter(outermost, folder -> FileOperations.of(folder, conf).exists(folder));
  }

  private static boolean hasAncestorIn(@Nullable Path folder, Set<Path> folders) {
    return folder != null
        && (folders.contains(folder) || hasAncestorIn(folder.getParent(), folders));
  }
}
