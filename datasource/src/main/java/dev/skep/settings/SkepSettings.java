package dev.skep.settings;

import dev.skep.bucket.BucketingVersion;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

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
}
