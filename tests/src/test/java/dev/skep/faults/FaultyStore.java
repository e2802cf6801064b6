package dev.skep.faults;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import org.apache.commons.io.output.BrokenOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** A local folder that behaves like an object store: a rename is a copy and then a delete. */
public final class FaultyStore extends RawLocalFileSystem {
  @Override
  public URI getUri() {
    return URI.create("store:///");
  }

  @Override
  public String getScheme() {
    return "store";
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    Faults.step(from);
    Files.copy(pathToFile(from).toPath(), pathToFile(to).toPath());
    return delete(from, false);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    Faults.step(path);
    return super.delete(path, recursive);
  }

  @Override
  protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission mode)
      throws IOException {
    Faults.step(path);
    if (path.toString().contains("/full/") && !path.getName().equals("lease")) {
      return new BrokenOutputStream(new IOException("No space left on device"));
    }
    return new FileOutputStream(pathToFile(path), append);
  }

  /** An object has no mode or owner. */
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus local = super.getFileStatus(path);
    return new FileStatus(
        local.getLen(),
        local.isDirectory(),
        1,
        local.getBlockSize(),
        local.getModificationTime(),
        local.getPath());
  }

  /** Hadoop's own forks a process for each call. */
  @Override
  public void setPermission(Path path, FsPermission mode) {}
}
