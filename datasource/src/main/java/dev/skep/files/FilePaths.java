package dev.skep.files;

import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Questions about qualified paths. */
public final class FilePaths {
  private FilePaths() {}

  /** Whether the path is the folder or lies inside it. */
  public static boolean isWithin(Path path, Path folder) {
    for (Path above = path; above != null; above = above.getParent()) {
      if (above.equals(folder)) {
        return true;
      }
    }
    return false;
  }

  /** The part of a path below a folder that holds it. */
  public static String relative(Path path, Path folder) {
    return StringUtils.removeStart(
        StringUtils.removeStart(path.toUri().getPath(), folder.toUri().getPath()), "/");
  }

  /** A path below a folder. Hadoop's own constructor takes a colon in the name for a scheme. */
  public static Path child(Path folder, String relative) {
    return relative.isEmpty() ? folder : new Path(folder, new Path(null, null, relative));
  }

  public static Path qualified(Path path, Configuration conf) {
    return FileOperations.of(path, conf).fileSystem().makeQualified(path);
  }
}
