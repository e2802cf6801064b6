package dev.skep.scan;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.skep.format.FileFormat;
import dev.skep.format.FileFormats;
import dev.skep.format.ReadRequest;
import dev.skep.format.ReaderFactory;
import dev.skep.format.Storage;
import dev.skep.format.value.ColumnTypes;
import dev.skep.spark.Scala;
import dev.skep.spark.SharedConfiguration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A scan's files, divided among tasks. */
public final class ScanBatch implements Batch {
  // Below this, a second task costs more than it saves.
  private static final long ONE_TASK_BYTES = 64 << 10;

  private final TableScan scan;
  private final List<SortOrder> mergeOrder;
  private final SharedConfiguration conf;
  private final IdentityHashMap<Storage, Integer> positions = new IdentityHashMap<>();
  private final List<FileFormat> formats = new ArrayList<>();
  private final List<InputPartition> tasks = new ArrayList<>();

  private ScanBatch(TableScan scan, List<SortOrder> mergeOrder) {
    this.scan = scan;
    this.mergeOrder = mergeOrder;
    this.conf = SharedConfiguration.of(scan.session());
  }

  /** Tasks of about equal size, as Spark makes for its own files, but in listing order. */
  public static ScanBatch split(TableScan scan, List<ScanFile> files) {
    ScanBatch batch = new ScanBatch(scan, emptyList());
    batch.divide(files);
    return batch;
  }

  /**
   * One task for each group. Given an order, over the scan's columns by position, it merges them.
   */
  public static ScanBatch grouped(
      TableScan scan, List<List<ScanFile>> groups, List<SortOrder> mergeOrder) {
    ScanBatch batch = new ScanBatch(scan, mergeOrder);
    for (List<ScanFile> group : groups) {
      batch.tasks.add(
          new ScanTask(
              group.stream()
                  .map(file -> new Split(file, 0, file.bytesToRead(), batch.formatOf(file)))
                  .collect(toList())));
    }
    return batch;
  }

  /** The most bytes that Spark would give to one task that reads these files. */
  public static long taskBytes(SparkSession session, List<ScanFile> files) {
    SQLConf settings = session.sessionState().conf();
    long openCost = settings.filesOpenCostInBytes();
    long total = files.stream().mapToLong(file -> file.bytesToRead() + openCost).sum();
    int fewestTasks =
        Scala.optional(settings.filesMinPartitionNum())
            .map(Integer.class::cast)
            .orElseGet(session::leafNodeDefaultParallelism);
    long bytes =
        Math.min(
            settings.filesMaxPartitionBytes(),
            Math.max(openCost, (total + fewestTasks - 1) / fewestTasks));
    return Math.max(
        Math.max(bytes, 1),
        total
            / Scala.optional(settings.filesMaxPartitionNum())
                .map(Integer.class::cast)
                .orElse(Integer.MAX_VALUE));
  }

  private void divide(List<ScanFile> files) {
    SQLConf settings = scan.session().sessionState().conf();
    long limit = taskBytes(scan.session(), files);
    boolean tiny =
        files.stream().mapToLong(ScanFile::bytesToRead).sum() <= Math.min(ONE_TASK_BYTES, limit)
            && files.size() <= 32;
    long openCost = tiny ? 0 : settings.filesOpenCostInBytes();
    List<Split> splits = new ArrayList<>();
    long taken = 0;
    for (ScanFile file : files) {
      int format = formatOf(file);
      long size = file.bytesToRead();
      long step =
          size > limit && formats.get(format).isSplittable(file.file().path(), conf.get())
              ? limit
              : size;
      for (long start = 0; start < size; start += step) {
        long length = Math.min(step, size - start);
        if (!splits.isEmpty() && taken + length > limit) {
          tasks.add(new ScanTask(splits));
          splits = new ArrayList<>();
          taken = 0;
        }
        splits.add(new Split(file, start, length, format));
        taken += length + openCost;
      }
    }
    if (!splits.isEmpty()) {
      tasks.add(new ScanTask(splits));
    }
  }

  private int formatOf(ScanFile file) {
    return positions.computeIfAbsent(
        file.storage(),
        storage -> {
          formats.add(FileFormats.of(storage));
          return formats.size() - 1;
        });
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return tasks.toArray(new InputPartition[0]);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    StructType tableColumns = scan.source().dataColumns();
    // Spark's schema has string where the table's has char or varchar.
    StructField[] stored =
        Arrays.stream(scan.readSchema().fields())
            .filter(field -> ColumnTypes.indexOf(tableColumns, field.name()) >= 0)
            .map(
                field -> {
                  DataType declared = ColumnTypes.fieldNamed(tableColumns, field.name()).dataType();
                  return ColumnTypes.field(
                      field.name(),
                      ColumnTypes.narrowed(declared, field.dataType(), (leaf, plain) -> leaf));
                })
            .toArray(StructField[]::new);
    ReadRequest request = new ReadRequest(new StructType(stored), tableColumns, scan.dataFilters());
    ReaderFactory[] readers =
        formats.stream()
            .map(format -> format.reader(scan.session(), request))
            .toArray(ReaderFactory[]::new);
    return new TaskReaders(
        readers,
        new SplitColumns(scan.readSchema(), request.columns(), scan.source().partitionColumns()),
        mergeOrder,
        conf);
  }
}
