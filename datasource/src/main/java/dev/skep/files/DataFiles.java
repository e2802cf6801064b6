package dev.skep.files;

import dev.skep.error.CommitErrors;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds the files that Hive reads as data. */
public final class DataFiles {
  public static final Comparator<DataFile> BY_PATH =
      Comparator.comparing(file -> file.path().toUri().getPath());

  private DataFiles() {}

  public static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  /** Every file at any depth whose path has no hidden name, sorted. A missing folder is empty. */
  public static List<DataFile> under(FileSystem fs, Path folder) {
    List<DataFile> files = new ArrayList<>();
    collect(FileOperations.of(fs), folder, files);
    files.sort(BY_PATH);
    return files;
  }

  /** Call this after opening the file: an overwrite puts another file under the same name. */
  public static void checkUnchanged(DataFile file, Configuration conf) {
    try {
      FileStatus now = file.path().getFileSystem(conf).getFileStatus(file.path());
      if (now.getLen() != file.length() || now.getModificationTime() != file.modificationTime()) {
        throw CommitErrors.fileChanged(file.path(), "was replaced or changed");
      }
    } catch (FileNotFoundException missing) {
      throw CommitErrors.fileChanged(file.path(), "was removed");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static void collect(FileOperations operations, Path folder, List<DataFile> files) {
    for (FileStatus entry : operations.list(folder)) {
      if (isHidden(entry.getPath().getName())) {
        continue;
      }
      if (entry.isDirectory()) {
        collect(operations, entry.getPath(), files);
      } else {
        files.add(DataFile.of(entry));
      }
    }
  }
}
