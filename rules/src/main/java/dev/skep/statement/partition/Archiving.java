package dev.skep.statement.partition;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.skep.commit.Commit;
import dev.skep.commit.Disposal;
import dev.skep.commit.FolderFiles;
import dev.skep.commit.Staging;
import dev.skep.error.CommitErrors;
import dev.skep.error.PartitionErrors;
import dev.skep.error.TableErrors;
import dev.skep.files.ArchivePaths;
import dev.skep.files.DataFile;
import dev.skep.files.FileCopies;
import dev.skep.files.FilePaths;
import dev.skep.files.HadoopArchive;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.PartitionSpec;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Caches;
import dev.skep.statement.TargetTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;

/** ARCHIVE and UNARCHIVE PARTITION, with the files and metastore parameters that Hive uses. */
public final class Archiving {

  private static final String LEVEL = "archiving_level";
  private static final String ORIGINAL_LOCATION = "original_location";

  private final TargetTable target;
  private final PartitionSpec spec;
  private final Configuration conf;
  private final HiveTable table;
  private final List<String> prefix;

  public Archiving(TargetTable target, PartitionSpec spec) {
    if (!HiveSettings.ARCHIVE_ENABLED.in(target.session())) {
      throw PartitionErrors.archivingDisabled();
    }
    this.target = target;
    this.spec = spec;
    this.conf = target.conf();
    this.table = target.loadForChange();
    this.prefix = spec.leadingValues(table.qualifiedName(), target.values(table));
    if (table.isExternal()) {
      throw TableErrors.notManaged("Archiving", table.qualifiedName());
    }
  }

  public void archive() {
    List<FolderFiles> listed = target.list(table, spec);
    Path parent =
        prefix.size() == table.partitionColumns().size()
            ? listed.get(0).folder().location()
            : table.defaultLocation(prefix);
    Path archive = new Path(parent, ArchivePaths.ARCHIVE_NAME);
    HadoopArchive content = new HadoopArchive();
    for (FolderFiles partition : listed) {
      Folder folder = partition.folder();
      folder.checkNotArchived();
      if (!FilePaths.isWithin(folder.location(), parent)) {
        throw PartitionErrors.customLocation(folder.describe(), folder.location());
      }
      content.addFolder(FilePaths.relative(folder.location(), parent));
      partition
          .files()
          .forEach(file -> content.addFile(FilePaths.relative(file.path(), parent), file));
    }
    commit(
        listed,
        staging ->
            content.write(target.session(), new Path(staging.folder(), ArchivePaths.ARCHIVE_NAME)),
        (staging, commit) -> {
          commit.removeFrom(
              parent,
              listed.stream()
                  .flatMap(partition -> partition.files().stream())
                  .map(DataFile::path)
                  .collect(toList()));
          commit.move(new Path(staging.folder(), ArchivePaths.ARCHIVE_NAME), archive);
        },
        partition -> {
          Path original = new Path(partition.getSd().getLocation());
          partition.putToParameters(Folder.IS_ARCHIVED, "true");
          partition.putToParameters(LEVEL, Integer.toString(prefix.size()));
          partition.putToParameters(ORIGINAL_LOCATION, original.toString());
          partition
              .getSd()
              .setLocation(
                  ArchivePaths.inside(archive, FilePaths.relative(original, parent)).toString());
        });
  }

  public void unarchive() {
    List<FolderFiles> all = target.list(table, spec);
    List<FolderFiles> listed =
        all.stream().filter(partition -> partition.folder().isArchived()).collect(toList());
    if (listed.isEmpty()) {
      throw PartitionErrors.notArchived(all.get(0).folder().describe());
    }
    Map<Path, DataFile> restored = new LinkedHashMap<>();
    for (FolderFiles partition : listed) {
      Folder folder = partition.folder();
      if (levelOf(folder) != prefix.size()) {
        throw PartitionErrors.archivedAtAnotherLevel(
            folder.describe(), Integer.toString(levelOf(folder)));
      }
      Path original = new Path(requireNonNull(folder.parameters().get(ORIGINAL_LOCATION)));
      partition
          .files()
          .forEach(
              file ->
                  restored.put(
                      FilePaths.child(original, FilePaths.relative(file.path(), folder.location())),
                      file));
    }
    List<Path> places = new ArrayList<>(restored.keySet());
    BiFunction<Staging, Integer, Path> staged =
        (staging, number) -> new Path(staging.folder(), "restored/" + number);
    commit(
        listed,
        staging ->
            FileCopies.run(
                target.session(),
                IntStream.range(0, places.size())
                    .boxed()
                    .collect(
                        toMap(
                            i -> staged.apply(staging, i),
                            i -> singletonList(restored.get(places.get(i)))))),
        (staging, commit) -> {
          commit.remove(ArchivePaths.archiveOf(listed.get(0).folder().location()).get());
          IntStream.range(0, places.size())
              .forEach(i -> commit.move(staged.apply(staging, i), places.get(i)));
        },
        partition -> {
          partition.getSd().setLocation(partition.getParameters().remove(ORIGINAL_LOCATION));
          partition.putToParameters(Folder.IS_ARCHIVED, "false");
          partition.getParameters().remove(LEVEL);
        });
  }

  /** Copies without the lock, and then commits only if the partitions are as they were. */
  private void commit(
      List<FolderFiles> listed,
      Consumer<Staging> copy,
      BiConsumer<Staging, Commit> moves,
      Consumer<Partition> relabel) {
    Path root = table.folder().location();
    try (Staging staging = new Staging(root, conf)) {
      copy.accept(staging);
      try (Commit commit =
          new Commit(target.metastore(), singletonList(staging), singletonList(root))) {
        Map<List<String>, Partition> now =
            target.matching(table, spec).stream()
                .collect(toMap(Partition::getValues, partition -> partition));
        for (FolderFiles before : listed) {
          Partition partition = now.get(before.folder().values());
          if (partition == null
              || !FolderFiles.list(table.folder(partition), conf).files().equals(before.files())) {
            throw CommitErrors.tableChanged(before.folder().describe());
          }
          relabel.accept(commit.changes().alter(table, partition));
        }
        moves.accept(staging, commit);
        commit.apply(Disposal.of(table));
      }
    }
    Caches.refresh(target.session(), table.identifier());
  }

  /** How many partition columns the ARCHIVE statement named. */
  static int levelOf(Folder archived) {
    return NumberUtils.toInt(archived.parameters().get(LEVEL), archived.values().size());
  }

  /** An archive can only be dropped with all its partitions. */
  static void checkWhole(
      TargetTable target, HiveTable table, Folder member, List<Partition> dropped) {
    List<PartitionSpec.Term> terms = new ArrayList<>();
    IntStream.range(0, levelOf(member))
        .forEach(
            i ->
                terms.add(
                    new PartitionSpec.Term(
                        table.partitionColumns().fieldNames()[i], "=", member.values().get(i))));
    Set<List<String>> going = dropped.stream().map(Partition::getValues).collect(toSet());
    if (target.matching(table, new PartitionSpec(terms)).stream()
        .anyMatch(
            partition ->
                table.folder(partition).isArchived() && !going.contains(partition.getValues()))) {
      throw PartitionErrors.archived(member.describe());
    }
  }
}
