package dev.skep.commit;

import dev.skep.files.DataFile;
import dev.skep.files.DataFiles;
import dev.skep.metastore.Folder;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A partition, or an unpartitioned table, with the data files that it held at one moment. */
public final class FolderFiles {
  private final Folder folder;
  private final List<DataFile> files;

  FolderFiles(Folder folder, List<DataFile> files) {
    this.folder = folder;
    this.files = files;
  }

  /** Lists a folder as it is, which is safe only under a {@link Commit}'s lock. */
  public static FolderFiles list(Folder folder, Configuration conf) {
    return new FolderFiles(folder, DataFiles.under(folder.location(), conf));
  }

  public Folder folder() {
    return folder;
  }

  /** Sorted by path. Files that an unfinished commit has set aside lie outside the folder. */
  public List<DataFile> files() {
    return files;
  }
}
