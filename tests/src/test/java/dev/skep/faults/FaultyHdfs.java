package dev.skep.faults;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.Progressable;

/** The real HDFS client, failing where {@link Faults} says. */
public final class FaultyHdfs extends DistributedFileSystem {
  @Override
  public boolean rename(Path from, Path to) throws IOException {
    Faults.step(from);
    return super.rename(from, to);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    Faults.step(path);
    return super.delete(path, recursive);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission mode,
      boolean overwrite,
      int buffer,
      short copies,
      long block,
      Progressable progress)
      throws IOException {
    Faults.step(path);
    return super.create(path, mode, overwrite, buffer, copies, block, progress);
  }
}
