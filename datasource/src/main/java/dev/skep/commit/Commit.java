package dev.skep.commit;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.skep.files.DataFiles;
import dev.skep.files.FileOperations;
import dev.skep.files.FilePaths;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.spark.Caches;
import dev.skep.spark.Concurrently;
import dev.skep.spark.SharedConfiguration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/**
 * Changes files and the metastore, all or nothing. Opening one takes the tables' locks and undoes
 * what a dead writer left, so whatever is read from then on stays true until it is closed.
 */
public final class Commit implements AutoCloseable {
  private final Metastore metastore;
  private final List<Staging> stagings;
  private final Configuration conf;
  private final SortedSet<Path> roots;
  private final TableLock lock;
  private final List<Move> departures = new ArrayList<>();
  private final List<Move> arrivals = new ArrayList<>();
  private final Map<Path, Path> disposals = new LinkedHashMap<>();
  private final Set<Path> keptFolders = new HashSet<>();
  private final MetastoreChanges changes = new MetastoreChanges();
  private final List<Runnable> afterMoves = new ArrayList<>();

  /** The roots are the folders of the tables, or the output directories, to change. */
  public Commit(Metastore metastore, List<Staging> stagings, Collection<Path> roots) {
    this.metastore = metastore;
    this.stagings = stagings;
    this.conf = stagings.get(0).conf();
    this.roots =
        roots.stream()
            .map(root -> FilePaths.qualified(root, conf))
            .collect(toCollection(TreeSet::new));
    this.lock = lockAndRecover();
  }

  private TableLock lockAndRecover() {
    SortedSet<Path> needed = new TreeSet<>(roots);
    while (true) {
      needed.forEach(root -> FileOperations.of(root, conf).mkdirs(root));
      TableLock taken = TableLock.acquire(needed, conf);
      boolean ready = false;
      try {
        // A dead writer's commit may span a further table, whose lock is then needed too.
        List<Path> spanned = new ArrayList<>();
        needed.forEach(
            root ->
                Journal.pendingIn(root, conf)
                    .ifPresent(journal -> spanned.addAll(journal.roots())));
        if (!needed.addAll(spanned)) {
          needed.forEach(
              root -> Journal.pendingIn(root, conf).ifPresent(journal -> journal.undo(metastore)));
          needed.forEach(root -> Staging.removeAbandoned(root, conf));
          ready = true;
          return taken;
        }
      } finally {
        if (!ready) {
          taken.close();
        }
      }
    }
  }

  /** Runs one commit for a statement that needs no staging folder beforehand. */
  public static void run(
      SparkSession session, List<HiveTable> tables, Disposal disposal, Consumer<Commit> changes) {
    List<Path> roots = tables.stream().map(table -> table.folder().location()).collect(toList());
    try (Staging staging = new Staging(roots.get(0), SharedConfiguration.onDriver(session));
        Commit commit = new Commit(new Metastore(session), singletonList(staging), roots)) {
      changes.accept(commit);
      commit.apply(disposal);
    }
    tables.forEach(table -> Caches.refresh(session, table.identifier()));
  }

  /** Undoes a dead writer's commit, for a statement that otherwise has no need of the lock. */
  public static void recover(SparkSession session, HiveTable table) {
    if (Journal.pendingIn(table.folder().location(), SharedConfiguration.onDriver(session))
        .isPresent()) {
      run(session, singletonList(table), Disposal.TRASH, commit -> {});
    }
  }

  /** Whether the path is a lock, a journal or a staging folder. */
  public static boolean isOwnFile(Path path) {
    return path.getName().startsWith(".skep-");
  }

  public MetastoreChanges changes() {
    return changes;
  }

  /** Puts a file or folder at a path that is free, or that this commit frees. */
  public void move(Path from, Path to) {
    FileOperations target = FileOperations.of(to, conf);
    Path source = from;
    if (!target.holds(from)) {
      source = new Path(stagingFor(to).beside(to), "copied-" + arrivals.size());
      DataFiles.copy(from, source, conf);
      if (!isStaged(from)) {
        remove(from);
      }
    }
    add(arrivals, source, to);
  }

  /** Removes a file, or a folder with all in it. */
  public void remove(Path path) {
    disposals.put(setAside(path), path);
  }

  /** Removes some of the entries of a folder that stays. */
  public void removeFrom(Path folder, List<Path> entries) {
    keptFolders.add(folder);
    for (Path entry : entries) {
      Path aside = setAside(entry);
      for (int depth = entry.depth(); depth > folder.depth(); depth--) {
        aside = aside.getParent();
      }
      disposals.put(aside, folder);
    }
  }

  private Staging stagingFor(Path path) {
    return stagings.stream()
        .filter(staging -> FilePaths.isWithin(path, staging.folder().getParent()))
        .findFirst()
        .orElse(stagings.get(0));
  }

  private boolean isStaged(Path path) {
    return stagings.stream().anyMatch(staging -> FilePaths.isWithin(path, staging.folder()));
  }

  private Path setAside(Path path) {
    Path aside = stagingFor(path).placeAside(path);
    add(departures, path, aside);
    return aside;
  }

  private void add(List<Move> moves, Path from, Path to) {
    FileOperations files = FileOperations.of(from, conf);
    // Renaming a folder in an object store can stop halfway; renaming one file cannot.
    if (!files.renamesAtomically()
        && files.status(from).filter(FileStatus::isDirectory).isPresent()) {
      files
          .list(from)
          .forEach(
              entry -> add(moves, entry.getPath(), FilePaths.child(to, entry.getPath().getName())));
    } else {
      moves.add(new Move(from, to));
    }
  }

  /** Work to do once the files are in place, and before the metastore changes. */
  public void afterMoves(Runnable work) {
    afterMoves.add(work);
  }

  public void apply(Disposal disposal) {
    Journal journal = new Journal(roots, departures, arrivals, changes, conf);
    stagings.forEach(Staging::checkAlive);
    lock.checkHeld();
    try {
      journal.write();
      Move.makeAll(departures, conf);
      Permissions permissions = new Permissions(roots, arrivals, conf);
      permissions.giveToFiles(
          arrivals.stream().filter(move -> isStaged(move.from)).collect(toList()));
      Move.makeAll(arrivals, conf);
      permissions.giveToNewFolders();
      Concurrently.forEach(afterMoves, Runnable::run);
      lock.checkHeld();
      changes.apply(metastore);
      lock.checkHeld();
      journal.remove();
    } catch (RuntimeException | Error failure) {
      undo(journal, failure);
      throw failure;
    }
    Staging.quietly(roots.first(), () -> clearUp(disposal));
  }

  private void undo(Journal journal, Throwable failure) {
    // A cancelled statement must still put things back.
    boolean interrupted = Thread.interrupted();
    try {
      lock.checkHeld();
      journal.undo(metastore);
    } catch (RuntimeException again) {
      stagings.forEach(Staging::keep);
      failure.addSuppressed(again);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void clearUp(Disposal disposal) {
    try {
      disposals.forEach(
          (aside, origin) -> {
            if (FileOperations.of(aside, conf).exists(aside)) {
              disposal.dispose(aside, origin, conf);
            }
          });
    } catch (RuntimeException failure) {
      // Data that could not reach the trash waits for the next writer to try again.
      stagings.forEach(Staging::keep);
      throw failure;
    }
    keptFolders.addAll(changes.liveFolders());
    List<Path> vacated =
        Stream.concat(departures.stream(), arrivals.stream())
            .map(move -> move.from)
            .filter(path -> !isStaged(path))
            .collect(toList());
    EmptyFolders.removeAbove(vacated, roots, keptFolders, conf);
  }

  @Override
  public void close() {
    lock.close();
  }
}
