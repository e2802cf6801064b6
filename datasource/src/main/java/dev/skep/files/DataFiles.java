package dev.skep.files;

import static java.util.Collections.singletonList;

import dev.skep.error.CommitErrors;
import dev.skep.error.FileErrors;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;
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
  public static List<DataFile> under(Path folder, Configuration conf) {
    List<DataFile> files = new ArrayList<>();
    collect(FileOperations.of(folder, conf), folder, files);
    files.sort(BY_PATH);
    return files;
  }

  /** Copies a file, or the data files of a folder. */
  public static void copy(Path from, Path to, Configuration conf) {
    FileSystem source = FileOperations.of(from, conf).fileSystem();
    if (Failable.call(() -> source.getFileStatus(from)).isFile()) {
      join(singletonList(from), to, conf);
    } else {
      under(from, conf)
          .forEach(
              file ->
                  copy(
                      file.path(),
                      FilePaths.child(to, FilePaths.relative(file.path(), from)),
                      conf));
    }
  }

  /** Writes the bytes of some files, one after another, to a new file. */
  public static void join(List<Path> parts, Path to, Configuration conf) {
    try (OutputStream out = FileOperations.of(to, conf).create(to)) {
      for (Path part : parts) {
        try (InputStream in = part.getFileSystem(conf).open(part)) {
          IOUtils.copy(in, out);
        }
      }
    } catch (IOException failure) {
      throw FileErrors.unwritableFile(to, failure);
    }
  }

  /** Call this after opening the file: an overwrite puts another file under the same name. */
  public static void checkUnchanged(DataFile file, Configuration conf) {
    if (!file.mayChange()) {
      return;
    }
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
