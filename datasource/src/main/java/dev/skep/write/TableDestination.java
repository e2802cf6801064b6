package dev.skep.write;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.skep.commit.Staging;
import dev.skep.error.WriteErrors;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.partition.PartitionSelector;
import dev.skep.scan.ScanFile;
import dev.skep.settings.HiveSettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.collections4.ListUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** An insert's table, with the partition values that the statement gives. */
public final class TableDestination implements Destination {
  /** What an insert does to the rows that are there. */
  public enum Mode {
    APPEND,
    /** Replaces the partitions that it writes. */
    OVERWRITE
  }

  private final Output output;
  private final HiveTable table;
  private final List<String> staticValues;
  private final Mode mode;
  private final WriteLimits limits;
  private final FileShaping shaping;
  private @Nullable PartitionSelector emptied;

  public TableDestination(
      Output output,
      HiveTable table,
      List<String> staticValues,
      Mode mode,
      WriteLimits limits,
      FileShaping shaping) {
    this.output = output;
    this.table = table;
    this.staticValues = staticValues;
    this.mode = mode;
    this.limits = limits;
    this.shaping = shaping;
  }

  public WriteJob job(StructType dynamicColumns) {
    return new WriteJob(output, dynamicColumns, limits, this);
  }

  /** Also replaces these partitions, whether or not rows go to them. */
  public void alsoReplace(PartitionSelector partitions) {
    emptied = partitions;
  }

  @Override
  public String name() {
    return (mode == Mode.OVERWRITE ? "overwrite " : "append to ")
        + table.qualifiedName()
        + (staticValues.isEmpty() ? "" : " " + table.partitionName(staticValues));
  }

  @Override
  public Path stagingParent() {
    if (mode == Mode.OVERWRITE && !table.isPartitioned()) {
      ProtectedFolders.checkTable(output.session(), table);
    }
    return table.folder().location();
  }

  @Override
  public List<String> preview() {
    if (mode == Mode.APPEND) {
      return emptyList();
    }
    if (isDynamic()) {
      return singletonList(
          "Replaces the partitions of "
              + table.qualifiedName()
              + " that get rows, which are known only when it runs");
    }
    return table.isPartitioned()
        ? existing(singletonList(staticValues)).values().stream()
            .map(partition -> "Replaces " + table.folder(partition).describe())
            .collect(toList())
        : singletonList("Replaces " + table.qualifiedName());
  }

  private boolean isDynamic() {
    return staticValues.size() < table.partitionColumns().size();
  }

  private Map<List<String>, Partition> existing(Collection<List<String>> values) {
    return table.isPartitioned()
        ? new Metastore(output.session()).partitionsByValues(table, values)
        : emptyMap();
  }

  @Override
  public void receive(List<StagedFile> files, int tasks, Staging staging, Publication publication) {
    Map<List<String>, List<StagedFile>> byFolder = new LinkedHashMap<>();
    if (!isDynamic()) {
      byFolder.put(staticValues, new ArrayList<>());
    }
    files.forEach(
        file ->
            byFolder
                .computeIfAbsent(
                    ListUtils.union(staticValues, file.partition()), values -> new ArrayList<>())
                .add(file));
    checkLimits(byFolder.size(), files.size());
    TableUpdate update = publication.update(table);
    if (emptied != null) {
      update.empty(emptied);
    }
    if (mode == Mode.APPEND) {
      appendInOlderForms(byFolder, update);
    }
    shaping
        .shape(output, byFolder, staging)
        .forEach(
            (values, shaped) -> {
              FolderUpdate folder = update.folder(values, table.folder(), output).add(shaped);
              if (mode == Mode.OVERWRITE) {
                folder.overwrite();
              }
            });
  }

  private void checkLimits(int folders, int files) {
    if (isDynamic()) {
      limits.checkPartitions(folders);
      if (folders == 0 && HiveSettings.ERROR_ON_EMPTY_PARTITION.in(output.session())) {
        throw WriteErrors.noPartitionWritten();
      }
    }
    limits.checkFiles(
        output.claim().map(claim -> (long) claim.layout().count() * folders).orElse((long) files));
  }

  /**
   * A partition from before an ALTER TABLE keeps its format and buckets, so its new rows take them.
   */
  private void appendInOlderForms(
      Map<List<String>, List<StagedFile>> byFolder, TableUpdate update) {
    Map<Folder, List<ScanFile>> older = new LinkedHashMap<>();
    for (Partition partition : existing(byFolder.keySet()).values()) {
      if (!TableUpdate.hasSameForm(partition.getSd(), table.raw().getSd())) {
        List<StagedFile> staged = requireNonNull(byFolder.remove(partition.getValues()));
        older.put(
            table.folder(partition),
            staged.stream()
                .map(file -> new ScanFile(file.file(), output.storage(), InternalRow.empty()))
                .collect(toList()));
      }
    }
    FolderRewriter.rewrite(output.session(), older, update);
  }
}
