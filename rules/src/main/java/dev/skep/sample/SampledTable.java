package dev.skep.sample;

import static java.util.Collections.emptyMap;

import dev.skep.bucket.BucketLayout;
import dev.skep.bucket.BucketingVersion;
import dev.skep.bucket.LayoutProperties;
import dev.skep.delta.Delta;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.metastore.SupportedTables;
import dev.skep.read.HiveRelations;
import dev.skep.scan.MetastoreSource;
import dev.skep.scan.ReadTable;
import dev.skep.scan.TableSource;
import dev.skep.settings.SkepSettings;
import dev.skep.spark.Scala;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;

/** The hash and the buckets of whatever a TABLESAMPLE clause follows. */
final class SampledTable {
  private final BucketingVersion version;
  private final @Nullable BucketLayout layout;
  private final @Nullable String hiveName;

  private SampledTable(
      BucketingVersion version, @Nullable BucketLayout layout, @Nullable String hiveName) {
    this.version = version;
    this.layout = layout;
    this.hiveName = hiveName;
  }

  static SampledTable of(SparkSession session, LogicalPlan relation) {
    Optional<CatalogTable> hive = hiveTable(relation);
    if (hive.isPresent()) {
      HiveTable table = new Metastore(session).tableToRead(hive.get());
      return new SampledTable(
          table.bucketingVersion(),
          table.folder().declaredLayout().orElse(null),
          table.qualifiedName());
    }
    Map<String, String> properties = propertiesOf(relation);
    BucketingVersion version = SkepSettings.bucketingVersion(session, properties);
    return new SampledTable(version, LayoutProperties.read(properties).orElse(null), null);
  }

  static Optional<TableSource> hiveSource(SparkSession session, LogicalPlan relation) {
    return hiveTable(relation)
        .filter(SupportedTables::isSupported)
        .map(table -> new MetastoreSource(session, table));
  }

  private static Optional<CatalogTable> hiveTable(LogicalPlan relation) {
    if (relation instanceof HiveTableRelation) {
      return Optional.of(((HiveTableRelation) relation).tableMeta());
    }
    Optional<CatalogTable> swapped =
        HiveRelations.readTableOf(relation)
            .map(ReadTable::source)
            .filter(MetastoreSource.class::isInstance)
            .map(source -> ((MetastoreSource) source).described());
    return swapped.isPresent() ? swapped : HiveRelations.tableOf(relation);
  }

  private static Map<String, String> propertiesOf(LogicalPlan relation) {
    if (relation instanceof DataSourceV2Relation) {
      return ((DataSourceV2Relation) relation).table().properties();
    }
    if (relation instanceof LogicalRelation) {
      LogicalRelation files = (LogicalRelation) relation;
      return Delta.propertiesOf(files)
          .orElseGet(
              () ->
                  Scala.optional(files.catalogTable())
                      .map(table -> Scala.javaMap(table.properties()))
                      .orElse(emptyMap()));
    }
    return emptyMap();
  }

  BucketingVersion version() {
    return version;
  }

  Optional<BucketLayout> layout() {
    return Optional.ofNullable(layout);
  }

  Optional<String> hiveName() {
    return Optional.ofNullable(hiveName);
  }
}
