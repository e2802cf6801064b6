package dev.skep.write;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.skep.commit.Commit;
import dev.skep.commit.FolderFiles;
import dev.skep.error.CommitErrors;
import dev.skep.error.TableErrors;
import dev.skep.files.DataFile;
import dev.skep.files.FilePaths;
import dev.skep.metastore.Folder;
import dev.skep.metastore.Statistics;
import dev.skep.partition.SkewedFolders;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutProof;
import dev.skep.proof.Surveys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.jspecify.annotations.Nullable;

/** The new files for one partition or unpartitioned table, and what becomes of its old ones. */
public final class FolderUpdate {
  private final Output output;
  private final List<StagedFile> files = new ArrayList<>();
  private boolean overwrite;
  private @Nullable List<DataFile> rewritten;

  FolderUpdate(Output output) {
    this.output = output;
  }

  public FolderUpdate add(List<StagedFile> more) {
    files.addAll(more);
    return this;
  }

  /** Replaces all the folder's files, and its format and layout with them. */
  public FolderUpdate overwrite() {
    overwrite = true;
    return this;
  }

  /** Replaces exactly these files, whose rows the new ones hold. If they have changed, it fails. */
  public FolderUpdate replacing(List<DataFile> old) {
    rewritten = old;
    return this;
  }

  Output output() {
    return output;
  }

  boolean isOverwrite() {
    return overwrite;
  }

  /**
   * Adds the moves to the commit, and arranges for the folder's metadata to describe the result.
   *
   * @param before the folder as the metastore has it, or as it will if it is new
   */
  void addTo(
      Commit commit,
      FolderFiles before,
      StorageDescriptor descriptor,
      Map<String, String> parameters,
      Configuration conf) {
    Folder folder = before.folder();
    List<DataFile> kept = keptOf(before);
    Set<DataFile> stays = new HashSet<>(kept);
    commit.removeFrom(
        folder.location(),
        before.files().stream()
            .filter(file -> !stays.contains(file))
            .map(DataFile::path)
            .collect(toList()));

    Map<Path, Optional<FileFacts>> facts = factsOf(kept, before);
    Map<Path, Long> lengths = kept.stream().collect(toMap(DataFile::path, DataFile::length));
    Set<String> subfolders =
        kept.stream().map(file -> SkewedFolders.subfolderOf(file, folder)).collect(toSet());
    Path location = FilePaths.qualified(folder.location(), conf);
    FileNames names = new FileNames(lengths.keySet());
    for (StagedFile file : files) {
      // An append needs no file for a bucket to which it adds nothing.
      if (kept.isEmpty() || !file.isPlaceholder()) {
        String subfolder =
            file.subfolder().isEmpty()
                ? ""
                : output
                    .skew()
                    .map(skew -> skew.appendedTo(file.subfolder(), subfolders))
                    .orElse(file.subfolder());
        Path target = names.free(FilePaths.child(location, subfolder), file.name());
        commit.move(file.file().path(), target);
        facts.put(target, file.facts());
        lengths.put(target, file.file().length());
      }
    }
    OptionalLong rows = rowsAfter(before, kept);
    commit.afterMoves(
        () -> {
          FolderFiles after = FolderFiles.list(folder, conf);
          // Someone who does not take the lock may have added a file meanwhile.
          boolean asPlanned =
              lengths.equals(
                  after.files().stream().collect(toMap(DataFile::path, DataFile::length)));
          describe(after, asPlanned ? rows : OptionalLong.empty(), descriptor, parameters);
          parameters.remove(LayoutProof.PARAMETER);
          if (asPlanned
              && output.claim().isPresent()
              && facts.values().stream().allMatch(Optional::isPresent)) {
            LayoutProof.record(
                parameters,
                output.claim().get(),
                folder.location(),
                after.files().stream()
                    .collect(
                        toMap(file -> file, file -> requireNonNull(facts.get(file.path())).get())));
          }
        });
  }

  private List<DataFile> keptOf(FolderFiles before) {
    if (rewritten == null) {
      if (!overwrite && before.folder().table().isImmutable() && !before.files().isEmpty()) {
        throw TableErrors.immutable(before.folder().describe());
      }
      return overwrite ? emptyList() : before.files();
    }
    Set<DataFile> kept = new LinkedHashSet<>(before.files());
    if (!kept.containsAll(rewritten)) {
      throw CommitErrors.tableChanged(before.folder().describe());
    }
    rewritten.forEach(kept::remove);
    return new ArrayList<>(kept);
  }

  private Map<Path, Optional<FileFacts>> factsOf(List<DataFile> kept, FolderFiles before) {
    Map<Path, Optional<FileFacts>> facts = new HashMap<>();
    output
        .claim()
        .filter(claim -> !kept.isEmpty())
        .ifPresent(
            claim -> {
              Map<DataFile, FileFacts> proven =
                  LayoutProof.verify(before, claim).orElse(emptyMap());
              kept.forEach(
                  file ->
                      facts.put(
                          file.path(),
                          proven.containsKey(file)
                              ? Optional.of(proven.get(file))
                              : Surveys.recall(file, claim)));
            });
    return facts;
  }

  private OptionalLong rowsAfter(FolderFiles before, List<DataFile> kept) {
    OptionalLong old =
        kept.isEmpty()
            ? OptionalLong.of(0)
            : Statistics.rowCount(before.folder().parameters(), kept);
    OptionalLong added = StagedFile.rowsIn(files);
    return old.isPresent() && added.isPresent()
        ? OptionalLong.of(old.getAsLong() + added.getAsLong())
        : OptionalLong.empty();
  }

  private void describe(
      FolderFiles after,
      OptionalLong rows,
      StorageDescriptor descriptor,
      Map<String, String> parameters) {
    Statistics.markStale(parameters);
    rows.ifPresent(count -> Statistics.setRowCount(parameters, count));
    Statistics.setFiles(parameters, after.files());
    Statistics.touch(parameters);
    if (output.skew().isPresent()) {
      descriptor
          .getSkewedInfo()
          .setSkewedColValueLocationMaps(
              SkewedFolders.locations(descriptor.getSkewedInfo(), after));
    }
  }
}
