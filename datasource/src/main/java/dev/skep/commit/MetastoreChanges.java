package dev.skep.commit;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.metastore.Statistics;
import dev.skep.partition.PartitionValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Changes to partitions, made in batches, with what is needed to take them back. */
public final class MetastoreChanges {
  private final List<PartitionImage> images = new ArrayList<>();
  private final List<Partition> added = new ArrayList<>();
  private final List<Partition> altered = new ArrayList<>();
  private final List<PartitionImage> dropped = new ArrayList<>();
  private final List<Table> alteredTables = new ArrayList<>();

  public void add(HiveTable table, Partition partition) {
    images.add(image(table, partition, null));
    added.add(partition);
  }

  /** Returns a copy of the partition, for the caller to change. */
  public Partition alter(HiveTable table, Partition partition) {
    images.add(image(table, partition, partition));
    Partition copy = partition.deepCopy();
    altered.add(copy);
    return copy;
  }

  public void drop(HiveTable table, Partition partition) {
    PartitionImage image = image(table, partition, partition);
    images.add(image);
    dropped.add(image);
  }

  /** Returns a copy of the table, for the caller to change. It is stored last. */
  public Table alter(HiveTable table) {
    Table copy = table.raw().deepCopy();
    alteredTables.add(copy);
    return copy;
  }

  /** Spark's statistics for a partitioned table do not outlive a change to its rows. */
  public void forgetTableStatistics(HiveTable table) {
    Map<String, String> stale = new HashMap<>(table.properties());
    Statistics.markStale(stale);
    if (!stale.equals(table.properties())) {
      alter(table).setParameters(stale);
    }
  }

  /** For a statement that moves no files, and so needs no {@link Commit}. */
  public void applyOrUndo(Metastore metastore) {
    try {
      apply(metastore);
    } catch (RuntimeException failure) {
      try {
        // A partition that another writer added first is not ours to drop.
        undo(
            ExceptionUtils.indexOfType(failure, AlreadyExistsException.class) < 0
                ? images
                : emptyList(),
            emptyList(),
            metastore);
      } catch (RuntimeException again) {
        failure.addSuppressed(again);
      }
      throw failure;
    }
  }

  void apply(Metastore metastore) {
    metastore.addPartitions(added);
    metastore.alterPartitions(altered);
    byTable(dropped)
        .forEach(
            (table, images) -> metastore.dropPartitions(table.get(0), table.get(1), names(images)));
    alteredTables.forEach(metastore::alterTable);
  }

  List<PartitionImage> images() {
    return images;
  }

  List<Table> alteredTables() {
    return alteredTables;
  }

  /** The folders of the partitions that exist afterwards. */
  Set<Path> liveFolders() {
    return Stream.concat(added.stream(), altered.stream())
        .map(partition -> new Path(partition.getSd().getLocation()))
        .collect(toSet());
  }

  static void undo(List<PartitionImage> images, List<List<String>> tables, Metastore metastore) {
    byTable(images)
        .forEach((table, ofTable) -> restore(table.get(0), table.get(1), ofTable, metastore));
    for (List<String> name : tables) {
      if (metastore.call(client -> client.tableExists(name.get(0), name.get(1)))) {
        // Others may have altered the table since, so its old state cannot simply be put back.
        Table table = metastore.rawTable(name.get(0), name.get(1));
        Statistics.markStale(table.getParameters());
        metastore.alterTable(table);
      }
    }
  }

  private static void restore(
      String database, String table, List<PartitionImage> images, Metastore metastore) {
    if (!metastore.call(client -> client.tableExists(database, table))) {
      return;
    }
    Map<List<String>, Partition> now =
        metastore.partitions(database, table, names(images)).stream()
            .collect(toMap(Partition::getValues, partition -> partition));
    List<String> drop = new ArrayList<>();
    List<Partition> add = new ArrayList<>();
    List<Partition> alter = new ArrayList<>();
    for (PartitionImage image : images) {
      Partition current = now.get(PartitionValues.inName(image.name));
      if (image.before == null) {
        if (current != null) {
          drop.add(image.name);
        }
      } else if (!image.before.equals(current)) {
        (current == null ? add : alter).add(image.before);
      }
    }
    metastore.dropPartitions(database, table, drop);
    metastore.addPartitions(add);
    metastore.alterPartitions(alter);
  }

  private static PartitionImage image(
      HiveTable table, Partition partition, @Nullable Partition before) {
    return new PartitionImage(
        table.database(), table.name(), table.partitionName(partition.getValues()), before);
  }

  private static Map<List<String>, List<PartitionImage>> byTable(List<PartitionImage> images) {
    return images.stream().collect(groupingBy(image -> Arrays.asList(image.database, image.table)));
  }

  private static List<String> names(List<PartitionImage> images) {
    return images.stream().map(image -> image.name).collect(toList());
  }
}
