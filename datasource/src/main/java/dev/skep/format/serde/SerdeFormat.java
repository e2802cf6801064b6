package dev.skep.format.serde;

import dev.skep.format.FileFormat;
import dev.skep.format.GuardedReaders;
import dev.skep.format.ReadRequest;
import dev.skep.format.ReaderFactory;
import dev.skep.format.Storage;
import dev.skep.format.WriterFactory;
import dev.skep.format.value.StoredTime;
import dev.skep.settings.HiveSettings;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** SequenceFile, RCFile and Avro files, read and written by Hive's own classes. */
public final class SerdeFormat implements FileFormat {
  private final Storage storage;

  public SerdeFormat(Storage storage) {
    this.storage = storage;
  }

  @Override
  public boolean isSplittable(Path file, Configuration conf) {
    return SkippedLines.of(storage).allowSplits();
  }

  @Override
  public ReaderFactory reader(SparkSession session, ReadRequest request) {
    return new GuardedReaders(
        new SerdeReaders(session, storage, request),
        StringUtils.substringAfterLast(storage.inputFormat(), '.'),
        GuardedReaders.OnDamage.inHadoopFiles(session));
  }

  @Override
  public WriterFactory writer(SparkSession session, Configuration conf) {
    return new SerdeWriters(
        storage, StoredTime.sessionZone(session), HiveSettings.COMPRESS_OUTPUT.in(session));
  }
}
