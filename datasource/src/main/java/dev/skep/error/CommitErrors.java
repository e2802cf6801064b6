package dev.skep.error;

import org.apache.hadoop.fs.Path;

/** Errors in moving a table's files, and in reading them while they move. */
public final class CommitErrors {
  private CommitErrors() {}

  public static SkepException fileChanged(Path file, String change) {
    return new SkepException(
        "FILE_CHANGED",
        String.format(
            "%s %s after the query was planned, probably by an overwrite. Run the query again.",
            file, change));
  }
}
