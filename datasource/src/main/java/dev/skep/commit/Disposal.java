package dev.skep.commit;

import dev.skep.files.FileOperations;
import dev.skep.metastore.HiveTable;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;

/** What becomes of replaced and dropped data. */
public enum Disposal {
  /** Hadoop's trash where that is on; otherwise the same as {@link #PURGE}. */
  TRASH,
  PURGE;

  public static Disposal of(HiveTable table) {
    return table.skipsTrash() ? PURGE : TRASH;
  }

  /**
   * In the trash the data lies under the path that it came from, so that it is easy to put back.
   */
  void dispose(Path data, Path origin, Configuration conf) {
    FileOperations files = FileOperations.of(data, conf);
    if (this == PURGE || !isTrashOn(files.fileSystem(), data, conf)) {
      files.delete(data);
      return;
    }
    Path trashRoot = files.fileSystem().getTrashRoot(origin);
    Path target = Path.mergePaths(new Path(trashRoot, "Current"), origin);
    if (!files.exists(trashRoot)) {
      files.mkdirs(trashRoot);
      files.setMode(trashRoot, new FsPermission(FsAction.ALL, FsAction.NONE, FsAction.NONE));
    }
    files.mkdirs(target.getParent());
    // Hadoop's own way to keep two generations apart.
    files.rename(
        data,
        files.exists(target) ? target.suffix(Long.toString(System.currentTimeMillis())) : target);
  }

  private static boolean isTrashOn(FileSystem fs, Path path, Configuration conf) {
    return conf.getFloat(CommonConfigurationKeysPublic.FS_TRASH_INTERVAL_KEY, 0) > 0
        || Failable.call(() -> fs.getServerDefaults(path)).getTrashInterval() > 0;
  }
}
