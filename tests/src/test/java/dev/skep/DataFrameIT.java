package dev.skep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.operator.BoundaryExec;
import dev.skep.script.Script;
import dev.skep.script.ScriptRunner;
import dev.skep.testing.SparkTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The DataFrame readers and writers, and Skep's own API. */
class DataFrameIT extends SparkTest {
  private Dataset<Row> numbers(int from, int to) {
    return spark.range(from, to).selectExpr("cast(id AS int) AS k", "cast(id % 2 AS string) AS p");
  }

  private void createBucketed() {
    run(
        "CREATE TABLE t (k int) PARTITIONED BY (p string) CLUSTERED BY (k) SORTED BY (k DESC) INTO 3 BUCKETS STORED AS PARQUET");
  }

  private void assertBucketedWith(int rowCount) {
    assertThat(rows("CHECK BUCKETS t")).isNotEmpty().allMatch(row -> row.contains("as declared"));
    assertThat(spark.table("t").count()).isEqualTo(rowCount);
  }

  @Test
  void everyWriterKeepsTheBuckets() throws Exception {
    createBucketed();
    numbers(0, 10).write().insertInto("t");
    numbers(10, 20).select("p", "k").write().mode("append").saveAsTable("t");
    numbers(20, 30).select("p", "k").writeTo("t").append();
    assertBucketedWith(30);
  }

  @Test
  void overwritesReplaceWhatTheyName() throws Exception {
    createBucketed();
    numbers(0, 10).write().insertInto("t");
    numbers(0, 1).write().mode("overwrite").insertInto("t");
    assertBucketedWith(6);
    numbers(1, 2).writeTo("t").overwritePartitions();
    assertBucketedWith(2);
    numbers(4, 5).writeTo(database + ".t").overwrite(functions.col("p").equalTo("1"));
    assertThat(rows("SELECT k FROM t")).containsExactlyInAnyOrder("0", "4");
    assertThatThrownBy(() -> numbers(0, 1).writeTo("t").overwrite(functions.col("k").gt(1)))
        .hasMessageContaining("SKEP_OVERWRITE_CONDITION");
    assertThatThrownBy(() -> numbers(0, 1).writeTo("t").create())
        .hasMessageContaining("already exists")
        .hasMessageNotContaining("skep_write");
  }

  @Test
  void saveAsTableCreatesABucketedHiveTable() {
    numbers(0, 20)
        .write()
        .format("hive")
        .partitionBy("p")
        .bucketBy(4, "k")
        .sortBy("k")
        .saveAsTable("t");
    assertBucketedWith(20);
    assertThat(table("t").properties())
        .containsEntry("bucketing_version", "1")
        .doesNotContainKey("spark.sql.sources.provider");
  }

  @Test
  void aWriteRefreshesTheCache() {
    createBucketed();
    numbers(0, 4).write().insertInto("t");
    run("CACHE TABLE t");
    numbers(4, 6).write().insertInto("t");
    assertThat(only(InMemoryTableScanExec.class, operators(spark.table("t")))).hasSize(1);
    assertThat(spark.table("t").count()).isEqualTo(6);
    run("UNCACHE TABLE t");
  }

  @Test
  void filesCanBeNamed() {
    createBucketed();
    numbers(0, 6).write().insertInto("t");
    String[] files = spark.table("t").where("p = '1'").inputFiles();
    assertThat(files).hasSize(3).allMatch(file -> file.contains("/t/p=1/00000"));
    assertThat(rows("SELECT DISTINCT input_file_name() FROM t WHERE p = '1'"))
        .containsExactlyInAnyOrder(files);
  }

  @Test
  void theApiPlacesAndSamplesWithHivesHash() {
    Dataset<Row> placed =
        Skep.clusterBy(numbers(0, 7).orderBy(functions.desc("k")), 3, "k")
            .select(functions.spark_partition_id(), functions.col("k"));
    assertThat(rows(placed))
        .containsExactly("0\t0", "0\t3", "0\t6", "1\t1", "1\t4", "2\t2", "2\t5");
    assertThat(rows(Skep.sampleBucket(numbers(0, 7), 2, 3, "k").select("k")))
        .containsExactlyInAnyOrder("1", "4");
    createBucketed();
    numbers(0, 7).write().insertInto("t");
    assertThat(rows(Skep.sampleBucket(spark.table("t"), 2, 3).select("k")))
        .containsExactlyInAnyOrder("1", "4");
  }

  @Test
  void sparksOwnRepartitionKeepsItsHash() {
    run("SET mapreduce.job.reduces=3");
    assertThat(
            numbers(0, 50)
                .repartition(3, functions.col("k"))
                .where("spark_partition_id() != pmod(hash(k), 3)")
                .count())
        .isZero();
  }

  @Test
  void aScriptRunsUntilAStatementFails() {
    List<Dataset<Row>> results =
        Skep.runScript(
            spark,
            "\uFEFFCREATE TABLE t (s string);\r\n-- it's a comment;\r\nINSERT INTO t VALUES ('a;b');\r\nSELECT * FROM t");
    assertThat(rows(results.get(2))).containsExactly("a;b");
    assertThatThrownBy(
            () -> Skep.runScript(spark, "SELECT 1;\n\nSELECT nope FROM t;\nDROP TABLE t;"))
        .hasMessageContainingAll("line 3", "nope");
    assertThat(spark.catalog().tableExists("t")).isTrue();
  }

  @Test
  void aScriptSourcesAnotherAndStopsAtQuit(@TempDir Path folder) throws IOException {
    Path inner = Files.writeString(folder.resolve("inner.sql"), "SELECT 1; quit; SELECT 2;");
    assertThat(Skep.runScript(spark, "source " + inner + ";\nSELECT 3;"))
        .extracting(result -> result.head().getInt(0))
        .containsExactly(1);
    Files.writeString(inner, "source " + inner + ";");
    assertThatThrownBy(() -> Skep.runScript(spark, "source " + inner + ";"))
        .hasMessageContaining("SKEP_SCRIPT_LOOP");
  }

  @Test
  void aScriptRunsFileAndHostCommands(@TempDir Path folder) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    ScriptRunner runner =
        new ScriptRunner(spark, new PrintStream(printed, true, UTF_8), spark::sql);
    runner.run(
        new Script(
            "test",
            "SET hivevar:out="
                + folder
                + "/a b;\n"
                + """
        INSERT OVERWRITE DIRECTORY '${out}' SELECT 'honey';
        dfs -cat '${out}/*';
        !echo "wax  $HOME";
        DFS -rm -r -skipTrash "${out}";
        """));
    assertThat(printed.toString(UTF_8)).startsWith("honey\nwax  $HOME\n");
    assertThat(folder).isEmptyDirectory();
    assertThatThrownBy(() -> runner.run(new Script("test", "dfs -ls '${out}';")))
        .hasMessageContainingAll("line 1", "status 1");
  }

  @Test
  void randomPlacementAfterAShuffleIsSafeToRetry() {
    run("SET mapreduce.job.reduces=3", "SET spark.sql.adaptive.enabled=false");
    // One sort goes under a random key, and SORT BY has its own too.
    Map.of("SORT BY id", 2, "DISTRIBUTE BY rand()", 1, "DISTRIBUTE BY id", 0)
        .forEach(
            (clause, sorts) -> {
              String query =
                  "SELECT max(id) AS id FROM range(0, 9, 1, 2) GROUP BY id % 5 " + clause;
              assertThat(only(SortExec.class, operators(spark.sql(query))))
                  .as(clause)
                  .hasSize(sorts);
            });
    // A map cannot be sorted, so Spark is told to run the whole stage again.
    List<SparkPlan> plan =
        operators(
            spark.sql(
                "SELECT max(id) AS id, map(1, min(id)) FROM range(0, 9, 1, 2) GROUP BY id % 5 SORT BY id"));
    assertThat(only(BoundaryExec.class, plan).get(0).execute().outputDeterministicLevel())
        .isEqualTo(DeterministicLevel.INDETERMINATE());
  }
}
