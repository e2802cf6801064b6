package dev.skep.format.orc;

import dev.skep.format.FileFormat;
import dev.skep.format.GuardedReaders;
import dev.skep.format.ReadRequest;
import dev.skep.format.ReaderFactory;
import dev.skep.format.Storage;
import dev.skep.format.WriterFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/**
 * ORC files, through ORC's own library. Nested columns and timestamps are read by Spark's reader.
 */
public final class OrcFormat implements FileFormat {
  public static final String INPUT_FORMAT = "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat";

  private final Storage storage;

  public OrcFormat(Storage storage) {
    this.storage = storage;
  }

  @Override
  public boolean isSplittable(Path file, Configuration conf) {
    return true;
  }

  @Override
  public ReaderFactory reader(SparkSession session, ReadRequest request) {
    return new GuardedReaders(
        new OrcReaders(session, storage, request),
        "ORC",
        GuardedReaders.OnDamage.inColumnarFiles(session));
  }

  @Override
  public WriterFactory writer(SparkSession session, Configuration conf) {
    return new OrcWriters(session, storage, conf);
  }
}
