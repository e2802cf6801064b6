package dev.skep.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.skep.commit.Commit;
import dev.skep.commit.Disposal;
import dev.skep.commit.FolderFiles;
import dev.skep.commit.Staging;
import dev.skep.error.CommitErrors;
import dev.skep.error.PartitionErrors;
import dev.skep.files.ArchivePaths;
import dev.skep.files.FileOperations;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.partition.PartitionSelector;
import dev.skep.spark.Caches;
import dev.skep.spark.Concurrently;
import dev.skep.spark.SharedConfiguration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** What one statement does to the folders of one table. */
public final class TableUpdate implements Publication.Part {
  private final SparkSession session;
  private final HiveTable planned;
  private final Staging staging;
  private final Map<List<String>, FolderUpdate> folders = new LinkedHashMap<>();
  private final Map<List<String>, StorageDescriptor> writtenAs = new HashMap<>();
  private @Nullable PartitionSelector emptied;

  TableUpdate(SparkSession session, HiveTable table, Staging staging) {
    this.session = session;
    this.planned = table;
    this.staging = staging;
  }

  public Staging staging() {
    return staging;
  }

  /**
   * The update to a partition, or to the table if there are no values.
   *
   * @param form the folder in whose format and layout the new files are
   */
  public FolderUpdate folder(List<String> values, Folder form, Output output) {
    writtenAs.putIfAbsent(values, form.descriptor());
    return folders.computeIfAbsent(values, key -> new FolderUpdate(output));
  }

  /** Also empties these partitions where the statement writes nothing to them. */
  void empty(PartitionSelector partitions) {
    emptied = partitions;
  }

  @Override
  public void addTo(Commit commit) {
    Metastore metastore = new Metastore(session);
    Configuration conf = SharedConfiguration.onDriver(session);
    HiveTable table = metastore.reload(planned);
    if (!isSameTable(table)) {
      throw CommitErrors.tableChanged(table.qualifiedName());
    }
    if (!table.isPartitioned()) {
      Table after = commit.changes().alter(table);
      folders
          .values()
          .forEach(
              update ->
                  update.addTo(
                      commit,
                      FolderFiles.list(table.folder(), conf),
                      after.getSd(),
                      after.getParameters(),
                      conf));
      return;
    }
    if (emptied != null) {
      Output output = Output.of(session, table.folder());
      emptied
          .fetch(metastore, table)
          .forEach(partition -> folder(partition.getValues(), table.folder(), output).overwrite());
    }
    Map<List<String>, Partition> existing = metastore.partitionsByValues(table, folders.keySet());
    List<Partition> partitions =
        folders.keySet().stream()
            .map(
                values ->
                    existing.containsKey(values)
                        ? existing.get(values)
                        : table.newPartition(values, table.defaultLocation(values)))
            .collect(toList());
    checkOutsideArchives(table, folders.keySet(), conf);
    List<FolderFiles> listed =
        Concurrently.map(partitions, partition -> FolderFiles.list(table.folder(partition), conf));
    for (int i = 0; i < partitions.size(); i++) {
      Partition partition = partitions.get(i);
      Partition after = partition;
      FolderUpdate update = requireNonNull(folders.get(partition.getValues()));
      StorageDescriptor form = requireNonNull(writtenAs.get(partition.getValues()));
      if (existing.containsKey(partition.getValues())) {
        checkWritable(table.folder(partition), update.isOverwrite() ? partition.getSd() : form);
        after = commit.changes().alter(table, partition);
      } else {
        commit.changes().add(table, partition);
      }
      StorageDescriptor descriptor = form.deepCopy();
      descriptor.setLocation(partition.getSd().getLocation());
      descriptor.setCols(table.raw().getSd().getCols());
      after.setSd(descriptor);
      update.addTo(commit, listed.get(i), descriptor, after.getParameters(), conf);
    }
    commit.changes().forgetTableStatistics(table);
  }

  private boolean isSameTable(HiveTable table) {
    StorageDescriptor now = table.raw().getSd();
    StorageDescriptor then = planned.raw().getSd();
    return now.getLocation().equals(then.getLocation())
        && now.getCols().equals(then.getCols())
        && hasSameForm(now, then)
        && table.knownBucketingVersion().equals(planned.knownBucketingVersion());
  }

  /** Hive archives a whole branch of partitions, and cannot undo that once the branch has grown. */
  private static void checkOutsideArchives(
      HiveTable table, Set<List<String>> partitions, Configuration conf) {
    List<List<String>> branches =
        partitions.stream()
            .flatMap(
                values ->
                    IntStream.range(1, values.size()).mapToObj(depth -> values.subList(0, depth)))
            .distinct()
            .collect(toList());
    Concurrently.forEach(
        branches,
        branch -> {
          Path archive = new Path(table.defaultLocation(branch), ArchivePaths.ARCHIVE_NAME);
          if (FileOperations.of(archive, conf).exists(archive)) {
            throw PartitionErrors.archived(
                table.qualifiedName() + " partition " + table.partitionName(branch));
          }
        });
  }

  private static void checkWritable(Folder folder, StorageDescriptor form) {
    folder.checkNotArchived();
    if (!hasSameForm(folder.descriptor(), form)) {
      throw CommitErrors.tableChanged(folder.describe());
    }
  }

  /** Whether files written for one belong in the other. */
  static boolean hasSameForm(StorageDescriptor one, StorageDescriptor other) {
    return formOf(one).equals(formOf(other));
  }

  static List<?> formOf(StorageDescriptor descriptor) {
    SerDeInfo serde = descriptor.getSerdeInfo();
    SkewedInfo skew = descriptor.getSkewedInfo();
    return Arrays.asList(
        descriptor.getInputFormat(),
        serde.getSerializationLib(),
        serde.getParameters(),
        descriptor.getNumBuckets() <= 0
            ? null
            : Arrays.asList(
                descriptor.getNumBuckets(), descriptor.getBucketCols(), descriptor.getSortCols()),
        descriptor.isStoredAsSubDirectories() && skew != null
            ? Arrays.asList(skew.getSkewedColNames(), skew.getSkewedColValues())
            : null);
  }

  @Override
  public void announce() {
    Caches.refresh(session, planned.identifier());
  }

  @Override
  public Disposal disposal() {
    return Disposal.of(planned);
  }
}
