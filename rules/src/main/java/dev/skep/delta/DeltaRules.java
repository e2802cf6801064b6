package dev.skep.delta;

import org.apache.spark.sql.SparkSessionExtensions;

/** Registers the rules that need Delta's classes. */
final class DeltaRules {
  private DeltaRules() {}

  static void addTo(SparkSessionExtensions extensions) {
    extensions.injectResolutionRule(OverwriteWrittenPartitions::new);
    extensions.injectPostHocResolutionRule(WriteDeltaBuckets::new);
  }
}
