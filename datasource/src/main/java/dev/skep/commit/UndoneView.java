package dev.skep.commit;

import dev.skep.files.ArchivePaths;
import dev.skep.files.DataFile;
import dev.skep.files.DataFiles;
import dev.skep.files.FilePaths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The files that folders would hold if an unfinished commit were undone. It changes nothing. */
final class UndoneView {
  private final Configuration conf;
  private final Set<Path> arrived = new HashSet<>();
  // By the path that they came from, so that all from one folder are neighbours.
  private final NavigableMap<String, Move> moved = new TreeMap<>();

  UndoneView(Journal journal, Configuration conf) {
    this.conf = conf;
    for (Move move : journal.arrivalsMade()) {
      arrived.add(move.to);
      moved.put(move.from.toString(), move);
    }
    journal.departuresMade().forEach(move -> moved.put(move.from.toString(), move));
  }

  List<DataFile> filesUnder(Path folder) {
    Optional<Path> archive = ArchivePaths.archiveOf(folder);
    if (archive.isPresent()) {
      Move move = moved.get(archive.get().toString());
      return DataFiles.under(
          move == null
              ? folder
              : ArchivePaths.inside(move.to, FilePaths.relative(folder, archive.get())),
          conf);
    }
    String location = FilePaths.qualified(folder, conf).toString();
    List<Move> gone =
        new ArrayList<>(moved.subMap(location + "/", location + (char) ('/' + 1)).values());
    Optional.ofNullable(moved.get(location)).ifPresent(gone::add);
    List<DataFile> files = DataFiles.under(folder, conf);
    files.removeIf(file -> hasArrived(file.path()) || moved.containsKey(file.path().toString()));
    for (Move move : gone) {
      String below = move.from.toString().substring(location.length());
      if (Arrays.stream(StringUtils.split(below, '/')).noneMatch(DataFiles::isHidden)) {
        files.addAll(DataFiles.under(move.to, conf));
      }
    }
    files.sort(DataFiles.BY_PATH);
    return files;
  }

  private boolean hasArrived(@Nullable Path path) {
    return path != null && (arrived.contains(path) || hasArrived(path.getParent()));
  }
}
