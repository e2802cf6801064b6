package dev.skep.commit;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.skep.error.CommitErrors;
import dev.skep.files.FileOperations;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.partition.PartitionSelector;
import dev.skep.spark.Concurrently;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Lists a table for a reader: as it was before a commit or as it is after, never in between. */
public final class TableFiles {
  private static final Duration WAIT_FOR_LIVE_COMMIT = Duration.ofSeconds(2);
  private static final int PAUSE_MILLIS = 20;
  private static final int ATTEMPTS = 100;

  private final Metastore metastore;
  private final HiveTable table;
  private final PartitionSelector selector;
  private final Configuration conf;
  private final Path root;

  public TableFiles(
      Metastore metastore, HiveTable table, PartitionSelector selector, Configuration conf) {
    this.metastore = metastore;
    this.table = table;
    this.selector = selector;
    this.conf = conf;
    this.root = table.folder().location();
  }

  /** The selected folders in order of name. */
  public List<FolderFiles> list() {
    List<?> previous = emptyList();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      long changed = lastChange();
      Optional<Journal> pending = pendingAfterWait();
      List<FolderFiles> listed = pending.map(this::beforeCommit).orElseGet(this::asItIs);
      if (!pending.map(Journal::id).equals(pending().map(Journal::id))) {
        continue;
      }
      // Every commit adds and removes an entry of the table's folder, and so changes its time.
      boolean atRest = !pending.isPresent() && changed != 0 && changed == lastChange();
      List<?> seen =
          Arrays.asList(
              pending.map(Journal::id), listed.stream().map(FolderFiles::files).collect(toList()));
      if (atRest || seen.equals(previous)) {
        return listed;
      }
      previous = seen;
    }
    throw CommitErrors.neverAtRest(table.qualifiedName());
  }

  /** 0 where folders keep no such time. */
  private long lastChange() {
    FileOperations files = FileOperations.of(root, conf);
    return files.renamesAtomically()
        ? files.status(root).map(FileStatus::getModificationTime).orElse(-1L)
        : 0;
  }

  private Optional<Journal> pending() {
    return Journal.pendingIn(root, conf);
  }

  /** A live commit is about to delete the old files, so it is better to wait for the new ones. */
  private Optional<Journal> pendingAfterWait() {
    Instant giveUp = Instant.now().plus(WAIT_FOR_LIVE_COMMIT);
    Optional<Journal> pending = pending();
    while (pending.isPresent()
        && Instant.now()
            .isBefore(
                ObjectUtils.min(giveUp, pending.get().started().plus(WAIT_FOR_LIVE_COMMIT)))) {
      Failable.run(() -> Thread.sleep(PAUSE_MILLIS));
      pending = pending();
    }
    return pending;
  }

  private List<FolderFiles> asItIs() {
    return Concurrently.map(folders(emptyList()), folder -> FolderFiles.list(folder, conf));
  }

  private List<FolderFiles> beforeCommit(Journal journal) {
    UndoneView view = new UndoneView(journal, conf);
    return Concurrently.map(
        folders(journal.partitions()),
        folder -> new FolderFiles(folder, view.filesUnder(folder.location())));
  }

  private List<Folder> folders(List<PartitionImage> images) {
    if (!table.isPartitioned()) {
      return new ArrayList<>(singletonList(table.folder()));
    }
    SortedMap<String, Folder> byName = new TreeMap<>();
    selector.fetch(metastore, table).stream()
        .map(table::folder)
        .forEach(folder -> byName.put(folder.name(), folder));
    for (PartitionImage image : images) {
      if (image.belongsTo(table)) {
        byName.remove(image.name);
        if (image.before != null && selector.selects(image.before.getValues())) {
          byName.put(image.name, table.folder(image.before));
        }
      }
    }
    return new ArrayList<>(byName.values());
  }
}
