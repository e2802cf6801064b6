package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.SharedSpark;
import dev.skep.testing.SparkTest;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the script cases cannot show about Delta tables. */
class DeltaIT extends SparkTest {
  private static final String JOIN = "SELECT d.k, d.v FROM d JOIN h ON d.k = h.k";

  private void create(String properties) {
    run(
        "SET spark.sql.autoBroadcastJoinThreshold=-1",
        "CREATE TABLE h (k int) CLUSTERED BY (k) INTO 4 BUCKETS",
        "INSERT INTO h SELECT id FROM range(60)",
        "CREATE TABLE d (k int, v int, p string) USING delta PARTITIONED BY (p) CLUSTERED BY (k) SORTED BY (k) INTO 4 BUCKETS TBLPROPERTIES ("
            + properties
            + ")",
        "INSERT INTO d SELECT id, id, id % 2 FROM range(40)");
  }

  private int shuffles(String query) {
    return operators(spark.sql(query)).stream().filter(SparkTest::isShuffle).toList().size();
  }

  private long commits() {
    return spark.sql("DESCRIBE HISTORY d").count();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'a'='b'",
        "'delta.enableDeletionVectors'='true'",
        "'delta.columnMapping.mode'='name'"
      })
  void otherWritersNeverCauseAWrongRow(String properties) {
    create(properties);
    run(
        "UPDATE d SET k = k + 1 WHERE v % 5 = 0",
        "MERGE INTO d USING (SELECT 51 AS k) s ON d.k = s.k WHEN NOT MATCHED THEN INSERT (k, v, p) VALUES (s.k, 0, '0')");
    List<String> expected = stockRows(JOIN);
    assertThat(rows(JOIN)).hasSize(41).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(rows("SELECT v FROM d WHERE k = 11")).containsExactlyInAnyOrder("10", "11");
    assertThat(rows("REPAIR BUCKETS d")).isNotEmpty();
    assertThat(rows("CHECK BUCKETS d")).hasSize(2).allMatch(row -> row.contains("as declared"));
    assertThat(rows(JOIN)).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(shuffles(JOIN)).isEqualTo(properties.contains("columnMapping") ? 1 : 0);
  }

  @Test
  void eachPartitionStatementIsOneCommitThatTimeTravelUndoes() {
    create("'field.delim'=','");
    Path file =
        Failable.call(() -> Files.writeString(SharedSpark.home().resolve("load.csv"), "7,70\n"));
    long before = commits();
    run(
        "ALTER TABLE d PARTITION (p='0') RENAME TO PARTITION (p='a/b')",
        "LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE d PARTITION (p='z')",
        "ALTER TABLE d DROP PARTITION (p < 'a')");
    assertThat(rows("SHOW PARTITIONS d")).containsExactly("p=a%2Fb", "p=z");
    assertThat(commits()).isEqualTo(before + 3);
    assertThat(shuffles(JOIN)).isZero();
    assertThat(rows("SELECT p, count(*) FROM d VERSION AS OF 1 GROUP BY p"))
        .containsExactlyInAnyOrder("0\t20", "1\t20");
  }

  @Test
  void anOverwriteMeansWhatItsClauseSays() {
    create("'a'='b'");
    run(
        "INSERT OVERWRITE TABLE d PARTITION (p) SELECT k, v, p FROM d WHERE k = 1",
        "INSERT OVERWRITE TABLE d PARTITION (p='2') VALUES (5, 5)");
    assertThat(rows("SELECT count(*) FROM d")).containsExactly("22");
    run("INSERT OVERWRITE TABLE d VALUES (1, 1, '1')");
    assertThat(rows("SELECT count(*) FROM d")).containsExactly("1");
    run("SET hive.exec.dynamic.partition.mode=strict");
    assertThat(errorOf("INSERT INTO d PARTITION (p) VALUES (1, 1, '1')"))
        .contains("hive.exec.dynamic.partition.mode");
  }

  @Test
  void convertKeepsTheBucketsAndTheFiles() {
    run(
        "SET spark.sql.autoBroadcastJoinThreshold=-1",
        "CREATE TABLE d (k int, v decimal(8,2)) PARTITIONED BY (p int) CLUSTERED BY (k) INTO 4 BUCKETS STORED AS PARQUET TBLPROPERTIES ('bucketing_version'='2')",
        "INSERT INTO d SELECT id, id, id % 2 FROM range(40)",
        "CREATE TABLE h USING delta CLUSTERED BY (k) INTO 4 BUCKETS TBLPROPERTIES ('bucketing_version'='2') AS SELECT cast(id AS int) AS k FROM range(9)");
    Supplier<List<URI>> files =
        () -> Arrays.stream(spark.table("d").inputFiles()).map(URI::create).sorted().toList();
    List<URI> before = files.get();
    run("CONVERT TO DELTA d");
    assertThat(files.get()).isEqualTo(before);
    assertThat(shuffles(JOIN)).isZero();
    assertThat(rows(JOIN)).hasSize(9);
    assertThat(rows("EXPLAIN SELECT * FROM d TABLESAMPLE (BUCKET 1 OUT OF 4)").get(0))
        .contains("Files: 2 of 8");
  }

  @Test
  void constraintsOnADeltaTableAreDeltas() {
    run("CREATE TABLE d (k int) USING delta", "ALTER TABLE d ADD CONSTRAINT sure CHECK (k > 0)");
    assertThat(errorOf("INSERT INTO d VALUES (0)")).contains("DELTA_VIOLATE_CONSTRAINT");
    run("ALTER TABLE d DROP CONSTRAINT sure", "INSERT INTO d VALUES (0)");
    assertThat(rows("SELECT k FROM d")).containsExactly("0");
  }

  @Test
  void liquidClusteringKeepsItsMeaning() {
    run("CREATE TABLE d (k int) USING delta CLUSTER BY (k)");
    assertThat(rows(spark.sql("DESCRIBE DETAIL d").select("clusteringColumns")))
        .containsExactly("[\"k\"]");
  }
}
