package dev.skep.commit;

import dev.skep.files.DataFiles;
import dev.skep.files.FileOperations;
import dev.skep.files.FilePaths;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A hidden folder, private to one statement, inside the folder that the statement will change. */
public final class Staging implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Staging.class);
  private static final String PREFIX = ".skep-staging-";
  private static final String LEASE = "lease";
  private static final String REPLACED = "replaced";

  private final Configuration conf;
  private final FileOperations files;
  private final Path folder;
  private final Lease lease;
  private final List<Path> elsewhere = new ArrayList<>();
  private final List<Path> createdParents = new ArrayList<>();
  private boolean kept;

  public Staging(Path parent, Configuration conf) {
    this.conf = conf;
    this.files = FileOperations.of(parent, conf);
    this.folder = files.fileSystem().makeQualified(new Path(parent, PREFIX + UUID.randomUUID()));
    for (Path above = parent; above != null && !files.exists(above); above = above.getParent()) {
      createdParents.add(above);
    }
    files.mkdirs(folder);
    // Whoever may write to the table must be able to clear up after this writer.
    files.modeToInherit(parent).ifPresent(mode -> files.setMode(folder, mode));
    this.lease =
        Lease.tryTake(files, new Path(folder, LEASE)).orElseThrow(IllegalStateException::new);
  }

  public Path folder() {
    return folder;
  }

  Configuration conf() {
    return conf;
  }

  /** A place for new files, from which a rename reaches the path. */
  Path beside(Path path) {
    if (files.holds(path)) {
      return folder;
    }
    for (Path other : elsewhere) {
      if (FileOperations.of(other, conf).holds(path)) {
        return other;
      }
    }
    Path other = new Path(path.getParent(), folder.getName());
    elsewhere.add(other);
    return other;
  }

  /** Where a path waits until its commit is certain. */
  Path placeAside(Path path) {
    Path staging = files.holds(path) ? folder : beside(path.getParent());
    String below =
        FilePaths.isWithin(path, staging.getParent())
            ? FilePaths.relative(path, staging.getParent())
            : "elsewhere" + path.toUri().getPath();
    return FilePaths.child(new Path(staging, REPLACED), below);
  }

  void checkAlive() {
    lease.checkHeld();
  }

  /** An unfinished journal needs what is here, so whoever undoes that will remove it. */
  void keep() {
    kept = true;
  }

  /** Call it under the lock, once no journal is left. It does not touch a live writer's folder. */
  static void removeAbandoned(Path root, Configuration conf) {
    FileOperations files = FileOperations.of(root, conf);
    for (FileStatus entry : files.listNamed(root, PREFIX)) {
      Path staging = entry.getPath();
      if (Lease.hasExpired(files.status(new Path(staging, LEASE)).orElse(entry))) {
        quietly(
            staging,
            () -> {
              Path replaced = new Path(staging, REPLACED);
              if (!DataFiles.under(replaced, conf).isEmpty()) {
                Disposal.TRASH.dispose(replaced, root, conf);
              }
              files.delete(staging);
            });
      }
    }
  }

  @Override
  public void close() {
    lease.close();
    if (!kept) {
      elsewhere.forEach(
          other -> quietly(other, () -> FileOperations.of(other, conf).delete(other)));
      quietly(folder, () -> files.delete(folder));
    }
  }

  /** After a failure: also removes the folders that were made only to hold this one. */
  public void abandon() {
    close();
    quietly(folder, () -> createdParents.forEach(files::deleteIfEmpty));
  }

  /** Leftovers are hidden, so failing to remove them must not fail a statement. */
  static void quietly(Path leftover, Runnable removal) {
    try {
      removal.run();
    } catch (RuntimeException failure) {
      LOG.warn("Could not clear up {}", leftover, failure);
    }
  }
}
