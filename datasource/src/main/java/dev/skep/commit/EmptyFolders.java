package dev.skep.commit;

import static java.util.stream.Collectors.toSet;

import dev.skep.files.FileOperations;
import dev.skep.files.FilePaths;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Removes the folders that a commit has emptied, so that they do not pass for partitions. */
final class EmptyFolders {
  private EmptyFolders() {}

  /** Goes up from each path, and stops at a table's folder or at one that must stay. */
  static void removeAbove(
      List<Path> paths, Collection<Path> roots, Set<Path> kept, Configuration conf) {
    for (Path start : paths.stream().map(Path::getParent).collect(toSet())) {
      FileOperations files = FileOperations.of(start, conf);
      Path folder = start;
      while (!kept.contains(folder) && isBelow(folder, roots) && files.deleteIfEmpty(folder)) {
        folder = folder.getParent();
      }
    }
  }

  private static boolean isBelow(Path folder, Collection<Path> roots) {
    return !roots.contains(folder)
        && roots.stream().anyMatch(root -> FilePaths.isWithin(folder, root));
  }
}
