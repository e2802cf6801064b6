package dev.skep.write;

import static java.util.Collections.emptyList;

import dev.skep.bucket.BucketFileName;
import dev.skep.error.CommitErrors;
import dev.skep.files.DataFile;
import dev.skep.files.FileOperations;
import dev.skep.partition.SkewedFolders;
import dev.skep.proof.FileFacts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A finished file that waits for its commit. */
public final class StagedFile implements Serializable {
  private static final long serialVersionUID = 1;
  static final long UNCOUNTED = -1;

  private final DataFile file;
  private final List<String> partition;
  private final String subfolder;
  private final String name;
  private final long rows;
  private final @Nullable FileFacts facts;

  StagedFile(
      DataFile file,
      List<String> partition,
      String subfolder,
      String name,
      long rows,
      @Nullable FileFacts facts) {
    this.file = file;
    this.partition = new ArrayList<>(partition);
    this.subfolder = subfolder;
    this.name = name;
    this.rows = rows;
    this.facts = facts;
  }

  /** A file that Skep did not write, of which nothing is known. */
  public static StagedFile foreign(DataFile file, String name) {
    return new StagedFile(file, emptyList(), "", name, UNCOUNTED, null);
  }

  static DataFile look(Path path, Configuration conf) {
    return DataFile.of(
        FileOperations.of(path, conf)
            .status(path)
            .orElseThrow(() -> CommitErrors.fileChanged(path, "was removed")));
  }

  public DataFile file() {
    return file;
  }

  /** The values of the dynamic partition columns. */
  List<String> partition() {
    return partition;
  }

  /** Empty, or one of {@link SkewedFolders}. */
  String subfolder() {
    return subfolder;
  }

  /** The name that it gets unless that is taken, such as {@code 000003_0.gz}. */
  String name() {
    return name;
  }

  /** The bucket or reducer. */
  int number() {
    return BucketFileName.bucketOf(name).orElse(0);
  }

  StagedFile numbered(int number) {
    return new StagedFile(
        file, partition, subfolder, BucketFileName.of(number) + extension(), rows, facts);
  }

  String extension() {
    return name.contains(".") ? name.substring(name.indexOf('.')) : "";
  }

  /** The sum of the files' rows, if it is sure. */
  static OptionalLong rowsIn(List<StagedFile> files) {
    return files.stream().anyMatch(file -> file.rows == UNCOUNTED)
        ? OptionalLong.empty()
        : OptionalLong.of(files.stream().mapToLong(file -> file.rows).sum());
  }

  /** Whether it only stands for a bucket or reducer that got no rows. */
  boolean isPlaceholder() {
    return rows == 0;
  }

  Optional<FileFacts> facts() {
    return Optional.ofNullable(facts);
  }
}
