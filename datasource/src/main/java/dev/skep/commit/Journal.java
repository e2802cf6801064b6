package dev.skep.commit;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.error.CommitErrors;
import dev.skep.files.FileOperations;
import dev.skep.metastore.Metastore;
import dev.skep.spark.Concurrently;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * What a commit is about to do, and what it replaces. While the journal exists the commit does not
 * count: readers see through it to the old state, and the next writer undoes it.
 */
final class Journal {
  private static final String FILE = ".skep-journal";
  private static final int VERSION = 1;
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  /** The file's content. A change to it needs a new {@link #VERSION}. */
  @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
  private static final class Stored {
    int version = VERSION;
    String id = UUID.randomUUID().toString();

    List<String> roots = new ArrayList<>();
    List<List<String>> departures = new ArrayList<>();
    List<List<String>> arrivals = new ArrayList<>();
    List<List<String>> partitions = new ArrayList<>();
    List<List<String>> tables = new ArrayList<>();
  }

  private final Stored stored;
  private final Configuration conf;

  private Journal(Stored stored, Configuration conf) {
    this.stored = stored;
    this.conf = conf;
  }

  Journal(
      Collection<Path> roots,
      List<Move> departures,
      List<Move> arrivals,
      MetastoreChanges changes,
      Configuration conf) {
    this(new Stored(), conf);
    roots.forEach(root -> stored.roots.add(root.toString()));
    departures.forEach(
        move -> stored.departures.add(Arrays.asList(move.from.toString(), move.to.toString())));
    arrivals.forEach(
        move -> stored.arrivals.add(Arrays.asList(move.from.toString(), move.to.toString())));
    changes.images().forEach(image -> stored.partitions.add(image.encode()));
    changes
        .alteredTables()
        .forEach(
            table -> stored.tables.add(Arrays.asList(table.getDbName(), table.getTableName())));
  }

  /**
   * The unfinished commit in a table's folder. Of a commit over two tables, the first copy counts.
   */
  static Optional<Journal> pendingIn(Path root, Configuration conf) {
    return read(root, conf)
        .filter(
            journal ->
                read(journal.roots().get(0), conf)
                    .filter(first -> first.id().equals(journal.id()))
                    .isPresent());
  }

  private static Optional<Journal> read(Path root, Configuration conf) {
    Path file = new Path(root, FILE);
    FileOperations files = FileOperations.of(root, conf);
    if (!files.exists(file)) {
      return Optional.empty();
    }
    Optional<Stored> stored =
        files.read(file).map(bytes -> Failable.call(() -> JSON.readValue(bytes, Stored.class)));
    if (stored.isPresent() && stored.get().version != VERSION) {
      throw CommitErrors.unknownJournal(file, stored.get().version);
    }
    return stored.map(content -> new Journal(content, conf));
  }

  void write() {
    byte[] bytes = Failable.call(() -> JSON.writeValueAsBytes(stored));
    for (Path root : roots()) {
      FileOperations files = FileOperations.of(root, conf);
      Path file = new Path(root, FILE);
      Path draft = file.suffix("-draft");
      files.write(draft, bytes);
      // Under the lock, anything here is the second copy of a commit that has ended.
      files.delete(file);
      files.rename(draft, file);
    }
  }

  /** Removing the first copy is the moment at which a commit counts. */
  void remove() {
    List<Path> roots = roots();
    delete(roots.get(0));
    roots.stream().skip(1).forEach(root -> Staging.quietly(root, () -> delete(root)));
  }

  private void delete(Path root) {
    FileOperations.of(root, conf).delete(new Path(root, FILE));
  }

  String id() {
    return stored.id;
  }

  Instant started() {
    Path root = roots().get(0);
    return Instant.ofEpochMilli(
        FileOperations.of(root, conf)
            .status(new Path(root, FILE))
            .map(FileStatus::getModificationTime)
            .orElse(0L));
  }

  List<Path> roots() {
    return stored.roots.stream().map(Path::new).collect(toList());
  }

  List<PartitionImage> partitions() {
    return stored.partitions.stream().map(PartitionImage::decode).collect(toList());
  }

  /** The database and name of each table whose statistics the commit changes. */
  List<List<String>> tables() {
    return stored.tables;
  }

  /** The old files and folders that have left their place. */
  List<Move> departuresMade() {
    return those(stored.departures, move -> exists(move.to));
  }

  /** The new files and folders that are in place. They arrive only after every departure. */
  List<Move> arrivalsMade() {
    Map<Path, Path> setAside = new HashMap<>();
    stored.departures.forEach(move -> setAside.put(new Path(move.get(0)), new Path(move.get(1))));
    return those(
        stored.arrivals,
        move -> {
          Path predecessor = setAside.get(move.to);
          // An object store that is cut off within a rename has the file in both places.
          boolean left =
              !exists(move.from) || !FileOperations.of(move.to, conf).renamesAtomically();
          return left && exists(move.to) && (predecessor == null || exists(predecessor));
        });
  }

  private List<Move> those(List<List<String>> paths, Predicate<Move> test) {
    List<Move> moves =
        paths.stream()
            .map(pair -> new Move(new Path(pair.get(0)), new Path(pair.get(1))))
            .collect(toList());
    return Concurrently.filter(moves, test);
  }

  private boolean exists(Path path) {
    return FileOperations.of(path, conf).exists(path);
  }

  /** Puts files and metastore back and removes the journal. It is safe to cut off and run again. */
  void undo(Metastore metastore) {
    List<Move> arrivals = arrivalsMade();
    moveBack(arrivals);
    moveBack(departuresMade());
    MetastoreChanges.undo(partitions(), tables(), metastore);
    EmptyFolders.removeAbove(
        arrivals.stream().map(move -> move.to).collect(toList()), roots(), keptFolders(), conf);
    remove();
  }

  private Set<Path> keptFolders() {
    return partitions().stream()
        .map(image -> image.before)
        .filter(Objects::nonNull)
        .map(partition -> new Path(partition.getSd().getLocation()))
        .collect(toSet());
  }

  private void moveBack(List<Move> made) {
    List<Move> back = new ArrayList<>();
    for (Move move : made) {
      FileOperations files = FileOperations.of(move.to, conf);
      if (!files.renamesAtomically() && files.exists(move.from)) {
        files.delete(move.to);
      } else {
        // The metastore makes a partition's folder again when it is told of the partition.
        files.deleteIfEmpty(move.from);
        back.add(new Move(move.to, move.from));
      }
    }
    Move.makeAll(back, conf);
  }
}
