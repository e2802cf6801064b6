package dev.skep.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.faults.Faults;
import dev.skep.faults.FaultyHdfs;
import dev.skep.testing.Engine;
import dev.skep.testing.ScriptCase;
import dev.skep.testing.SharedHdfs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.spark.sql.delta.catalog.DeltaCatalog;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A standalone cluster with two executors, a Thrift metastore and HDFS, each in its own process.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterIT {
  private static final String EXPECTED = "SELECT count(*), sum(id), count(DISTINCT id) FROM ";

  private final List<Process> servers = new ArrayList<>();
  private final List<String> shared = new ArrayList<>();
  private final FileSystem hdfs = SharedHdfs.fileSystem();
  private Driver driver;

  @BeforeAll
  void start() {
    int metastorePort = Processes.freePort();
    int masterPort = Processes.freePort();
    String master = "spark://127.0.0.1:" + masterPort;
    String warehouse = SharedHdfs.path("/warehouse").toString();
    servers.add(
        Processes.start(
            "metastore",
            "127.0.0.1",
            List.of(
                "-Djavax.jdo.option.ConnectionURL=jdbc:derby:memory:metastore;create=true",
                "-Ddatanucleus.schema.autoCreateAll=true",
                "-Dhive.metastore.schema.verification=false",
                "-Dhive.async.log.enabled=false",
                "-Dhive.metastore.warehouse.dir=" + warehouse,
                HiveMetaStore.class.getName(),
                "-p",
                Integer.toString(metastorePort))));
    servers.add(
        Processes.start(
            "master",
            "127.0.0.1",
            List.of(
                "-Dspark.deploy.maxExecutorRetries=-1",
                "org.apache.spark.deploy.master.Master",
                "--host",
                "127.0.0.1",
                "--port",
                Integer.toString(masterPort),
                "--webui-port",
                "0")));
    Processes.awaitPort(masterPort);
    // Two addresses, because Spark never speculates on the host of the first attempt.
    for (String host : List.of("127.0.0.1", "127.0.0.2")) {
      servers.add(
          Processes.start(
              "worker",
              host,
              List.of(
                  "org.apache.spark.deploy.worker.Worker",
                  "--host",
                  host,
                  "--cores",
                  "1",
                  "--memory",
                  "1g",
                  "--webui-port",
                  "0",
                  master)));
    }
    Processes.awaitPort(metastorePort);
    shared.addAll(
        List.of(
            "spark.hadoop.hive.metastore.uris=thrift://127.0.0.1:" + metastorePort,
            "spark.hadoop.fs.defaultFS=" + hdfs.getUri(),
            "spark.hadoop.dfs.replication=1",
            SharedHdfs.QUICK_CLOSE_SETTING + "=20",
            "spark.hadoop.dfs.client.block.write.locateFollowingBlock.retries=10",
            "spark.sql.warehouse.dir=" + warehouse));
    driver =
        new Driver(
            master,
            Processes.DELTA_JARS,
            ListUtils.union(
                shared,
                List.of(
                    "spark.sql.extensions=" + Driver.SKEP + "," + Driver.DELTA,
                    "spark.sql.catalog.spark_catalog=" + DeltaCatalog.class.getName(),
                    "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.timezone=UTC",
                    "spark.scheduler.minRegisteredResourcesRatio=1",
                    "spark.locality.wait=0",
                    "spark.shuffle.io.maxRetries=0",
                    "spark.speculation=true",
                    "spark.speculation.quantile=0.5",
                    "spark.speculation.multiplier=1.1")));
  }

  @AfterAll
  void stop() {
    driver.close();
    servers.forEach(Processes::stop);
  }

  @TestFactory
  Stream<DynamicTest> everyCaseGivesItsAnswers() throws IOException {
    Path scratch = SharedHdfs.path(Processes.HOME.resolve("cases").toString());
    return ScriptCase.all().stream()
        .map(
            script ->
                DynamicTest.dynamicTest(
                    script.name(),
                    () -> {
                      driver.must(SqlDriver.NEW_SESSION);
                      script.check(driver, scratch, hdfs.getConf());
                    }));
  }

  @Test
  void deltaListedLastLeavesHiveQlToSkep() {
    driver.must(
        SqlDriver.NEW_SESSION,
        "CREATE TABLE checked (k int, v int)",
        "ALTER TABLE checked ADD CONSTRAINT sure CHECK (k > 0)",
        "INSERT INTO checked VALUES (2, 1), (1, 2)",
        "SET mapreduce.job.reduces=1");
    assertThat(driver.run("INSERT INTO checked VALUES (0, 0)").error())
        .contains("SKEP_CONSTRAINT_VIOLATED");
    assertThat(driver.must("SELECT * FROM checked CLUSTER BY (k, v)"))
        .containsExactly("1\t2", "2\t1");
  }

  private static String halting(String marker, String condition) {
    return String.format(
        "if(%s, java_method('%s', 'haltOnce', '%s'), 'alive') = 'alive'",
        condition, Faults.class.getName(), Processes.HOME.resolve(marker));
  }

  private void assertWhole(String table, int rows, int files) throws IOException {
    assertThat(driver.must(EXPECTED + table))
        .isEqualTo(driver.must(EXPECTED + "range(" + rows + ")"));
    // A speculative attempt that outlives the commit can make the hidden staging folder again.
    assertThat(hdfs.globStatus(new Path("/warehouse/" + table + "/[^.]*"))).hasSize(files);
  }

  @Test
  void anExecutorDiesInTheMapStage() throws IOException {
    driver.must(
        SqlDriver.NEW_SESSION, "CREATE TABLE mapped (id bigint) CLUSTERED BY (id) INTO 4 BUCKETS");
    driver.must(
        "INSERT INTO mapped SELECT id FROM range(0, 20000, 1, 6) WHERE "
            + halting("map", "id = 15000"));
    assertThat(Processes.HOME.resolve("map")).exists();
    assertWhole("mapped", 20000, 4);
  }

  @Test
  void anExecutorDiesBetweenShufflesUnderRandomPlacement() throws IOException {
    driver.must(
        SqlDriver.NEW_SESSION,
        "CREATE TABLE scattered (id bigint)",
        "SET mapreduce.job.reduces=4",
        "SET spark.sql.adaptive.coalescePartitions.enabled=false");
    driver.must(
        "INSERT INTO scattered SELECT id FROM (SELECT max(id) AS id, spark_partition_id() AS task FROM range(0, 20000, 1, 6) GROUP BY id + 1) WHERE "
            + halting("shuffle", "task = 3")
            + " SORT BY id");
    assertThat(Processes.HOME.resolve("shuffle")).exists();
    assertWhole("scattered", 20000, 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "DISTRIBUTE BY rand()"})
  void anExecutorDiesInTheWriteStage(String placement) throws IOException {
    String table = placement.isEmpty() ? "written" : "random";
    driver.must(
        SqlDriver.NEW_SESSION,
        "SET mapreduce.job.reduces=12",
        "CREATE TABLE "
            + table
            + " (id bigint) "
            + (placement.isEmpty() ? "CLUSTERED BY (id) INTO 12 BUCKETS" : ""));
    CompletableFuture<Engine.Result> insert =
        CompletableFuture.supplyAsync(
            () ->
                driver.run(
                    "INSERT INTO "
                        + table
                        + " SELECT max(id) FROM range(0, 400000, 1, 4) GROUP BY id + 1 "
                        + placement));
    Processes.await(
        "four files",
        () ->
            hdfs.globStatus(new Path("/warehouse/" + table + "/.skep-staging-*/*-*")).length >= 4);
    assertThat(servers.get(2).descendants().map(ProcessHandle::destroyForcibly).toList())
        .contains(true);
    assertThat(insert.join().error()).isNull();
    assertWhole(table, 400000, 12);
    if (placement.isEmpty()) {
      assertThat(driver.must("CHECK BUCKETS written").get(0)).contains("as declared");
    }
  }

  @Test
  void driversWriteSideBySideAndOutliveOneThatIsKilled() throws IOException {
    driver.must(
        SqlDriver.NEW_SESSION,
        "CREATE TABLE busy (id bigint) PARTITIONED BY (p int) CLUSTERED BY (id) INTO 2 BUCKETS");
    try (Driver other =
        new Driver(
            "local[1]",
            "",
            ListUtils.union(
                shared, List.of("spark.hadoop.fs.hdfs.impl=" + FaultyHdfs.class.getName())))) {
      other.must("SELECT * FROM busy");
      List<CompletableFuture<List<String>>> writers = new ArrayList<>();
      for (int writer = 0; writer < 8; writer++) {
        Driver engine = writer % 2 == 0 ? driver : other;
        String insert = String.format("INSERT INTO busy VALUES (0, 0), (%d, %1$d)", writer + 1);
        writers.add(
            CompletableFuture.supplyAsync(
                () -> engine.must(insert), work -> new Thread(work).start()));
      }
      writers.forEach(CompletableFuture::join);
      assertThat(driver.must("SELECT count(*), count(DISTINCT p) FROM busy"))
          .containsExactly("16\t9");

      other.must("SELECT java_method('" + Faults.class.getName() + "', 'arm', 'HALT', 8)");
      assertThat(other.run("INSERT OVERWRITE TABLE busy PARTITION (p=0) VALUES (5)").error())
          .contains("died");
    }
    assertThat(hdfs.exists(new Path("/warehouse/busy/.skep-journal"))).isTrue();
    assertThat(driver.must("SELECT count(*) FROM busy WHERE p = 0")).containsExactly("8");

    driver.must("INSERT INTO busy VALUES (0, 0)");

    assertThat(driver.must("SELECT count(*) FROM busy WHERE p = 0")).containsExactly("9");
  }
}
