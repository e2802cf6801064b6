package dev.skep.files;

import static java.util.stream.Collectors.toList;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * A local or mounted disk, through the JDK. Hadoop's own client forks {@code chmod} for each new
 * file, and its rename replaces the target silently or, if it cannot rename, copies.
 */
final class LocalFileOperations extends FileOperations {
  LocalFileOperations(FileSystem fs) {
    super(fs);
  }

  @Override
  public boolean exists(Path path) {
    return fileOf(path).exists();
  }

  @Override
  public List<FileStatus> listNamed(Path folder, String prefix) {
    // A table's folder may hold many thousands of partitions, whose status is not needed.
    return Arrays.stream(ArrayUtils.nullToEmpty(fileOf(folder).list()))
        .filter(name -> name.startsWith(prefix))
        .map(name -> status(FilePaths.child(folder, name)))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .collect(toList());
  }

  @Override
  public boolean renamesAtomically() {
    return true;
  }

  @Override
  OutputStream createNew(Path file) throws IOException {
    return Files.newOutputStream(fileOf(file).toPath(), StandardOpenOption.CREATE_NEW);
  }

  @Override
  public Optional<FsPermission> modeToInherit(Path folder) {
    java.nio.file.Path path = fileOf(folder).toPath();
    if (!path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return Optional.empty();
    }
    return Optional.of(
        FsPermission.valueOf(
            "-"
                + PosixFilePermissions.toString(
                    Failable.call(() -> Files.getPosixFilePermissions(path)))));
  }

  @Override
  public void setMode(Path path, FsPermission mode) {
    java.nio.file.Path file = fileOf(path).toPath();
    // Setting a mode clears a folder's set-group-ID bit, so do it only where it differs.
    if (!modeToInherit(path).equals(Optional.of(mode))) {
      Failable.run(
          () ->
              Files.setPosixFilePermissions(
                  file, PosixFilePermissions.fromString(mode.toString())));
    }
  }

  @Override
  public void mkdirs(Path folder) {
    File file = fileOf(folder);
    if (!file.mkdir() && !file.isDirectory()) {
      Failable.run(() -> Files.createDirectories(file.toPath()));
    }
  }

  @Override
  public OutputStream create(Path path) {
    mkdirs(path.getParent());
    File file = fileOf(path);
    checksumOf(file).delete();
    return new BufferedOutputStream(Failable.call(() -> Files.newOutputStream(file.toPath())));
  }

  @Override
  public void rename(Path from, Path to) {
    File source = fileOf(from);
    File target = fileOf(to);
    // A file may lack its checksum at any moment, but must never meet another file's.
    if (!target.exists()) {
      checksumOf(target).delete();
    }
    Failable.run(() -> Files.move(source.toPath(), target.toPath()));
    checksumOf(source).renameTo(checksumOf(target));
  }

  @Override
  public boolean deleteIfEmpty(Path folder) {
    File file = fileOf(folder);
    return file.isDirectory() && file.delete();
  }

  private File fileOf(Path path) {
    Path absolute = path.isAbsolute() ? path : fileSystem().makeQualified(path);
    return new File(absolute.toUri().getPath());
  }

  private static File checksumOf(File file) {
    return new File(file.getParentFile(), "." + file.getName() + ".crc");
  }
}
