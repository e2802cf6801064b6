package dev.skep.statement.load;

import static java.util.stream.Collectors.toList;

import dev.skep.commit.Staging;
import dev.skep.files.DataFile;
import dev.skep.files.FilePaths;
import dev.skep.format.Storage;
import dev.skep.format.value.ColumnTypes;
import dev.skep.insert.InsertColumns;
import dev.skep.insert.TableInsert;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.PartitionSpec;
import dev.skep.rule.SkepCommand;
import dev.skep.spark.Plans;
import dev.skep.statement.TargetTable;
import dev.skep.write.FolderUpdate;
import dev.skep.write.Output;
import dev.skep.write.Publication;
import dev.skep.write.StagedFile;
import dev.skep.write.TableDestination;
import dev.skep.write.WriteJob;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.types.StructType;

/**
 * LOAD DATA: moves the files in, or inserts their rows where moving would break the table's layout.
 */
public final class LoadFiles {
  private final TargetTable target;
  private final SparkSession session;
  private final LoadSource source;
  private final PartitionSpec spec;
  private final TableDestination.Mode mode;

  public LoadFiles(
      TargetTable target, LoadSource source, PartitionSpec spec, TableDestination.Mode mode) {
    this.target = target;
    this.session = target.session();
    this.source = source;
    this.spec = spec;
    this.mode = mode;
  }

  public LogicalPlan command() {
    return SkepCommand.of(
        "LoadHiveData",
        this::run,
        () -> insert().destination(mode, new OneRowRelation()).preview());
  }

  private TableInsert insert() {
    return new TableInsert(session, target.described(), spec.asClause());
  }

  private void run() {
    TableInsert insert = insert();
    HiveTable table = insert.table();
    StructType dynamic = insert.clause().dynamicColumns();
    Folder form =
        insert
            .existingPartition()
            .filter(partition -> mode == TableDestination.Mode.APPEND)
            .orElse(table.folder());
    Storage storage =
        source.storage(
            form.storage().withColumns(ColumnTypes.concat(table.dataColumns(), dynamic)));
    List<DataFile> files = source.files(target.conf());
    FormatCheck.check(session, table.qualifiedName(), storage, files);
    try (Publication publication = new Publication(session)) {
      Path root = insert.destination(mode, new OneRowRelation()).stagingParent();
      if (form.descriptor().getNumBuckets() > 0 || !dynamic.isEmpty() || source.hasOwnFormat()) {
        LogicalPlan rows = source.query(session, files, storage, () -> publication.stagingIn(root));
        Plans.run(
            session,
            WriteJob.joining(publication, insert.plan(rows, InsertColumns::byPosition, mode)));
      } else {
        Path folder =
            insert
                .existingPartition()
                .map(Folder::location)
                .orElseGet(() -> table.defaultLocation(insert.clause().staticValues()));
        move(
            files,
            folder,
            publication
                .update(table)
                .folder(insert.clause().staticValues(), form, Output.plain(session, storage)),
            publication.stagingIn(root));
      }
      publication.commit();
    }
  }

  private void move(List<DataFile> files, Path folder, FolderUpdate update, Staging staging) {
    // Files that an overwrite is about to remove must be copied, as must those on the driver's
    // disk.
    boolean ownFiles = files.stream().anyMatch(file -> FilePaths.isWithin(file.path(), folder));
    boolean copies = source.isLocal() || (ownFiles && mode == TableDestination.Mode.OVERWRITE);
    update.add(
        (copies ? LoadSource.copy(files, staging, target.conf()) : files)
            .stream()
                .map(file -> StagedFile.foreign(file, file.path().getName()))
                .collect(toList()));
    if (mode == TableDestination.Mode.OVERWRITE) {
      update.overwrite();
    }
  }
}
