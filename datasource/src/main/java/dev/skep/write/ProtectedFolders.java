package dev.skep.write;

import dev.skep.error.CommitErrors;
import dev.skep.files.FileOperations;
import dev.skep.files.FilePaths;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.spark.SharedConfiguration;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.spark.sql.SparkSession;

/**
 * Folders that an overwrite must not be aimed at, because they hold far more than it would replace.
 */
public final class ProtectedFolders {
  private ProtectedFolders() {}

  public static void checkTable(SparkSession session, HiveTable table) {
    check(session, table.folder().location());
  }

  static void check(SparkSession session, Path target) {
    Configuration conf = SharedConfiguration.onDriver(session);
    Path folder = resolved(target, conf);
    if (folder.isRoot()) {
      throw CommitErrors.protectedFolder(target, "the whole file system");
    }
    Map<Path, String> guarded = new LinkedHashMap<>();
    guarded.put(new Path(session.sessionState().conf().warehousePath()), "the warehouse");
    guarded.put(FileOperations.of(folder, conf).fileSystem().getHomeDirectory(), "the home folder");
    Metastore metastore = new Metastore(session);
    for (String name : metastore.call(IMetaStoreClient::getAllDatabases)) {
      metastore
          .databaseLocation(name)
          .ifPresent(location -> guarded.putIfAbsent(location, "the database " + name));
    }
    FileOperations files = FileOperations.of(folder, conf);
    guarded.forEach(
        (path, what) -> {
          if ((path.toUri().getScheme() == null || files.holds(path))
              && FilePaths.isWithin(resolved(path, conf), folder)) {
            throw CommitErrors.protectedFolder(target, what);
          }
        });
  }

  /** With links followed, so that no other spelling gets past. */
  private static Path resolved(Path path, Configuration conf) {
    Path qualified = FilePaths.qualified(path, conf);
    return "file".equals(qualified.toUri().getScheme())
        ? new Path(
            "file",
            null,
            Failable.call(() -> new File(qualified.toUri().getPath()).getCanonicalPath()))
        : qualified;
  }
}
