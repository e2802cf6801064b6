package dev.skep.statement.partition;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.skep.error.PartitionErrors;
import dev.skep.files.ArchivePaths;
import dev.skep.files.DataFiles;
import dev.skep.files.FileOperations;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.PartitionValues;
import dev.skep.rule.SkepCommand;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Concurrently;
import dev.skep.statement.TargetTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** MSCK: compares a table's folders with its partitions. */
public final class PartitionCheck {
  /** What MSCK REPAIR does about a difference. */
  public enum Fix {
    ADD,
    DROP
  }

  private final TargetTable target;

  public PartitionCheck(TargetTable target) {
    this.target = target;
  }

  public LogicalPlan report() {
    return SkepCommand.returning(
        "CheckPartitions",
        new StructType()
            .add("partition", DataTypes.StringType)
            .add("problem", DataTypes.StringType),
        () -> {
          Differences found = new Differences(target.load());
          return Stream.concat(
                  found.unregistered.keySet().stream()
                      .map(name -> RowFactory.create(name, "not in the metastore")),
                  found.missing.stream()
                      .map(
                          partition ->
                              RowFactory.create(
                                  found.table.partitionName(partition.getValues()),
                                  "missing from the file system")))
              .collect(toList());
        });
  }

  public LogicalPlan repair(Set<Fix> fixes) {
    return SkepCommand.of(
        "RepairPartitions",
        () ->
            target.alter(
                (table, changes) -> {
                  Differences found = new Differences(table);
                  if (fixes.contains(Fix.ADD)) {
                    found.unregistered.forEach(
                        (name, folder) ->
                            changes.add(
                                table, table.newPartition(PartitionValues.inName(name), folder)));
                  }
                  if (fixes.contains(Fix.DROP)) {
                    found.missing.forEach(partition -> changes.drop(table, partition));
                  }
                  changes.forgetTableStatistics(table);
                }));
  }

  private final class Differences {
    final HiveTable table;
    final SortedMap<String, Path> unregistered = new TreeMap<>();
    final List<Partition> missing = new ArrayList<>();

    Differences(HiveTable table) {
      this.table = table;
      if (!table.isPartitioned()) {
        return;
      }
      Configuration conf = target.conf();
      List<String> names = target.metastore().partitionNames(table);
      folders(conf)
          .forEach((folder, values) -> unregistered.put(table.partitionName(values), folder));
      // Only a partition that has no folder of its own name needs a closer look.
      List<String> elsewhere =
          names.stream().filter(name -> unregistered.remove(name) == null).collect(toList());
      List<Partition> suspects = target.metastore().partitions(table, elsewhere);
      unregistered.values().removeAll(suspects.stream().map(this::placeOf).collect(toSet()));
      missing.addAll(
          Concurrently.filter(
              suspects,
              partition ->
                  !FileOperations.of(placeOf(partition), conf).exists(placeOf(partition))));
    }

    /** The partition's folder, or the archive that holds it. */
    private Path placeOf(Partition partition) {
      Path location = table.folder(partition).location();
      return ArchivePaths.archiveOf(location).orElse(location);
    }

    private Map<Path, List<String>> folders(Configuration conf) {
      PartitionValues values = target.values(table);
      FileOperations files = FileOperations.of(table.folder().location(), conf);
      Map<Path, List<String>> level =
          Collections.singletonMap(table.folder().location(), emptyList());
      for (int column = 0; column < table.partitionColumns().size(); column++) {
        List<Path> parents = new ArrayList<>(level.keySet());
        List<List<FileStatus>> entries = Concurrently.map(parents, files::list);
        Map<Path, List<String>> below = new HashMap<>();
        for (int i = 0; i < parents.size(); i++) {
          List<String> above = requireNonNull(level.get(parents.get(i)));
          for (FileStatus entry : entries.get(i)) {
            valueOf(entry, column, values)
                .ifPresent(
                    value ->
                        below.put(entry.getPath(), ListUtils.union(above, singletonList(value))));
          }
        }
        level = below;
      }
      return level;
    }

    private Optional<String> valueOf(FileStatus entry, int column, PartitionValues values) {
      String name = entry.getPath().getName();
      String expected = table.partitionColumns().fieldNames()[column];
      String value = FileUtils.unescapePathName(StringUtils.substringAfter(name, "="));
      boolean named =
          FileUtils.unescapePathName(StringUtils.substringBefore(name, "="))
                  .equalsIgnoreCase(expected)
              && !value.isEmpty();
      if (entry.isDirectory()
          && named
          && (value.equals(values.nullName()) || values.parse(column, value) != null)) {
        return Optional.of(value);
      }
      boolean harmless =
          !entry.isDirectory()
              || DataFiles.isHidden(name)
              || name.equals(ArchivePaths.ARCHIVE_NAME);
      if (!harmless
          && HiveSettings.MSCK_PATH_VALIDATION
              .given(target.session())
              .filter("throw"::equalsIgnoreCase)
              .isPresent()) {
        throw PartitionErrors.invalidFolder(entry.getPath(), expected);
      }
      return Optional.empty();
    }
  }
}
