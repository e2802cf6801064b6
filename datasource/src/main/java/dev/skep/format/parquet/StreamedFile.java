package dev.skep.format.parquet;

import dev.skep.files.FileOperations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** Lets Parquet create its file through {@link FileOperations}. */
final class StreamedFile implements OutputFile {
  private final Path path;
  private final Configuration conf;

  StreamedFile(Path path, Configuration conf) {
    this.path = path;
    this.conf = conf;
  }

  @Override
  public PositionOutputStream create(long blockSizeHint) {
    FSDataOutputStream out =
        new FSDataOutputStream(FileOperations.of(path, conf).create(path), null);
    return new DelegatingPositionOutputStream(out) {
      @Override
      public long getPos() {
        return out.getPos();
      }
    };
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) {
    return create(blockSizeHint);
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }
}
