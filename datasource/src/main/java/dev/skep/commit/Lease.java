package dev.skep.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.error.CommitErrors;
import dev.skep.files.FileOperations;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.util.ThreadUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A small file whose time its owner keeps fresh. An old time means that the owner is dead. */
final class Lease implements AutoCloseable {
  static final Duration TERM = Duration.ofSeconds(40);

  private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
  private static final long RENEWAL_SECONDS = 4;
  private static final ScheduledExecutorService RENEWER =
      ThreadUtils.newDaemonSingleThreadScheduledExecutor("skep-leases");

  private final FileOperations files;
  private final Path path;
  private final byte[] owner;
  private final Future<?> renewal;

  private Lease(FileOperations files, Path path, byte[] owner) {
    this.files = files;
    this.path = path;
    this.owner = owner;
    this.renewal =
        RENEWER.scheduleWithFixedDelay(
            this::renew, RENEWAL_SECONDS, RENEWAL_SECONDS, TimeUnit.SECONDS);
  }

  /** Empty if the file exists, however old it is. */
  static Optional<Lease> tryTake(FileOperations files, Path path) {
    byte[] owner = UUID.randomUUID().toString().getBytes(UTF_8);
    return files.writeIfAbsent(path, owner)
        ? Optional.of(new Lease(files, path, owner))
        : Optional.empty();
  }

  static boolean hasExpired(FileStatus lease) {
    return System.currentTimeMillis() - lease.getModificationTime() > TERM.toMillis();
  }

  synchronized boolean isHeld() {
    return files.read(path).filter(content -> Arrays.equals(content, owner)).isPresent();
  }

  void checkHeld() {
    if (!isHeld()) {
      throw CommitErrors.leaseLost(path);
    }
  }

  private synchronized void renew() {
    try {
      if (isHeld()) {
        files.touch(path, owner);
      }
    } catch (RuntimeException failure) {
      LOG.warn("Could not renew {}", path, failure);
    }
  }

  /** Never fails: a file that cannot be removed expires. */
  @Override
  public synchronized void close() {
    renewal.cancel(false);
    try {
      if (isHeld()) {
        files.delete(path);
      }
    } catch (RuntimeException failure) {
      LOG.warn("Could not remove {}", path, failure);
    }
  }
}
