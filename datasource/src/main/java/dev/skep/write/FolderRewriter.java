package dev.skep.write;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.skep.commit.FolderFiles;
import dev.skep.commit.Staging;
import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import dev.skep.partition.SkewedFolders;
import dev.skep.scan.FixedSource;
import dev.skep.scan.ReadTable;
import dev.skep.scan.ScanFile;
import dev.skep.scan.TableSource;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Plans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Writes rows that are already in files again, in the format and layout of their folders. */
public final class FolderRewriter {
  private static final StructType FOLDER_NUMBER =
      new StructType().add("skep_folder", DataTypes.IntegerType);

  private FolderRewriter() {}

  /**
   * Stages each folder's new files in the update, with one job for all folders of the same form.
   */
  public static Map<Folder, FolderUpdate> rewrite(
      SparkSession session, Map<Folder, List<ScanFile>> rows, TableUpdate update) {
    Map<Folder, FolderUpdate> updates = new LinkedHashMap<>();
    for (List<Folder> alike :
        rows.keySet().stream()
            .collect(groupingBy(folder -> TableUpdate.formOf(folder.descriptor())))
            .values()) {
      Output output = Output.of(session, alike.get(0));
      List<ScanFile> files = new ArrayList<>();
      Map<Folder, List<StagedFile>> staged = new LinkedHashMap<>();
      for (Folder folder : alike) {
        InternalRow number = new GenericInternalRow(new Object[] {staged.size()});
        requireNonNull(rows.get(folder))
            .forEach(file -> files.add(new ScanFile(file.file(), file.storage(), number)));
        staged.put(folder, new ArrayList<>());
      }
      HiveTable table = alike.get(0).table();
      TableSource source =
          new FixedSource(table.qualifiedName(), table.dataColumns(), FOLDER_NUMBER, files);
      write(output, source, update.staging())
          .forEach(
              file ->
                  requireNonNull(staged.get(alike.get(Integer.parseInt(file.partition().get(0)))))
                      .add(file));
      FileShaping.none()
          .shape(output, staged, update.staging())
          .forEach(
              (folder, shaped) ->
                  updates.put(folder, update.folder(folder.values(), folder, output).add(shaped)));
    }
    return updates;
  }

  /** Merges the small files of folders that have no buckets. */
  public static void concatenate(
      SparkSession session, List<FolderFiles> folders, TableUpdate update) {
    long targetBytes = HiveSettings.MERGED_FILE_BYTES.in(session);
    for (List<FolderFiles> alike :
        folders.stream()
            .collect(
                groupingBy(
                    listed ->
                        Arrays.asList(
                            listed.folder().storage(),
                            TableUpdate.formOf(listed.folder().descriptor()))))
            .values()) {
      Folder model = alike.get(0).folder();
      Output output = Output.of(session, model);
      Map<Folder, List<StagedFile>> small = new LinkedHashMap<>();
      for (FolderFiles listed : alike) {
        List<StagedFile> files =
            listed.files().stream()
                .map(
                    file ->
                        new StagedFile(
                            file,
                            emptyList(),
                            output.skew().isPresent()
                                ? SkewedFolders.subfolderOf(file, listed.folder())
                                : "",
                            "",
                            StagedFile.UNCOUNTED,
                            null))
                .collect(toList());
        // A file that would be merged with no other stays as it is.
        small.put(
            listed.folder(),
            FileMerger.group(files, targetBytes).stream()
                .filter(group -> group.size() > 1)
                .flatMap(List::stream)
                .collect(toList()));
      }
      new FileMerger(output, update.staging())
          .rewrite(small, model.storage(), targetBytes)
          .forEach(
              (folder, merged) ->
                  update
                      .folder(folder.values(), folder, output)
                      .add(merged)
                      .replacing(
                          requireNonNull(small.get(folder)).stream()
                              .map(StagedFile::file)
                              .collect(toList())));
    }
  }

  private static List<StagedFile> write(Output output, TableSource source, Staging staging) {
    List<StagedFile> written = new ArrayList<>();
    Destination collector =
        new Destination() {
          @Override
          public String name() {
            return "rewrite " + source.name();
          }

          @Override
          public Path stagingParent() {
            return staging.folder().getParent();
          }

          @Override
          public void receive(
              List<StagedFile> files, int tasks, Staging ignored, Publication publication) {
            written.addAll(files);
          }

          @Override
          public List<String> preview() {
            return emptyList();
          }
        };
    LogicalPlan write =
        new WriteJob(output, FOLDER_NUMBER, WriteLimits.builtIn(), collector)
            .plan(new ReadTable(output.session(), source).relation());
    Plans.run(
        output.session(), WriteJob.joining(Publication.around(output.session(), staging), write));
    return written;
  }
}
