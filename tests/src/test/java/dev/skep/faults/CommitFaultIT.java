package dev.skep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.SessionEngine;
import dev.skep.testing.SharedHdfs;
import dev.skep.testing.SharedSpark;
import dev.skep.testing.SparkTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Fails, or kills, each step of each kind of commit in turn. */
class CommitFaultIT extends SparkTest {
  private static final String STATE = "SELECT 't', p, k FROM t UNION ALL SELECT 'u', p, k FROM u";
  private static final List<String> OLD = List.of("t\t1\t1", "t\t1\t2", "t\t1\t3");
  private static final String ARCHIVE = "ALTER TABLE t ARCHIVE PARTITION (p=1)";

  private record Change(String statement, List<String> rowsAfter) {}

  private static final List<Change> CHANGES =
      List.of(
          new Change(
              "INSERT OVERWRITE TABLE t PARTITION (p) VALUES (7, 1), (8, 2)",
              List.of("t\t1\t7", "t\t2\t8")),
          new Change(
              "ALTER TABLE u EXCHANGE PARTITION (p=1) WITH TABLE t",
              List.of("u\t1\t1", "u\t1\t2", "u\t1\t3")),
          new Change("ALTER TABLE t DROP PARTITION (p=1)", List.of()),
          new Change(ARCHIVE, OLD),
          new Change("ALTER TABLE t UNARCHIVE PARTITION (p=1)", OLD),
          new Change("ALTER TABLE t PARTITION (p=1) CONCATENATE", OLD),
          new Change("REPAIR BUCKETS t", OLD));

  static Stream<Arguments> faults() {
    List<Arguments> faults = new ArrayList<>();
    for (Change change : CHANGES) {
      // The first two have every kind of step; the long profile runs the whole table.
      boolean thorough = repetitions() > 1 || CHANGES.indexOf(change) < 2;
      faults.add(Arguments.of("hdfs", Faults.Kind.DEATH, change));
      if (thorough) {
        faults.add(Arguments.of("hdfs", Faults.Kind.ONCE, change));
      }
      if (thorough && !change.statement().contains("ARCHIVE")) {
        faults.add(Arguments.of("store", Faults.Kind.DEATH, change));
      }
    }
    return faults.stream();
  }

  @ParameterizedTest
  @MethodSource("faults")
  void everyPartitionHasItsOldRowsOrItsNew(String scheme, Faults.Kind kind, Change change)
      throws IOException {
    Path home =
        scheme.equals("hdfs")
            ? SharedHdfs.path("/faults/" + database)
            : new Path("store:" + SharedSpark.home().resolve(database));
    FileSystem fs = home.getFileSystem(spark.sparkContext().hadoopConfiguration());
    run(
        "CREATE DATABASE " + database + "_f LOCATION '" + home + "'",
        "USE " + database + "_f",
        "SET hive.archive.enabled=true",
        "SET hive.exec.dynamic.partition.mode=nonstrict",
        "CREATE TABLE t (k int) PARTITIONED BY (p int) CLUSTERED BY (k) INTO 2 BUCKETS",
        "CREATE TABLE u LIKE t",
        "INSERT INTO t PARTITION (p=1) VALUES (1), (2)",
        "INSERT INTO t PARTITION (p=1) VALUES (3)");
    if (change.statement().contains("UNARCHIVE")) {
      run(ARCHIVE);
    }
    int failures = 0;
    try (SessionEngine engine = new SessionEngine(spark)) {
      // Each round fails one step later, until the commit passes the point at which it counts.
      for (int step = 0; ; step++) {
        Faults.arm(kind.name(), step);
        String error = engine.run(change.statement()).error();
        Faults.disarm();
        // Readers give a young commit a moment to end, which would make up most of this test's
        // time.
        for (FileStatus journal : fs.globStatus(new Path(home, "*/.skep-journal"))) {
          fs.setTimes(journal.getPath(), 1000, -1);
        }
        List<String> expected = error == null ? change.rowsAfter() : OLD;
        assertThat(rows(STATE))
            .as("after step %d: %s", step, error)
            .containsExactlyInAnyOrderElementsOf(expected);
        expireLeases(fs, home);
        run("ALTER TABLE u DROP PARTITION (p=9)", "ALTER TABLE t DROP PARTITION (p=9)");
        assertThat(stockRows(STATE))
            .as("recovered from step %d", step)
            .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(ownFiles(fs, home)).isEmpty();
        if (error == null) {
          break;
        }
        assertThat(error).contains("Injected fault");
        failures++;
      }
    } finally {
      Faults.disarm();
    }
    assertThat(failures).isGreaterThan(3);
  }

  private static List<Path> ownFiles(FileSystem fs, Path home) throws IOException {
    return Arrays.stream(fs.globStatus(new Path(home, "*/.skep-*")))
        .map(FileStatus::getPath)
        .toList();
  }

  private static void expireLeases(FileSystem fs, Path home) throws IOException {
    for (Path path : ownFiles(fs, home)) {
      Path lease = new Path(path, "lease");
      fs.setTimes(
          fs.getFileStatus(path).isDirectory() && fs.exists(lease) ? lease : path, 1000, -1);
    }
  }

  @Test
  void aFullDiskNamesTheFileAndChangesNothing() throws IOException {
    java.nio.file.Path folder = Files.createDirectories(SharedSpark.home().resolve("full/t"));
    Files.writeString(folder.resolve("000000_0"), "1\n");
    run("CREATE TABLE t (k int) LOCATION 'store:" + folder + "'");
    assertThat(errorOf("INSERT OVERWRITE TABLE t VALUES (2)"))
        .contains("No space left", folder.toString());
    assertThat(rows("SELECT * FROM t")).containsExactly("1");
  }
}
