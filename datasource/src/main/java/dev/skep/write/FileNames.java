package dev.skep.write;

import dev.skep.files.FilePaths;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.fs.Path;

/** Hands out free names as Hive does: {@code 000003_0.gz}, then {@code 000003_0_copy_1.gz}. */
final class FileNames {
  private final Set<Path> taken;
  private final Map<Path, Integer> lastCopy = new HashMap<>();

  FileNames(Collection<Path> existing) {
    this.taken = new HashSet<>(existing);
  }

  Path free(Path folder, String name) {
    Path wanted = FilePaths.child(folder, name);
    String base = FilenameUtils.removeExtension(name);
    Path path = wanted;
    while (!taken.add(path)) {
      path =
          FilePaths.child(
              folder,
              base
                  + "_copy_"
                  + lastCopy.merge(wanted, 1, Integer::sum)
                  + name.substring(base.length()));
    }
    return path;
  }
}
