package dev.skep;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The installed jar on a real Spark distribution, outside the checkout. {@code .ci/run} sets it up.
 */
@Tag("distribution")
class DistributionIT {
  private static final Path TOOLS = Path.of(System.getProperty("skep.tools", ""));
  private static final Path JAVA_8 = TOOLS;
  private static final Path JAVA_17 = Path.of(System.getProperty("java.home"));
  private static final Path JAR = Program.PROJECT.resolve("extension/target/skep_2.12-0.1.0.jar");
  private static final List<String> JOB =
      List.of(
          "CREATE TABLE t (k int) CLUSTERED BY (k) SORTED BY (k) INTO 4 BUCKETS STORED AS PARQUET",
          "INSERT INTO t SELECT id FROM range(12)",
          "SELECT concat('sample=', sum(k)) FROM t TABLESAMPLE (BUCKET 2 OUT OF 4)",
          "SELECT /*+ MERGE(a) */ concat('joined=', a.k) FROM t a JOIN t b ON a.k = b.k AND a.k + b.k = 14",
          "EXPLAIN SELECT /*+ MERGE(a) */ a.k FROM t a JOIN t b ON a.k = b.k");
  private static final String STATEMENTS =
      JOB.stream().map(sql -> '"' + sql + '"').collect(joining(", "));
  private static final String PYTHON =
      "for sql in [" + STATEMENTS + "]: print(*spark.sql(sql).collect())\n\n";

  @TempDir Path folder;

  private Map<String, String> environment(Path java) {
    return Map.of(
        "JAVA_HOME",
        java.toString(),
        "PATH",
        TOOLS.resolve("bin") + ":" + System.getenv("PATH"),
        // Python runs the shell's start-up file only when it is interactive.
        "PYSPARK_DRIVER_PYTHON_OPTS",
        "-i",
        "SPARK_LOCAL_IP",
        "127.0.0.1",
        "SPARK_SUBMIT_OPTS",
        "-XX:TieredStopAtLevel=1");
  }

  private String spark(String launcher, Path java, String input, Object... arguments)
      throws Exception {
    Object[] start = {
      TOOLS.resolve("bin").resolve(launcher),
      "--master",
      "local[2]",
      "--conf",
      "spark.sql.extensions=dev.skep.SkepExtension"
    };
    String output =
        Program.run(folder, environment(java), input, ArrayUtils.addAll(start, arguments)).output();
    assertThat(output)
        .contains("sample=15", "joined=7", "Layout: 4 buckets")
        .doesNotContain("Exchange");
    return output;
  }

  @Test
  void sparkSubmitFindsThePackage() throws Exception {
    Path job =
        Files.writeString(
            folder.resolve("job.py"),
            "from pyspark.sql import SparkSession\nspark = SparkSession.builder.enableHiveSupport().getOrCreate()\n"
                + PYTHON);
    spark(
        "spark-submit",
        JAVA_17,
        "",
        "--conf",
        "spark.jars.ivy=" + folder.resolve("ivy"),
        "--packages",
        "dev.skep:skep_2.12:0.1.0",
        job);
  }

  @Test
  void pySparkOnJava8() throws Exception {
    spark("pyspark", JAVA_8, PYTHON, "--jars", JAR);
  }

  @Test
  void sparkSqlOnJava8() throws Exception {
    spark("spark-sql", JAVA_8, "", "--jars", JAR, "-e", String.join(";\n", JOB));
  }

  @Test
  void sparkShellCallsTheApi() throws Exception {
    String scala =
        "Seq("
            + STATEMENTS
            + ").foreach(spark.sql(_).collect.foreach(println))\nprintln(\"api=\" + dev.skep.Skep.sampleBucket(spark.table(\"t\"), 1, 4, \"k\").count)\n";
    assertThat(spark("spark-shell", JAVA_17, scala, "--jars", JAR)).contains("api=3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tour", "audit"})
  void aNotebookRunsAndDrawsItsCharts(String name) throws Exception {
    Path notebook = Program.PROJECT.resolve("notebooks/" + name + ".ipynb");
    String executed =
        Program.run(
                folder,
                environment(JAVA_17),
                "",
                TOOLS.resolve("bin/jupyter"),
                "nbconvert",
                "--execute",
                "--to",
                "notebook",
                "--stdout",
                notebook)
            .output();
    assertThat(StringUtils.countMatches(executed, "\"image/png\"")).isGreaterThanOrEqualTo(2);
  }

  @Test
  void theJarsHoldOnlySkep() throws IOException {
    try (ZipFile jar = new ZipFile(JAR.toFile())) {
      assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .allMatch(name -> name.startsWith("dev/skep/") || name.startsWith("META-INF/"));
    }
    try (ZipFile sources = new ZipFile(JAR.toString().replace(".jar", "-sources.jar"));
        ZipFile javadoc = new ZipFile(JAR.toString().replace(".jar", "-javadoc.jar"))) {
      assertThat(sources.getEntry("dev/skep/commit/Commit.java")).isNotNull();
      assertThat(javadoc.getEntry("dev/skep/Skep.html")).isNotNull();
    }
  }
}
