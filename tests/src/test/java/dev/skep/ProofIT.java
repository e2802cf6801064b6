package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.proof.LayoutProof;
import dev.skep.testing.Engine;
import dev.skep.testing.SessionEngine;
import dev.skep.testing.SparkTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Files that Skep did not write, and metadata that lies. */
class ProofIT extends SparkTest {
  private static final String SELF_JOIN = "SELECT count(*) FROM t a JOIN t b ON a.k = b.k";
  private static final String AGGREGATE = "SELECT k, count(*) FROM t GROUP BY k";

  @BeforeEach
  void forbidBroadcasts() {
    run("SET spark.sql.autoBroadcastJoinThreshold=-1");
  }

  private void writtenByStockSpark(String version) {
    run(
        "CREATE TABLE t (k int) CLUSTERED BY (k) SORTED BY (k) INTO 4 BUCKETS TBLPROPERTIES ('bucketing_version'='"
            + version
            + "')");
    stockRows("INSERT INTO t SELECT id FROM range(0, 100, 1, 1)");
  }

  @Test
  void foreignFilesEarnAProofFromOneReadAndNeverFromExplain() {
    writtenByStockSpark("1");
    try (SessionEngine engine = new SessionEngine(spark)) {
      assertThat(engine.run("EXPLAIN " + AGGREGATE).read()).isZero();
      assertThat(engine.run("SELECT * FROM t WHERE k = 5").read()).isEqualTo(100);
      Engine.Result first = engine.run(AGGREGATE);
      assertThat(first.read()).isEqualTo(200);
      assertThat(first.shuffled()).isZero();
      assertThat(engine.run(AGGREGATE).read()).isEqualTo(100);
      assertThat(engine.run("SELECT * FROM t WHERE k = 5").read()).isEqualTo(25);
    }
    assertThat(table("t").properties()).doesNotContainKey(LayoutProof.PARAMETER);
  }

  @Test
  void aRefutedLayoutStillGivesTheRightRowsAndIsNotTriedAgain() {
    writtenByStockSpark("2");
    run("CREATE TABLE sound LIKE t", "INSERT INTO sound SELECT id FROM range(100)");
    assertThat(rows("SELECT count(*) FROM t JOIN sound USING (k)")).containsExactly("100");
    assertThat(rows("EXPLAIN " + SELF_JOIN).get(0))
        .contains("its files hold rows of other buckets");
  }

  @Test
  void checkNamesTheFaultAndRepairMendsIt() {
    writtenByStockSpark("2");
    assertThat(rows("CHECK BUCKETS t").get(0))
        .contains("version 1 hash under a version 2 label\t4\t100\t");
    assertThat(rows("REPAIR BUCKETS t")).containsExactly("\t4\t100");
    assertThat(rows("CHECK BUCKETS t").get(0)).contains("as declared\t4\t100\t0\t");
    assertThat(rows("REPAIR BUCKETS t")).isEmpty();
    assertThat(rows("SELECT sum(k) FROM t")).containsExactly("4950");
  }

  @Test
  void checkStoresTheProofOfSoundFiles() {
    writtenByStockSpark("1");
    run("CHECK BUCKETS t");
    assertThat(table("t").properties().get(LayoutProof.PARAMETER))
        .startsWith("1:")
        .endsWith(":sorted");
  }

  @Test
  void checkFindsAnotherCountAndUnsortedFiles() {
    run(
        "CREATE TABLE t (k int) CLUSTERED BY (k) INTO 3 BUCKETS",
        "INSERT INTO t SELECT 99 - id FROM range(0, 100, 1, 1)",
        "ALTER TABLE t CLUSTERED BY (k) INTO 8 BUCKETS");
    assertThat(rows("CHECK BUCKETS t").get(0)).contains("3 buckets under a label of 8");
    run("ALTER TABLE t CLUSTERED BY (k) SORTED BY (k) INTO 3 BUCKETS");
    assertThat(rows(SELF_JOIN)).containsExactly("100");
    assertThat(rows("CHECK BUCKETS t").get(0)).contains("but not sorted");
  }

  @Test
  void repairTouchesOnlyThePartitionsThatNeedIt() {
    run(
        "CREATE TABLE t (k int) PARTITIONED BY (p int) CLUSTERED BY (k) INTO 2 BUCKETS STORED AS ORC",
        "INSERT INTO t SELECT id, id % 3 FROM range(30)",
        "INSERT INTO t PARTITION (p=1) VALUES (100)");
    Map<String, String> untouched = partition("t", "p=2").getParameters();
    assertThat(rows("REPAIR BUCKETS t")).containsExactly("p=1\t3\t11");
    assertThat(partition("t", "p=2").getParameters()).isEqualTo(untouched);
  }

  @Test
  void aProofStopsCountingWhenAFileIsEdited() throws IOException {
    run(
        "CREATE TABLE t (k int) CLUSTERED BY (k) INTO 4 BUCKETS",
        "INSERT INTO t SELECT id FROM range(8)");
    Path bucket = folder("t").resolve("000001_0");
    Files.writeString(bucket, "2\n", StandardOpenOption.APPEND);
    assertThat(rows("SELECT * FROM t WHERE k = 2")).containsExactly("2", "2");
  }

  @Test
  void textThatReadsBackDifferentlyEarnsNoProof() {
    run(
        "CREATE TABLE t (s string, k string) CLUSTERED BY (k) INTO 8 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY ','",
        "INSERT INTO t VALUES ('a,b', 'c'), ('d\\ne', 'f')");
    assertThat(table("t").properties()).doesNotContainKey(LayoutProof.PARAMETER);
    assertThat(rows("SELECT * FROM t WHERE k = 'b'")).containsExactly("a\tb");
  }

  @Test
  void aTimestampKeysProofHoldsInItsOwnZoneOnly() {
    run(
        "CREATE TABLE t (k timestamp) CLUSTERED BY (k) INTO 7 BUCKETS STORED AS PARQUET",
        "INSERT INTO t VALUES (TIMESTAMP '2024-03-01 09:00:00')");
    run("SET spark.sql.session.timeZone=Asia/Kolkata");
    assertThat(rows("SELECT * FROM t WHERE k = TIMESTAMP '2024-03-01 09:00:00'"))
        .containsExactly("2024-03-01 09:00:00");
  }

  /**
   * Version 1 of the stored form must keep verifying: these values are what released tables hold.
   */
  @Test
  void aVersionOneProofStillVerifies() throws IOException {
    run("CREATE TABLE t (k int) CLUSTERED BY (k) INTO 2 BUCKETS");
    for (int bucket = 0; bucket < 2; bucket++) {
      Files.setLastModifiedTime(
          Files.writeString(folder("t").resolve("00000" + bucket + "_0"), bucket + "\n"),
          FileTime.fromMillis(1_700_000_000_000L));
    }
    run(
        "ALTER TABLE t SET TBLPROPERTIES ('skep.layout.proof'='1:91ac539feec6e0035a4b3ecdfd9feffc:d16968aace8d62517df485fd0cfaa676:sorted')");
    assertThat(rows("EXPLAIN SELECT * FROM t WHERE k = 1").get(0)).contains("Files: 1 of 2");
  }
}
