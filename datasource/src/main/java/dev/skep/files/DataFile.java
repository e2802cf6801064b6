package dev.skep.files;

import dev.skep.bucket.BucketFileName;
import java.io.Serializable;
import java.util.Objects;
import java.util.OptionalInt;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file as it was when listed. Hive reuses names, so size and time are part of its identity. */
public final class DataFile implements Serializable {
  private static final long serialVersionUID = 1;
  private static final long NEVER_CHANGES = -1;

  private final Path path;
  private final long length;
  private final long modificationTime;
  // Only the driver, which lists files, places tasks.
  private transient BlockLocation @Nullable [] blocks;

  public DataFile(Path path, long length, long modificationTime) {
    this.path = path;
    this.length = length;
    this.modificationTime = modificationTime;
  }

  /** A file whose name is never used again, so that its time does not matter. */
  public static DataFile immutable(Path path, long length) {
    return new DataFile(path, length, NEVER_CHANGES);
  }

  boolean mayChange() {
    return modificationTime != NEVER_CHANGES;
  }

  public static DataFile of(FileStatus status) {
    DataFile file = new DataFile(status.getPath(), status.getLen(), status.getModificationTime());
    file.blocks =
        status instanceof LocatedFileStatus
            ? ((LocatedFileStatus) status).getBlockLocations()
            : null;
    return file;
  }

  /** The machines that hold the byte at this offset, where the file system says. */
  public String[] hostsAt(long offset) {
    for (BlockLocation block : blocks == null ? new BlockLocation[0] : blocks) {
      if (offset < block.getOffset() + block.getLength()) {
        return Failable.call(block::getHosts);
      }
    }
    return new String[0];
  }

  public Path path() {
    return path;
  }

  /** The bucket that Hive takes the file to hold, if its name says. */
  public OptionalInt namedBucket() {
    return BucketFileName.bucketOf(path.getName());
  }

  public long length() {
    return length;
  }

  public long modificationTime() {
    return modificationTime;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataFile
        && path.equals(((DataFile) other).path)
        && length == ((DataFile) other).length
        && modificationTime == ((DataFile) other).modificationTime;
  }

  @Override
  public int hashCode() {
    return Objects.hash(path, length, modificationTime);
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
