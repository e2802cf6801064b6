package dev.skep.statement.load;

import static java.util.stream.Collectors.toList;

import dev.skep.commit.Staging;
import dev.skep.error.WriteErrors;
import dev.skep.files.DataFile;
import dev.skep.files.DataFiles;
import dev.skep.files.FileOperations;
import dev.skep.files.FilePaths;
import dev.skep.format.Storage;
import dev.skep.scan.FixedSource;
import dev.skep.scan.ReadTable;
import dev.skep.scan.ScanFile;
import dev.skep.spark.Concurrently;
import dev.skep.spark.SharedConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The path in a LOAD DATA statement. */
public final class LoadSource {
  private final String path;
  private final boolean local;
  private @Nullable String inputFormat;
  private @Nullable String serde;

  private LoadSource(String path, boolean local) {
    this.path = path;
    this.local = local;
  }

  /** On the driver's machine. */
  public static LoadSource local(String path) {
    return new LoadSource(path, true);
  }

  /** On a file system that the whole cluster reaches. */
  public static LoadSource shared(String path) {
    return new LoadSource(path, false);
  }

  public void readAs(String otherInputFormat, String otherSerde) {
    inputFormat = otherInputFormat;
    serde = otherSerde;
  }

  boolean isLocal() {
    return local;
  }

  boolean hasOwnFormat() {
    return inputFormat != null;
  }

  /** How the files are to be read, given how the table's are. */
  public Storage storage(Storage table) {
    return inputFormat == null || serde == null
        ? table
        : new Storage(
            inputFormat, table.outputFormat(), serde, table.properties(), table.columns());
  }

  /** The data files at the path, which may be a file, a folder or a pattern. */
  public List<DataFile> files(Configuration conf) {
    if (path.isEmpty()) {
      throw WriteErrors.nothingToLoad("an empty path");
    }
    Path given =
        path.matches("[a-zA-Z][a-zA-Z0-9+.-]*:/.*") ? new Path(path) : new Path(null, null, path);
    FileSystem fs =
        Failable.call(() -> local ? FileSystem.getLocal(conf) : given.getFileSystem(conf));
    Path qualified = fs.makeQualified(given);
    // A name that holds a bracket or a star is taken as it stands, if there is such a file.
    FileStatus[] matches =
        FileOperations.of(fs)
            .status(qualified)
            .map(status -> new FileStatus[] {status})
            .orElseGet(() -> Failable.call(() -> fs.globStatus(qualified)));
    List<DataFile> files = new ArrayList<>();
    for (FileStatus match : matches == null ? new FileStatus[0] : matches) {
      if (match.isDirectory()) {
        files.addAll(DataFiles.under(match.getPath(), conf));
      } else if (!DataFiles.isHidden(match.getPath().getName())) {
        files.add(DataFile.of(match));
      }
    }
    if (files.isEmpty()) {
      throw WriteErrors.nothingToLoad(qualified.toString());
    }
    return files;
  }

  /** The files' rows as a query. Local files are first copied to where executors can read them. */
  public LogicalPlan query(
      SparkSession session, List<DataFile> files, Storage storage, Supplier<Staging> staging) {
    Configuration conf = SharedConfiguration.onDriver(session);
    List<DataFile> reachable =
        local && !session.sparkContext().isLocal() ? copy(files, staging.get(), conf) : files;
    List<ScanFile> scanned =
        reachable.stream()
            .map(file -> new ScanFile(file, storage, InternalRow.empty()))
            .collect(toList());
    return new ReadTable(
            session, new FixedSource(path, storage.columns(), new StructType(), scanned))
        .relation();
  }

  static List<DataFile> copy(List<DataFile> files, Staging staging, Configuration conf) {
    return Concurrently.map(
        files,
        file -> {
          Path copy =
              FilePaths.child(staging.folder(), UUID.randomUUID() + "/" + file.path().getName());
          DataFiles.copy(file.path(), copy, conf);
          return DataFile.of(FileOperations.of(copy, conf).status(copy).get());
        });
  }
}
