package dev.skep.format.parquet;

import dev.skep.format.FileFormat;
import dev.skep.format.GuardedReaders;
import dev.skep.format.ReadRequest;
import dev.skep.format.ReaderFactory;
import dev.skep.format.Storage;
import dev.skep.format.WriterFactory;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Parquet files in the form that Hive writes. What the flat reader and writer do not cover goes
 * through Spark's.
 */
public final class ParquetFormat implements FileFormat {
  public static final String INPUT_FORMAT =
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat";

  /** A property of Skep's own: timestamps are instants, whatever zone a file names. */
  static final String INSTANTS = "serialization.instants";

  private final Storage storage;

  public ParquetFormat(Storage storage) {
    this.storage = storage;
  }

  /** Parquet files as Spark's own sources read them. */
  public static Storage storageOfInstants(StructType columns) {
    return new Storage(
        INPUT_FORMAT,
        "",
        "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
        Collections.singletonMap(INSTANTS, "true"),
        columns);
  }

  @Override
  public boolean isSplittable(Path file, Configuration conf) {
    return true;
  }

  @Override
  public ReaderFactory reader(SparkSession session, ReadRequest request) {
    return new GuardedReaders(
        new ParquetReaders(session, storage, request),
        "Parquet",
        GuardedReaders.OnDamage.inColumnarFiles(session));
  }

  @Override
  public WriterFactory writer(SparkSession session, Configuration conf) {
    return new ParquetWriters(session, storage, conf);
  }
}
