package dev.skep.files;

import dev.skep.metastore.Folder;
import java.util.List;

/** A partition, or an unpartitioned table, with the data files that it held at one moment. */
public final class FolderFiles {
  private final Folder folder;
  private final List<DataFile> files;

  public FolderFiles(Folder folder, List<DataFile> files) {
    this.folder = folder;
    this.files = files;
  }

  public Folder folder() {
    return folder;
  }

  /**
   * Sorted by path. Files that an unfinished commit has set aside keep their names, but lie outside
   * the folder.
   */
  public List<DataFile> files() {
    return files;
  }
}
