package dev.skep.files;

import static java.util.stream.Collectors.toList;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.functional.RemoteIterators;

/**
 * A file system whose failures are all thrown, as {@link UncheckedIOException}, where Hadoop's API
 * often just returns false.
 */
public class FileOperations {
  private final FileSystem fs;

  FileOperations(FileSystem fs) {
    this.fs = fs;
  }

  public static FileOperations of(FileSystem fs) {
    return "file".equals(fs.getUri().getScheme())
        ? new LocalFileOperations(fs)
        : new FileOperations(fs);
  }

  public static FileOperations of(Path path, Configuration conf) {
    return of(Failable.call(() -> path.getFileSystem(conf)));
  }

  public FileSystem fileSystem() {
    return fs;
  }

  /** A folder's entries, hidden ones included. A missing folder is empty. */
  public List<FileStatus> list(Path folder) {
    try {
      return isHdfs()
          ? RemoteIterators.toList(located(folder))
          : Arrays.asList(fs.listStatus(folder));
    } catch (FileNotFoundException missing) {
      return Collections.emptyList();
    } catch (IOException failure) {
      // The local file system fails in other ways if the folder goes while it is listed.
      if (!exists(folder)) {
        return Collections.emptyList();
      }
      throw new UncheckedIOException(failure);
    }
  }

  /** The entries whose names have a prefix. */
  public List<FileStatus> listNamed(Path folder, String prefix) {
    return list(folder).stream()
        .filter(entry -> entry.getPath().getName().startsWith(prefix))
        .collect(toList());
  }

  private RemoteIterator<FileStatus> located(Path folder) throws IOException {
    return RemoteIterators.typeCastingRemoteIterator(fs.listLocatedStatus(folder));
  }

  private boolean isHdfs() {
    return StringUtils.equalsAny(fs.getUri().getScheme(), "hdfs", "viewfs");
  }

  /** False for an object store, where a rename is a copy and then a delete. */
  public boolean renamesAtomically() {
    return isHdfs();
  }

  public boolean holds(Path path) {
    URI own = fs.makeQualified(new Path("/")).toUri();
    return Objects.equals(own.getScheme(), path.toUri().getScheme())
        && Objects.equals(own.getAuthority(), path.toUri().getAuthority());
  }

  /** Creates a file unless it exists, and says whether it did. */
  public boolean writeIfAbsent(Path file, byte[] content) {
    try (OutputStream out = createNew(file)) {
      out.write(content);
      return true;
    } catch (IOException failure) {
      if (isTaken(failure)) {
        return false;
      }
      throw new UncheckedIOException("Cannot write " + file, failure);
    }
  }

  OutputStream createNew(Path file) throws IOException {
    return fs.create(file, false);
  }

  private static boolean isTaken(IOException failure) {
    // Hadoop, HDFS's remote calls and the JDK each have classes of their own for this.
    String description = failure.toString();
    return description.contains("FileAlreadyExistsException")
        || description.contains("AlreadyBeingCreatedException");
  }

  /** Sets a small file's time to now. An object store can do that only by writing it again. */
  public void touch(Path file, byte[] content) {
    if (renamesAtomically()) {
      Failable.run(() -> fs.setTimes(file, System.currentTimeMillis(), -1));
    } else {
      write(file, content);
    }
  }

  /** The folder's mode, or empty if a default ACL on it decides what new entries get. */
  public Optional<FsPermission> modeToInherit(Path folder) {
    return status(folder)
        .filter(status -> renamesAtomically() && !status.hasAcl())
        .map(FileStatus::getPermission);
  }

  public void setMode(Path path, FsPermission mode) {
    Failable.run(() -> fs.setPermission(path, mode));
  }

  public Optional<FileStatus> status(Path path) {
    try {
      return Optional.of(fs.getFileStatus(path));
    } catch (FileNotFoundException missing) {
      return Optional.empty();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public boolean exists(Path path) {
    return status(path).isPresent();
  }

  /** Makes the folder and its missing parents. */
  public void mkdirs(Path folder) {
    require(Failable.call(() -> fs.mkdirs(folder)), "make the folder " + folder);
  }

  /** Creates or replaces a file, and makes its missing parents. */
  public OutputStream create(Path file) {
    return Failable.call(() -> fs.create(file));
  }

  public void write(Path file, byte[] content) {
    try (OutputStream out = create(file)) {
      out.write(content);
    } catch (IOException failure) {
      throw new UncheckedIOException("Cannot write " + file, failure);
    }
  }

  /** Empty if the file is missing. */
  public Optional<byte[]> read(Path file) {
    try (InputStream in = fs.open(file)) {
      return Optional.of(IOUtils.toByteArray(in));
    } catch (FileNotFoundException missing) {
      return Optional.empty();
    } catch (IOException failure) {
      throw new UncheckedIOException("Cannot read " + file, failure);
    }
  }

  /** The new name must be free, and its parent must exist. */
  public void rename(Path from, Path to) {
    require(Failable.call(() -> fs.rename(from, to)), "rename " + from + " to " + to);
  }

  /** Deletes a file, or a folder with all in it, if it is there. */
  public void delete(Path path) {
    require(Failable.call(() -> fs.delete(path, true)) || !exists(path), "delete " + path);
  }

  /** Deletes a folder only if nothing is in it, and says whether it did. */
  public boolean deleteIfEmpty(Path folder) {
    try {
      return list(folder).isEmpty() && fs.delete(folder, false);
    } catch (IOException filledMeanwhile) {
      return false;
    }
  }

  static void require(boolean done, String action) {
    if (!done) {
      throw new UncheckedIOException(new IOException("Cannot " + action));
    }
  }
}
