package dev.skep.error;

import java.time.Duration;
import org.apache.hadoop.fs.Path;

/** Errors in moving a table's files, and in reading them while they move. */
public final class CommitErrors {
  private CommitErrors() {}

  public static SkepException lockTimeout(Path lock, Duration waited) {
    return SkepException.of(
        "LOCK_TIMEOUT",
        "Other writers held %s for %d minutes. Nothing was changed; run the statement again.",
        lock,
        waited.toMinutes());
  }

  public static SkepException leaseLost(Path lease) {
    return SkepException.of(
        "LEASE_LOST",
        "This driver stalled for so long that another writer took over %s. Run the statement again.",
        lease);
  }

  public static SkepException neverAtRest(String table) {
    return SkepException.of(
        "TABLE_BUSY",
        "The files of %s changed each time that they were listed. Run the query again.",
        table);
  }

  public static SkepException unknownJournal(Path journal, int version) {
    return SkepException.of(
        "UNKNOWN_JOURNAL",
        "%s has format version %d, which a later Skep wrote. Use that release for this table.",
        journal,
        version);
  }

  public static SkepException tableChanged(String table) {
    return SkepException.of(
        "TABLE_CHANGED",
        "Another writer changed %s while this statement ran. Nothing was changed; run it again.",
        table);
  }

  public static SkepException protectedFolder(Path folder, String holds) {
    return SkepException.of(
        "PROTECTED_FOLDER",
        "Refusing to overwrite %s, which holds %s. Name a folder of the statement's own.",
        folder,
        holds);
  }

  public static SkepException fileChanged(Path file, String change) {
    return SkepException.of(
        "FILE_CHANGED",
        "%s %s after the query was planned, probably by an overwrite. Run the query again.",
        file,
        change);
  }
}
