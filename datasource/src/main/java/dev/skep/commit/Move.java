package dev.skep.commit;

import static java.util.stream.Collectors.toList;

import dev.skep.files.FileOperations;
import dev.skep.spark.Concurrently;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** One rename in a commit. */
final class Move {
  final Path from;
  final Path to;

  Move(Path from, Path to) {
    this.from = from;
    this.to = to;
  }

  /** Makes the moves side by side, once their target folders exist. */
  static void makeAll(List<Move> moves, Configuration conf) {
    Concurrently.forEach(
        moves.stream().map(move -> move.to.getParent()).distinct().collect(toList()),
        folder -> FileOperations.of(folder, conf).mkdirs(folder));
    Concurrently.forEach(
        moves, move -> FileOperations.of(move.to, conf).rename(move.from, move.to));
  }
}
