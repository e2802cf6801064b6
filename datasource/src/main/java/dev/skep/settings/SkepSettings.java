package dev.skep.settings;

import dev.skep.bucket.BucketingVersion;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** Skep's own settings. */
public final class SkepSettings {
  /** False gives stock Spark back. */
  public static final Setting<Boolean> ENABLED = Setting.flag("spark.sql.skep.enabled", "true");

  /** The hash for new tables and for DISTRIBUTE BY: 1 suits every Hive, 2 matches Hive 4. */
  public static final Setting<BucketingVersion> BUCKETING_VERSION =
      new Setting<>("spark.sql.skep.bucketingVersion", "1", "1 or 2", BucketingVersion::parse);

  public static final List<Setting<?>> ALL =
      Collections.unmodifiableList(Arrays.asList(ENABLED, BUCKETING_VERSION));

  private SkepSettings() {}

  /** The version that a table's properties name, or else the session's. */
  public static BucketingVersion bucketingVersion(
      SparkSession session, Map<String, String> properties) {
    return Optional.ofNullable(properties.get(BucketingVersion.PROPERTY))
        .map(BUCKETING_VERSION::parse)
        .orElseGet(() -> BUCKETING_VERSION.in(session));
  }
}
