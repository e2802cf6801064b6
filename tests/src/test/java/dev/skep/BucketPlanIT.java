package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.operator.MergeJoinExec;
import dev.skep.operator.StreamingAggregateExec;
import dev.skep.read.BucketReasons;
import dev.skep.read.HiveScanExec;
import dev.skep.shuffle.PackedExchangeExec;
import dev.skep.sort.RadixSortExec;
import dev.skep.testing.SessionEngine;
import dev.skep.testing.SharedSpark;
import dev.skep.testing.SparkTest;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each plan that buckets allow, by its count of shuffles and sorts, and against stock Spark's rows.
 */
class BucketPlanIT extends SparkTest {
  @BeforeAll
  static void createTables() {
    try (SessionEngine engine = new SessionEngine(SharedSpark.newSession())) {
      engine.must(
          "CREATE DATABASE plans",
          "USE plans",
          "CREATE TABLE plain AS SELECT cast(id % 97 AS int) AS k, concat('s', id % 5) AS s, id AS v FROM range(400)");
      Map.of(
              "a", "CLUSTERED BY (k) SORTED BY (k) INTO 8 BUCKETS STORED AS PARQUET",
              "b", "CLUSTERED BY (k) SORTED BY (k) INTO 8 BUCKETS",
              "halved", "CLUSTERED BY (k) SORTED BY (k) INTO 4 BUCKETS STORED AS ORC",
              "six", "CLUSTERED BY (k) INTO 6 BUCKETS",
              "unsorted", "CLUSTERED BY (k) INTO 8 BUCKETS",
              "murmur", "CLUSTERED BY (k) INTO 8 BUCKETS TBLPROPERTIES ('bucketing_version'='2')",
              "pair", "CLUSTERED BY (s, k) SORTED BY (s, k) INTO 4 BUCKETS",
              "appended", "CLUSTERED BY (k) SORTED BY (k) INTO 8 BUCKETS",
              "lake", "USING delta CLUSTERED BY (k) SORTED BY (k) INTO 8 BUCKETS")
          .forEach(
              (name, layout) ->
                  engine.must(
                      "CREATE TABLE " + name + " (k int, s string, v bigint) " + layout,
                      "INSERT INTO " + name + " SELECT * FROM plain"));
      engine.must(
          "INSERT INTO appended SELECT k + 1, s, v FROM plain",
          "CREATE TABLE days (k int, v bigint) PARTITIONED BY (s string) CLUSTERED BY (k) SORTED BY (k) INTO 8 BUCKETS",
          "INSERT INTO days SELECT k, v, s FROM plain",
          "CREATE VIEW renamed AS SELECT k AS id, v FROM b WHERE v > 3");
    }
  }

  @BeforeEach
  void usePlans() {
    run("USE plans", "SET spark.sql.autoBroadcastJoinThreshold=-1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | 0 | SELECT a.v, b.v FROM a JOIN b ON a.k = b.k
          0 | 0 | SELECT a.v, b.v FROM a LEFT JOIN b ON a.k = b.k AND a.v < b.v
          0 | 0 | SELECT a.v, b.v FROM a RIGHT JOIN b ON a.k = b.k
          0 | 0 | SELECT a.v, b.v FROM a FULL JOIN b ON a.k = b.k
          0 | 0 | SELECT v FROM a LEFT SEMI JOIN b ON a.k = b.k AND b.v > 350
          0 | 0 | SELECT v FROM a LEFT ANTI JOIN b ON a.k = b.k AND b.v > 350
          0 | 0 | SELECT v FROM a WHERE v < 9 OR EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND b.v > 390)
          0 | 2 | SELECT a.v FROM a JOIN b ON a.k = b.k AND a.s = b.s
          0 | 0 | SELECT a.v, h.v FROM a JOIN halved h ON a.k = h.k
          0 | 0 | SELECT a.v, x.v FROM a JOIN appended x ON a.k = x.k
          0 | 0 | SELECT a.v, d.s FROM a JOIN days d ON a.k = d.k
          0 | 0 | SELECT a.v, r.v FROM a JOIN renamed r ON a.k = r.id
          0 | 0 | SELECT a.v, l.v FROM a JOIN lake l ON a.k = l.k
          0 | 0 | SELECT a.v, b.v, h.v FROM a JOIN b ON a.k = b.k JOIN halved h ON b.k = h.k
          0 | 0 | SELECT x.v, y.v FROM pair x JOIN pair y ON x.k = y.k AND x.s = y.s
          0 | 1 | SELECT a.v, u.v FROM a JOIN unsorted u ON a.k = u.k
          1 | 1 | SELECT a.v, p.v FROM a JOIN plain p ON a.k = p.k
          1 | 2 | SELECT u.v, m.v FROM unsorted u JOIN murmur m ON u.k = m.k
          1 | 2 | SELECT u.v, x.v FROM unsorted u JOIN six x ON u.k = x.k
          2 | 2 | SELECT a.v, b.v FROM a JOIN b ON a.k = b.v
          0 | 0 | SELECT k, sum(v), max(s), count(*) FROM a GROUP BY k
          0 | 0 | SELECT k, s, sum(v) FROM unsorted GROUP BY k, s
          0 | 0 | SELECT k, count(DISTINCT s) FROM unsorted GROUP BY k
          0 | 0 | SELECT DISTINCT k FROM appended
          0 | 0 | SELECT a.k, sum(b.v) FROM a JOIN b ON a.k = b.k GROUP BY a.k
          0 | 0 | SELECT v, sum(v) OVER (PARTITION BY k) FROM b
          0 | 1 | SELECT v, rank() OVER (PARTITION BY k ORDER BY v) FROM b
          1 | 0 | SELECT s, sum(v) FROM a GROUP BY s
          """)
  void shufflesAndSortsOnlyWhatItMust(int shuffles, int sorts, String query) {
    List<String> expected = stockRows(query);
    for (boolean adaptive : new boolean[] {true, false}) {
      run("SET spark.sql.adaptive.enabled=" + adaptive);
      Dataset<Row> result = spark.sql(query);
      List<SparkPlan> plan = operators(result);
      assertThat(plan)
          .filteredOn(SparkTest::isShuffle)
          .as("shuffles in %s", plan.get(0))
          .hasSize(shuffles);
      assertThat(plan)
          .filteredOn(node -> node instanceof SortExec || node instanceof RadixSortExec)
          .as("sorts in %s", plan.get(0))
          .hasSize(sorts);
      assertThat(rows(result)).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | SELECT v FROM b WHERE k = 11
          2 | SELECT v FROM b WHERE k IN (1, 9, 2)
          1 | SELECT v FROM b WHERE k IS NULL
          2 | SELECT v FROM b WHERE k <=> 3 OR k = 4
          1 | SELECT v FROM pair WHERE k = 11 AND s = 's1'
          4 | SELECT v FROM pair WHERE k = 11
          8 | SELECT v FROM b WHERE k = 3 OR v = 4
          1 | SELECT v FROM days WHERE k = 11 AND s = 's1'
          1 | SELECT v FROM b WHERE k = (SELECT max(id) FROM (SELECT cast(id AS int) AS id FROM range(12)))
          """)
  void readsOnlyTheBucketsOfALookup(long files, String query) {
    Dataset<Row> result = spark.sql(query);
    assertThat(filesRead(result)).isEqualTo(files);
    assertThat(rows(result)).containsExactlyInAnyOrderElementsOf(stockRows(query));
  }

  @Test
  void prunesPartitionsAndBucketsByABroadcastSide() {
    run(
        "RESET spark.sql.autoBroadcastJoinThreshold",
        "CREATE OR REPLACE TEMPORARY VIEW few AS SELECT cast(id AS int) AS k, concat('s', id) AS s FROM range(5)");
    assertThat(
            filesRead(
                spark.sql(
                    "SELECT /*+ BROADCAST(few) */ v FROM days JOIN few ON days.s = few.s WHERE few.k = 1")))
        .isEqualTo(8);
    assertThat(
            filesRead(
                spark.sql(
                    "SELECT /*+ BROADCAST(few) */ v FROM b JOIN few ON b.k = few.k WHERE few.s = 's3'")))
        .isEqualTo(1);
  }

  private static long filesRead(Dataset<Row> query) {
    return only(HiveScanExec.class, operators(query)).get(0).longMetric("numFiles").value();
  }

  @Test
  void usesItsOwnOperatorsOnSortedBuckets() {
    String query =
        "SELECT a.k, min(a.s), avg(b.v) FROM a JOIN b ON a.k = b.k AND a.v <= b.v GROUP BY a.k";
    for (boolean generated : new boolean[] {true, false}) {
      run("SET spark.sql.codegen.wholeStage=" + generated);
      List<SparkPlan> plan = operators(spark.sql(query));
      assertThat(only(MergeJoinExec.class, plan)).hasSize(1);
      assertThat(only(StreamingAggregateExec.class, plan)).hasSize(1);
      assertThat(rows(query)).containsExactlyInAnyOrderElementsOf(stockRows(query));
    }
  }

  @Test
  void insertsFromATableBucketedAlikeWithoutAShuffle() {
    run("CREATE TABLE " + database + ".copy LIKE halved");
    List<SparkPlan> plan =
        operators(spark.sql("INSERT INTO " + database + ".copy SELECT k, s, v + 1 FROM appended"));
    assertThat(plan)
        .hasAtLeastOneElementOfType(HiveScanExec.class)
        .doesNotHaveAnyElementsOfTypes(
            ShuffleExchangeExec.class,
            PackedExchangeExec.class,
            SortExec.class,
            RadixSortExec.class);
    assertThat(rows("CHECK BUCKETS " + database + ".copy").get(0))
        .contains("as declared\t4\t800\t0");
  }

  @Test
  void leavesAFilteredSideToAdaptiveExecution() {
    String join = "SELECT a.v FROM a JOIN plain p ON a.k = p.k";
    assertThat(only(PackedExchangeExec.class, operators(spark.sql(join)))).hasSize(1);
    run("SET spark.sql.adaptive.autoBroadcastJoinThreshold=1MB");
    assertThat(operators(spark.sql(join + " WHERE p.v < 9")))
        .hasAtLeastOneElementOfType(BroadcastHashJoinExec.class);
  }

  @Test
  void stillBroadcastsASmallSide() {
    run("RESET spark.sql.autoBroadcastJoinThreshold");
    List<SparkPlan> plan = operators(spark.sql("SELECT a.v FROM a JOIN b ON a.k = b.k"));
    assertThat(only(BroadcastHashJoinExec.class, plan)).hasSize(1);
    assertThat(only(HiveScanExec.class, plan)).allMatch(scan -> scan.use().layout().isEmpty());
  }

  @Test
  void declinesBucketsThatWouldLeaveTheClusterIdle() {
    run("SET spark.sql.leafNodeDefaultParallelism=400", "SET spark.sql.files.maxPartitionBytes=16");
    assertThat(rows("EXPLAIN SELECT k, count(*) FROM b GROUP BY k").get(0))
        .contains("Exchange", BucketReasons.TOO_FEW_BUCKETS);
  }

  @Test
  void explainsTheLayoutAndWhatIsSkipped() {
    assertThat(rows("EXPLAIN SELECT k, count(*) FROM b WHERE k IN (1, 2) GROUP BY k").get(0))
        .contains(
            "Buckets: 2 of 8 (6 skipped)",
            "Layout: 8 buckets by (k) sorted by (k), version 1 hash");
    assertThat(rows("EXPLAIN FORMATTED SELECT * FROM b").get(0))
        .contains("Layout: not used, because " + BucketReasons.NOT_NEEDED);
    assertThat(
            rows("EXPLAIN FORMATTED SELECT a.k, count(*) FROM a JOIN b ON a.k = b.k GROUP BY a.k")
                .get(0))
        .contains("Layout: 8 buckets");
  }
}
