package dev.skep.files;

import java.net.URI;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/** Locations inside a Hadoop archive, spelt as Hive spells them. */
public final class ArchivePaths {
  public static final String ARCHIVE_NAME = "data.har";

  private static final String SCHEME = "har";
  private static final String LOCAL = "file-localhost";

  private ArchivePaths() {}

  /** {@code har://hdfs-host:8020/table/day=1/data.har/hour=07}, for one. */
  public static Path inside(Path archive, String relative) {
    URI uri = archive.toUri();
    String authority =
        uri.getScheme() + "-" + (uri.getAuthority() == null ? "localhost" : uri.getAuthority());
    return FilePaths.child(new Path(SCHEME, authority, uri.getPath()), relative);
  }

  /** The archive's own folder, if the location is inside one. */
  public static Optional<Path> archiveOf(Path location) {
    URI uri = location.toUri();
    if (!SCHEME.equals(uri.getScheme()) || uri.getAuthority() == null) {
      return Optional.empty();
    }
    Path archive = location;
    while (!archive.isRoot() && !archive.getName().endsWith("." + SCHEME)) {
      archive = archive.getParent();
    }
    String authority =
        uri.getAuthority().equals(LOCAL)
            ? null
            : StringUtils.substringAfter(uri.getAuthority(), "-");
    return Optional.of(
        new Path(
            StringUtils.substringBefore(uri.getAuthority(), "-"),
            authority,
            archive.toUri().getPath()));
  }
}
