package dev.skep.files;

import java.io.Serializable;
import java.util.Objects;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file as it was when listed. Hive reuses names, so size and time are part of its identity. */
public final class DataFile implements Serializable {
  private static final long serialVersionUID = 1;

  private final Path path;
  private final long length;
  private final long modificationTime;

  public DataFile(Path path, long length, long modificationTime) {
    this.path = path;
    this.length = length;
    this.modificationTime = modificationTime;
  }

  public static DataFile of(FileStatus status) {
    return new DataFile(status.getPath(), status.getLen(), status.getModificationTime());
  }

  public Path path() {
    return path;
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
