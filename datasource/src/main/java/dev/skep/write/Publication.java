package dev.skep.write;

import dev.skep.commit.Commit;
import dev.skep.commit.Disposal;
import dev.skep.commit.Staging;
import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.spark.SharedConfiguration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** All that one statement has written, to be committed together. Closing it discards the rest. */
public final class Publication implements AutoCloseable {
  /** The changes under one table's folder, or one directory. */
  interface Part {
    /** Runs under the lock. */
    void addTo(Commit commit);

    /** Tells Spark's caches. */
    void announce();

    Disposal disposal();
  }

  private final SparkSession session;
  private final Configuration conf;
  private final Map<Path, Staging> stagings = new LinkedHashMap<>();
  private final Map<String, TableUpdate> tables = new LinkedHashMap<>();
  private final List<Part> parts = new ArrayList<>();
  private final Set<Path> roots = new HashSet<>();
  private boolean committed;

  public Publication(SparkSession session) {
    this.session = session;
    this.conf = SharedConfiguration.onDriver(session);
  }

  /**
   * For a job whose files join a staging folder that is already open. Do not commit or close it.
   */
  static Publication around(SparkSession session, Staging staging) {
    Publication borrowed = new Publication(session);
    borrowed.stagings.put(staging.folder().getParent(), staging);
    return borrowed;
  }

  public Staging stagingIn(Path parent) {
    return stagings.computeIfAbsent(parent, folder -> new Staging(folder, conf));
  }

  public TableUpdate update(HiveTable table) {
    return tables.computeIfAbsent(
        table.qualifiedName(),
        name -> {
          TableUpdate update =
              new TableUpdate(session, table, stagingIn(table.folder().location()));
          add(table.folder().location(), update);
          return update;
        });
  }

  void add(Path root, Part part) {
    roots.add(root);
    parts.add(part);
  }

  public void commit() {
    if (!parts.isEmpty()) {
      try (Commit commit =
          new Commit(new Metastore(session), new ArrayList<>(stagings.values()), roots)) {
        parts.forEach(part -> part.addTo(commit));
        commit.apply(parts.stream().map(Part::disposal).min(Comparator.naturalOrder()).get());
      }
    }
    committed = true;
    parts.forEach(Part::announce);
  }

  @Override
  public void close() {
    stagings.values().forEach(committed ? Staging::close : Staging::abandon);
    stagings.clear();
  }
}
