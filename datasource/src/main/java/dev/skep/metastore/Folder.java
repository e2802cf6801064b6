package dev.skep.metastore;

import dev.skep.bucket.BucketLayout;
import dev.skep.bucket.SortColumn;
import dev.skep.error.PartitionErrors;
import dev.skep.format.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/** A partition, or an unpartitioned table: one folder of files with one format and layout. */
public final class Folder {
  /** How the metastore marks a sort column that ascends; one that descends has 0. */
  public static final int ASCENDING = 1;

  /** The parameter by which Hive marks an archived partition. */
  public static final String IS_ARCHIVED = "is_archived";

  private final HiveTable table;
  private final StorageDescriptor descriptor;
  private final List<String> values;
  private final Map<String, String> parameters;

  Folder(
      HiveTable table,
      StorageDescriptor descriptor,
      List<String> values,
      Map<String, String> parameters) {
    this.table = table;
    this.descriptor = descriptor;
    this.values = values;
    this.parameters = parameters;
  }

  public HiveTable table() {
    return table;
  }

  /** Hive's own object. Change only a copy of it. */
  public StorageDescriptor descriptor() {
    return descriptor;
  }

  /** The partition's values as the metastore spells them; empty for a table. */
  public List<String> values() {
    return values;
  }

  public Map<String, String> parameters() {
    return parameters;
  }

  public Path location() {
    return new Path(descriptor.getLocation());
  }

  /** Equal for folders that one reader can read. */
  public Storage storage() {
    return table.storageOf(descriptor);
  }

  /** The partition's name; empty for a table. */
  public String name() {
    return table.partitionName(values);
  }

  /** The table or partition as an error message names it. */
  public String describe() {
    return values.isEmpty()
        ? table.qualifiedName()
        : table.qualifiedName() + " partition " + name();
  }

  public boolean isArchived() {
    return Boolean.parseBoolean(parameters.get(IS_ARCHIVED));
  }

  public void checkNotArchived() {
    if (isArchived()) {
      throw PartitionErrors.archived(describe());
    }
  }

  public boolean isBucketed() {
    return descriptor.getNumBuckets() > 0 && descriptor.getBucketColsSize() > 0;
  }

  /** The layout that the metastore claims, which the files need not have. */
  public Optional<BucketLayout> declaredLayout() {
    if (!isBucketed()) {
      return Optional.empty();
    }
    return table
        .knownBucketingVersion()
        .map(
            version ->
                new BucketLayout(
                    version, descriptor.getBucketCols(), descriptor.getNumBuckets(), order()));
  }

  private List<SortColumn> order() {
    List<SortColumn> order = new ArrayList<>();
    for (int i = 0; i < descriptor.getSortColsSize(); i++) {
      Order column = descriptor.getSortCols().get(i);
      order.add(
          column.getOrder() == ASCENDING
              ? SortColumn.ascending(column.getCol())
              : SortColumn.descending(column.getCol()));
    }
    return order;
  }
}
