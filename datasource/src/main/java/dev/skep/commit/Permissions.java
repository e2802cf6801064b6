package dev.skep.commit;

import dev.skep.files.FileOperations;
import dev.skep.files.FilePaths;
import dev.skep.spark.Concurrently;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Gives new files and folders the mode of their table's folder. Its group and default ACL reach
 * them by themselves, because they are made inside it.
 */
final class Permissions {
  private static final int EXECUTE_AND_STICKY_BITS = 0b1_001_001_001;

  private final Configuration conf;
  private final Map<Path, FsPermission> modes = new HashMap<>();
  private final Set<Path> newFolders = new HashSet<>();

  /** Make it before the moves, while it can still tell which folders are new. */
  Permissions(Collection<Path> roots, List<Move> arrivals, Configuration conf) {
    this.conf = conf;
    FsPermission usual = FsPermission.getDirDefault().applyUMask(FsPermission.getUMask(conf));
    for (Path root : roots) {
      FileOperations.of(root, conf)
          .modeToInherit(root)
          .filter(mode -> !mode.equals(usual))
          .ifPresent(mode -> modes.put(root, mode));
    }
    for (Move move : modes.isEmpty() ? Collections.<Move>emptyList() : arrivals) {
      FileOperations files = FileOperations.of(move.to, conf);
      for (Path folder = move.to.getParent();
          !newFolders.contains(folder) && !files.exists(folder);
          folder = folder.getParent()) {
        newFolders.add(folder);
      }
    }
  }

  void giveToFiles(List<Move> staged) {
    if (!modes.isEmpty()) {
      Concurrently.forEach(
          staged, move -> modeFor(move.to).ifPresent(mode -> give(move.from, mode)));
    }
  }

  void giveToNewFolders() {
    Concurrently.forEach(
        new ArrayList<>(newFolders),
        folder -> modeFor(folder).ifPresent(mode -> give(folder, mode)));
  }

  private void give(Path path, FsPermission folderMode) {
    FileOperations files = FileOperations.of(path, conf);
    boolean folder = files.status(path).filter(FileStatus::isDirectory).isPresent();
    files.setMode(
        path,
        folder
            ? folderMode
            : new FsPermission((short) (folderMode.toShort() & ~EXECUTE_AND_STICKY_BITS)));
  }

  private Optional<FsPermission> modeFor(Path path) {
    return modes.entrySet().stream()
        .filter(root -> FilePaths.isWithin(path, root.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }
}
