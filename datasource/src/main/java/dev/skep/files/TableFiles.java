package dev.skep.files;

import dev.skep.metastore.Folder;
import dev.skep.metastore.HiveTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;

/** Lists a table for a reader. */
public final class TableFiles {
  private TableFiles() {}

  /** The files of the folders, in their order. The supplier may be asked again after a commit. */
  public static List<FolderFiles> list(
      SparkSession session, HiveTable table, Supplier<List<Folder>> folders) {
    Configuration conf = session.sessionState().newHadoopConf();
    List<FolderFiles> listed = new ArrayList<>();
    for (Folder folder : folders.get()) {
      FileOperations files = FileOperations.of(folder.location(), conf);
      listed.add(new FolderFiles(folder, DataFiles.under(files.fileSystem(), folder.location())));
    }
    return listed;
  }
}
