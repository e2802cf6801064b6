package dev.skep.metastore;

import dev.skep.bucket.BucketingVersion;
import dev.skep.error.SessionErrors;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.types.StructType;

/** A table as the metastore holds it, with all that Spark's catalog model drops. */
public final class HiveTable {
  private final Table raw;

  // Thousands of partitions share a few column lists, and parsing types is slow.
  private final Map<List<FieldSchema>, StructType> schemas = new ConcurrentHashMap<>();

  public HiveTable(Table raw) {
    this.raw = raw;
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

  public Map<String, String> properties() {
    return raw.isSetParameters() ? raw.getParameters() : Collections.emptyMap();
  }

  /** The columns that are stored in files. Their types keep char and varchar. */
  public StructType dataColumns() {
    return schemaOf(raw.getSd().getCols());
  }

  public StructType partitionColumns() {
    return schemaOf(raw.getPartitionKeys());
  }

  public boolean isPartitioned() {
    return raw.getPartitionKeysSize() > 0;
  }

  public boolean isTransactional() {
    return Boolean.parseBoolean(properties().get("transactional"));
  }

  public BucketingVersion bucketingVersion() {
    return knownBucketingVersion()
        .orElseThrow(
            () ->
                SessionErrors.unknownBucketingVersion(
                    qualifiedName(), properties().getOrDefault(BucketingVersion.PROPERTY, "")));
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
    return new Folder(this, raw.getSd(), Collections.emptyList(), properties());
  }

  public Folder folder(Partition partition) {
    return new Folder(
        this,
        partition.getSd(),
        partition.getValues(),
        partition.isSetParameters() ? partition.getParameters() : Collections.emptyMap());
  }

  StructType schemaOf(List<FieldSchema> fields) {
    return schemas.computeIfAbsent(fields, HiveTable::parse);
  }

  private static StructType parse(List<FieldSchema> fields) {
    StructType schema = new StructType();
    for (FieldSchema field : fields) {
      schema =
          schema.add(field.getName(), CatalystSqlParser$.MODULE$.parseDataType(field.getType()));
    }
    return schema;
  }
}
