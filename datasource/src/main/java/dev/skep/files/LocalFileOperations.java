package dev.skep.files;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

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
