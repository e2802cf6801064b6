package dev.skep.write;

import dev.skep.bucket.BucketFileName;
import dev.skep.error.FileErrors;
import dev.skep.files.DataFile;
import dev.skep.format.RowWriter;
import dev.skep.format.WriterFactory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.slf4j.LoggerFactory;

/** A file being written in a staging folder. Every failure names it. */
final class NewFile {
  private final Path path;
  private final String extension;
  private final Configuration conf;
  private final RowWriter writer;
  private long rows;

  NewFile(Path staging, WriterFactory writers, Configuration conf) {
    this.extension = writers.extension();
    this.path = new Path(staging, UUID.randomUUID() + extension);
    this.conf = conf;
    try {
      this.writer = writers.create(path, conf);
    } catch (IOException | UncheckedIOException failure) {
      throw FileErrors.unwritableFile(path, failure);
    }
  }

  void write(InternalRow row) {
    try {
      writer.write(row);
      rows++;
    } catch (IOException | UncheckedIOException failure) {
      throw FileErrors.unwritableFile(path, failure);
    }
  }

  DataFile finish() {
    try {
      writer.close();
    } catch (IOException | UncheckedIOException failure) {
      throw FileErrors.unwritableFile(path, failure);
    }
    return StagedFile.look(path, conf);
  }

  /** Releases the file after another failure, which is the one to report. */
  void abandon() {
    try {
      writer.close();
    } catch (IOException | RuntimeException expected) {
      LoggerFactory.getLogger(NewFile.class).debug("Could not close {}", path, expected);
    }
  }

  String nameFor(int number) {
    return BucketFileName.of(number) + extension;
  }

  long rows() {
    return rows;
  }

  boolean isFaithful() {
    return writer.isFaithful();
  }

  /** The rows that a reader will find, or {@link StagedFile#UNCOUNTED}. */
  long sureRows() {
    return rows == 0 || isFaithful() ? rows : StagedFile.UNCOUNTED;
  }
}
