package dev.skep.scan;

import dev.skep.files.DataFile;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;

/** A byte range of one file. */
final class Split implements Serializable {
  private static final long serialVersionUID = 1;

  final DataFile file;
  final long start;
  final long length;
  final InternalRow partition;

  /** The position of the file's format among the scan's reader factories. */
  final int format;

  Split(ScanFile file, long start, long length, int format) {
    this.file = file.file();
    this.start = start;
    this.length = length;
    this.partition = file.partition();
    this.format = format;
  }
}
