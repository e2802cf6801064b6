package dev.skep.commit;

import dev.skep.error.CommitErrors;
import dev.skep.files.FileOperations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Lets one writer at a time change the files under some tables' folders. */
final class TableLock implements AutoCloseable {
  private static final String FILE = ".skep-lock";
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final int LONGEST_PAUSE_MILLIS = 100;

  private final List<Lease> leases = new ArrayList<>();

  private TableLock() {}

  /** Every writer takes the folders in the same order, so none waits in a circle. */
  static TableLock acquire(SortedSet<Path> roots, Configuration conf) {
    TableLock lock = new TableLock();
    try {
      roots.forEach(
          root -> lock.leases.add(await(FileOperations.of(root, conf), new Path(root, FILE))));
      return lock;
    } catch (RuntimeException failure) {
      lock.close();
      throw failure;
    }
  }

  private static Lease await(FileOperations files, Path path) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (Instant.now().isBefore(deadline)) {
      Optional<Lease> lease = Lease.tryTake(files, path);
      if (lease.isPresent()) {
        return lease.get();
      }
      removeIfExpired(files, path);
      Failable.run(
          () -> Thread.sleep(ThreadLocalRandom.current().nextInt(1, LONGEST_PAUSE_MILLIS)));
    }
    throw CommitErrors.lockTimeout(path, PATIENCE);
  }

  /** Waiters take turns at this, or a slow one would remove the lock that a quick one just took. */
  private static void removeIfExpired(FileOperations files, Path path) {
    if (!hasExpired(files, path)) {
      return;
    }
    Path turn = path.suffix("-expired");
    Optional<Lease> mine = Lease.tryTake(files, turn);
    if (!mine.isPresent()) {
      removeIfExpired(files, turn);
      return;
    }
    try (Lease held = mine.get()) {
      if (hasExpired(files, path) && held.isHeld()) {
        files.delete(path);
      }
    }
  }

  private static boolean hasExpired(FileOperations files, Path path) {
    return files.status(path).filter(Lease::hasExpired).isPresent();
  }

  void checkHeld() {
    leases.forEach(Lease::checkHeld);
  }

  @Override
  public void close() {
    leases.forEach(Lease::close);
  }
}
