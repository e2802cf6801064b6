package dev.skep.metastore;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;

import dev.skep.bucket.BucketingVersion;
import dev.skep.error.SkepException;
import dev.skep.error.TableErrors;
import dev.skep.files.FilePaths;
import dev.skep.format.Storage;
import dev.skep.format.value.ColumnTypes;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A table as the metastore holds it, with all that Spark's catalog model drops. */
public final class HiveTable {
  private final Table raw;
  private final StructType dataColumns;
  private final StructType partitionColumns;
  // Thousands of partitions share a few formats and column lists, and parsing types is slow.
  private final Map<List<?>, Storage> storages = new ConcurrentHashMap<>();

  /** The columns come from Spark, which keeps their case and knows those that a SerDe defines. */
  public HiveTable(Table raw, CatalogTable described) {
    this(
        raw,
        CharVarcharUtils.getRawSchema(described.dataSchema()),
        CharVarcharUtils.getRawSchema(described.partitionSchema()));
  }

  private HiveTable(Table raw, StructType dataColumns, StructType partitionColumns) {
    this.raw = raw;
    this.dataColumns = dataColumns;
    this.partitionColumns = partitionColumns;
  }

  /** The same table with newer metadata. */
  public HiveTable with(Table newer) {
    return new HiveTable(newer, dataColumns, partitionColumns);
  }

  /** Hive's own object. Change only a copy of it. */
  public Table raw() {
    return raw;
  }

  public String database() {
    return raw.getDbName();
  }

  public String name() {
    return raw.getTableName();
  }

  public String qualifiedName() {
    return database() + "." + name();
  }

  public TableIdentifier identifier() {
    return new TableIdentifier(name(), Scala.some(database()));
  }

  public Map<String, String> properties() {
    return raw.isSetParameters() ? raw.getParameters() : emptyMap();
  }

  /** The columns that are stored in files. Their types keep char and varchar. */
  public StructType dataColumns() {
    return dataColumns;
  }

  public StructType partitionColumns() {
    return partitionColumns;
  }

  public boolean isPartitioned() {
    return raw.getPartitionKeysSize() > 0;
  }

  public boolean isExternal() {
    return TableType.EXTERNAL_TABLE.name().equals(raw.getTableType());
  }

  /** Whether dropping or truncating a partition may remove its files. */
  public boolean ownsFiles() {
    return !isExternal() || Boolean.parseBoolean(properties().get("external.table.purge"));
  }

  /** Whether rows may be added only to a folder that is empty. */
  public boolean isImmutable() {
    return Boolean.parseBoolean(properties().get("immutable"));
  }

  public boolean skipsTrash() {
    return Boolean.parseBoolean(properties().get("auto.purge"));
  }

  public BucketingVersion bucketingVersion() {
    return knownBucketingVersion().orElseThrow(this::unknownVersion);
  }

  public SkepException unknownVersion() {
    return TableErrors.unknownBucketingVersion(
        qualifiedName(), properties().getOrDefault(BucketingVersion.PROPERTY, ""));
  }

  /** Empty if the table names a version that Hive does not have. */
  public Optional<BucketingVersion> knownBucketingVersion() {
    try {
      return Optional.of(
          BucketingVersion.parse(properties().getOrDefault(BucketingVersion.PROPERTY, "1")));
    } catch (IllegalArgumentException unknown) {
      return Optional.empty();
    }
  }

  /** The table's own folder: all its data if unpartitioned, else the pattern for new partitions. */
  public Folder folder() {
    return new Folder(this, raw.getSd(), emptyList(), properties());
  }

  public Folder folder(Partition partition) {
    return new Folder(
        this,
        partition.getSd(),
        partition.getValues(),
        partition.isSetParameters() ? partition.getParameters() : emptyMap());
  }

  /**
   * A partition's name, such as {@code day=1/hour=07}, or the start of one. It is also its path.
   */
  public String partitionName(List<String> values) {
    return FileUtils.makePartName(
        Arrays.asList(partitionColumns.fieldNames()).subList(0, values.size()), values);
  }

  /** Where a partition goes unless it is given a location. */
  public Path defaultLocation(List<String> values) {
    return FilePaths.child(folder().location(), partitionName(values));
  }

  /** A partition that the metastore does not have yet, in the table's format and layout. */
  public Partition newPartition(List<String> values, Path location) {
    StorageDescriptor descriptor = raw.getSd().deepCopy();
    descriptor.setLocation(location.toString());
    return new Partition(
        new ArrayList<>(values), database(), name(), 0, 0, descriptor, new HashMap<>());
  }

  Storage storageOf(StorageDescriptor descriptor) {
    return storages.computeIfAbsent(
        Arrays.asList(
            descriptor.getInputFormat(),
            descriptor.getOutputFormat(),
            descriptor.getSerdeInfo(),
            descriptor.getCols()),
        key -> describe(descriptor));
  }

  private Storage describe(StorageDescriptor descriptor) {
    Map<String, String> properties = new HashMap<>(descriptor.getSerdeInfo().getParameters());
    properties.putAll(properties());
    properties
        .entrySet()
        .removeIf(
            entry ->
                entry.getValue() == null
                    || StringUtils.startsWithAny(entry.getKey(), "spark.sql.", "skep."));
    boolean sameColumns =
        descriptor.getColsSize() == 0 || descriptor.getCols().equals(raw.getSd().getCols());
    return new Storage(
        descriptor.getInputFormat(),
        descriptor.getOutputFormat(),
        descriptor.getSerdeInfo().getSerializationLib(),
        properties,
        sameColumns ? dataColumns : schemaOf(descriptor.getCols()));
  }

  public static StructType schemaOf(List<FieldSchema> fields) {
    return new StructType(
        fields.stream()
            .map(field -> ColumnTypes.field(field.getName(), ColumnTypes.parse(field.getType())))
            .toArray(StructField[]::new));
  }
}
