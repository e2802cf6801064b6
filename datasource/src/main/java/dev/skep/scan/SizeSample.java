package dev.skep.scan;

import dev.skep.bucket.BucketLayout;
import dev.skep.format.FileFormat;
import dev.skep.format.FileFormats;
import dev.skep.format.orc.OrcFormat;
import dev.skep.format.parquet.ParquetFormat;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.SharedConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** {@code TABLESAMPLE (100M)}: whole splits, in listing order, until the size is covered. */
public final class SizeSample implements TableSource {
  private final SparkSession session;
  private final TableSource table;
  private final long bytes;

  public SizeSample(SparkSession session, TableSource table, long bytes) {
    this.session = session;
    this.table = table;
    this.bytes = bytes;
  }

  @Override
  public String name() {
    return table.name();
  }

  @Override
  public StructType dataColumns() {
    return table.dataColumns();
  }

  @Override
  public StructType partitionColumns() {
    return table.partitionColumns();
  }

  @Override
  public Optional<BucketLayout> declaredLayout() {
    return Optional.empty();
  }

  @Override
  public TableSource renewed() {
    return new SizeSample(session, table.renewed(), bytes);
  }

  @Override
  public List<ScanFile> list(List<Expression> partitionFilters) {
    List<ScanFile> files = table.list(partitionFilters);
    long seed = HiveSettings.SAMPLE_SEED.in(session);
    long splitBytes = session.sessionState().conf().filesMaxPartitionBytes();
    Configuration conf = SharedConfiguration.onDriver(session);
    List<ScanFile> sample = new ArrayList<>();
    long missing = bytes;
    for (int i = 0; i < files.size() && missing > 0; i++) {
      ScanFile file = files.get((int) Math.floorMod(seed + i, (long) files.size()));
      // The start of a columnar file may hold no whole row group, and so give no rows.
      FileFormat format = FileFormats.of(file.storage());
      boolean cut =
          missing < file.bytesToRead()
              && !(format instanceof ParquetFormat || format instanceof OrcFormat)
              && format.isSplittable(file.file().path(), conf);
      ScanFile taken =
          file.head(cut ? (missing + splitBytes - 1) / splitBytes * splitBytes : Long.MAX_VALUE);
      sample.add(taken);
      missing -= taken.bytesToRead();
    }
    return sample;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SizeSample
        && table.equals(((SizeSample) other).table)
        && bytes == ((SizeSample) other).bytes;
  }

  @Override
  public int hashCode() {
    return Objects.hash(table, bytes);
  }
}
