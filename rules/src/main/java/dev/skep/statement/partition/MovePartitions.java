package dev.skep.statement.partition;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.skep.commit.Commit;
import dev.skep.commit.Disposal;
import dev.skep.commit.MetastoreChanges;
import dev.skep.error.PartitionErrors;
import dev.skep.error.TableErrors;
import dev.skep.files.DataFiles;
import dev.skep.files.FileOperations;
import dev.skep.files.FilePaths;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.SupportedTables;
import dev.skep.partition.PartitionSpec;
import dev.skep.rule.SkepCommand;
import dev.skep.rule.TableNames;
import dev.skep.statement.TargetTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * RENAME PARTITION and EXCHANGE PARTITION. A partition keeps its format, its layout and its proof.
 */
public final class MovePartitions {
  private MovePartitions() {}

  public static void rename(TargetTable target, PartitionSpec from, PartitionSpec to) {
    HiveTable known = target.load();
    from.checkNamesOne(known.qualifiedName(), target.values(known));
    List<String> values = to.allValues(known.qualifiedName(), target.values(known));
    Function<HiveTable, Partition> check =
        table -> {
          Partition partition = target.existing(table, from).get(0);
          refuseExisting(target, table, singletonList(values));
          return partition;
        };
    if (known.isExternal()) {
      // As in Hive, an external table's files stay where they are.
      target.alter(
          (table, changes) -> {
            Partition partition = check.apply(table);
            reregister(
                table, partition, table, values, table.folder(partition).location(), changes);
          });
    } else {
      target.commit(
          Disposal.TRASH,
          (table, commit) -> move(table, check.apply(table), table, values, commit, target.conf()));
    }
  }

  public static LogicalPlan exchange(
      TargetTable target, List<String> sourceName, PartitionSpec spec) {
    TargetTable source =
        new TargetTable(
            target.session(),
            TableNames.hiveTable(target.session(), sourceName)
                .orElseThrow(() -> TableErrors.needsHiveTable(String.join(".", sourceName))));
    return SkepCommand.of(
        "ExchangePartitions",
        () ->
            Commit.run(
                target.session(),
                Arrays.asList(target.load(), source.load()),
                Disposal.TRASH,
                commit -> {
                  HiveTable from = source.load();
                  HiveTable to = target.load();
                  checkExchange(source, target, spec)
                      .forEach(
                          partition ->
                              move(
                                  from,
                                  partition,
                                  to,
                                  partition.getValues(),
                                  commit,
                                  target.conf()));
                  commit.changes().forgetTableStatistics(from);
                  commit.changes().forgetTableStatistics(to);
                }),
        () -> {
          HiveTable from = source.load();
          String to = target.described().qualifiedName();
          return checkExchange(source, target, spec).stream()
              .map(partition -> "Moves " + from.folder(partition).describe() + " to " + to)
              .sorted()
              .collect(toList());
        });
  }

  private static List<Partition> checkExchange(
      TargetTable source, TargetTable target, PartitionSpec spec) {
    SupportedTables.refuseTransactional(source.described());
    SupportedTables.refuseTransactional(target.described());
    HiveTable from = source.load();
    HiveTable to = target.load();
    if (!columnsOf(from).equalsIgnoreCase(columnsOf(to))) {
      throw PartitionErrors.differentColumns(from.qualifiedName(), to.qualifiedName());
    }
    spec.checkNamesLeadingColumns(from.qualifiedName(), source.values(from));
    List<Partition> partitions = source.existing(from, spec);
    refuseExisting(target, to, partitions.stream().map(Partition::getValues).collect(toList()));
    return partitions;
  }

  private static String columnsOf(HiveTable table) {
    return table.dataColumns().catalogString() + table.partitionColumns().catalogString();
  }

  private static void refuseExisting(
      TargetTable target, HiveTable table, List<List<String>> values) {
    Set<List<String>> existing = target.metastore().partitionsByValues(table, values).keySet();
    if (!existing.isEmpty()) {
      throw PartitionErrors.alreadyExists(
          table.qualifiedName(), table.partitionName(existing.iterator().next()));
    }
  }

  private static void move(
      HiveTable from,
      Partition partition,
      HiveTable to,
      List<String> values,
      Commit commit,
      Configuration conf) {
    Path source = from.folder(partition).location();
    Path destination = to.defaultLocation(values);
    // A folder that holds the whole table cannot move, and one that is in place need not.
    if (source.equals(destination) || FilePaths.isWithin(from.folder().location(), source)) {
      reregister(from, partition, to, values, source, commit.changes());
      return;
    }
    reregister(from, partition, to, values, destination, commit.changes());
    if (FileOperations.of(destination, conf).exists(destination)) {
      if (!DataFiles.under(destination, conf).isEmpty()) {
        throw PartitionErrors.folderInUse(destination);
      }
      commit.remove(destination);
    }
    if (FileOperations.of(source, conf).exists(source)) {
      commit.move(source, destination);
    }
  }

  private static void reregister(
      HiveTable from,
      Partition partition,
      HiveTable to,
      List<String> values,
      Path location,
      MetastoreChanges changes) {
    from.folder(partition).checkNotArchived();
    Partition moved = partition.deepCopy();
    moved.setDbName(to.database());
    moved.setTableName(to.name());
    moved.setValues(new ArrayList<>(values));
    moved.getSd().setLocation(location.toString());
    if (moved.getSd().isSetSkewedInfo()
        && moved.getSd().getSkewedInfo().isSetSkewedColValueLocationMaps()) {
      Path old = from.folder(partition).location();
      moved
          .getSd()
          .getSkewedInfo()
          .getSkewedColValueLocationMaps()
          .replaceAll(
              (skewed, folder) ->
                  FilePaths.child(location, FilePaths.relative(new Path(folder), old)).toString());
    }
    changes.add(to, moved);
    changes.drop(from, partition);
  }
}
