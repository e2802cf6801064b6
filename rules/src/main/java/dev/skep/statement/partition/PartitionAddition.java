package dev.skep.statement.partition;

import dev.skep.error.PartitionErrors;
import dev.skep.files.FilePaths;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.PartitionSpec;
import dev.skep.partition.PartitionValues;
import dev.skep.statement.TargetTable;
import dev.skep.write.WriteLimits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE ... ADD PARTITION. */
public final class PartitionAddition {
  private final boolean skipsExisting;
  private final Map<PartitionSpec, Optional<String>> locations = new LinkedHashMap<>();

  private PartitionAddition(boolean skipsExisting) {
    this.skipsExisting = skipsExisting;
  }

  public static PartitionAddition ofNew() {
    return new PartitionAddition(false);
  }

  public static PartitionAddition ifMissing() {
    return new PartitionAddition(true);
  }

  public void add(PartitionSpec spec, @Nullable String location) {
    locations.put(spec, Optional.ofNullable(location));
  }

  public void run(TargetTable target) {
    WriteLimits.checkParts("partitions", locations.size());
    target.alter(
        (table, changes) -> {
          PartitionValues values = target.values(table);
          Map<String, Partition> wanted = new LinkedHashMap<>();
          locations.forEach(
              (spec, location) -> {
                List<String> texts = spec.allValues(table.qualifiedName(), values);
                Path folder =
                    location
                        .map(given -> resolve(given, table, target.conf()))
                        .orElseGet(() -> table.defaultLocation(texts));
                if (wanted.putIfAbsent(
                        table.partitionName(texts), table.newPartition(texts, folder))
                    != null) {
                  alreadyThere(table, table.partitionName(texts));
                }
              });
          for (Partition existing :
              target.metastore().partitions(table, new ArrayList<>(wanted.keySet()))) {
            alreadyThere(table, table.partitionName(existing.getValues()));
            wanted.remove(table.partitionName(existing.getValues()));
          }
          wanted.values().forEach(partition -> changes.add(table, partition));
          if (!wanted.isEmpty()) {
            changes.forgetTableStatistics(table);
          }
        });
  }

  private void alreadyThere(HiveTable table, String name) {
    if (!skipsExisting) {
      throw PartitionErrors.alreadyExists(table.qualifiedName(), name);
    }
  }

  /**
   * A relative location counts from the table's folder, and an absolute one is on its file system.
   */
  private static Path resolve(String location, HiveTable table, Configuration conf) {
    return FilePaths.qualified(new Path(table.folder().location(), location), conf);
  }
}
