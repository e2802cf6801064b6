package dev.skep.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.Engine;
import java.io.File;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Skep beside other extensions, without them, and with an isolated metastore client. */
class SetupsIT {
  private static final String METASTORE =
      "spark.hadoop.javax.jdo.option.ConnectionURL=jdbc:derby:memory:metastore;create=true";

  private static void checkBuckets(Engine engine) {
    engine.must(
        "CREATE TABLE t (k int) PARTITIONED BY (p int) CLUSTERED BY (k) SORTED BY (k DESC) INTO 4 BUCKETS STORED AS ORC",
        "INSERT INTO t SELECT id, id % 3 FROM range(12)",
        "ALTER TABLE t DROP PARTITION (p > 1)",
        "ALTER TABLE t SET TBLPROPERTIES ('a'='b')",
        "ANALYZE TABLE t PARTITION (p) COMPUTE STATISTICS",
        "SET hive.metastore.disallow.incompatible.col.type.changes=false",
        "CREATE TABLE narrowed (k bigint)",
        "ALTER TABLE narrowed CHANGE k k int");
    assertThat(engine.must("SHOW CREATE TABLE t").get(0)).contains("`k` DESC");
    Engine.Result sample =
        engine.run("SELECT k, count(*) FROM t TABLESAMPLE (BUCKET 2 OUT OF 4) GROUP BY k");
    assertThat(sample.rows()).containsExactlyInAnyOrder("1\t1", "9\t1");
    assertThat(sample.read()).isEqualTo(2);
    assertThat(sample.shuffled()).isZero();
  }

  @Test
  void worksWithoutDeltaOnAnIsolatedMetastoreClient() {
    try (Driver driver =
        new Driver(
            "local[2]",
            "",
            List.of(
                METASTORE,
                "spark.sql.hive.metastore.version=2.3.9",
                "spark.sql.hive.metastore.jars=" + Processes.HOME.resolve("jars/*")))) {
      checkBuckets(driver);
    }
  }

  @Test
  void worksBesideIceberg() {
    List<String> settings =
        List.of(
            METASTORE,
            "spark.sql.extensions="
                + Driver.SKEP
                + ",org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
            "spark.sql.catalog.ice=org.apache.iceberg.spark.SparkCatalog",
            "spark.sql.catalog.ice.type=hadoop",
            "spark.sql.catalog.ice.warehouse=" + Processes.HOME.resolve("iceberg"));
    try (Driver driver =
        new Driver(
            "local[2]", new File("target/iceberg/iceberg.jar").getAbsolutePath(), settings)) {
      checkBuckets(driver);
      driver.must(
          "CREATE TABLE ice.db.t (k int NOT NULL, p int) USING iceberg PARTITIONED BY (bucket(4, k))",
          "INSERT INTO ice.db.t SELECT * FROM t",
          "ALTER TABLE ice.db.t ADD PARTITION FIELD p",
          "ALTER TABLE ice.db.t DROP PARTITION FIELD p",
          "ALTER TABLE ice.db.t ADD COLUMNS (note string)");
      assertThat(driver.must("SELECT k FROM ice.db.t TABLESAMPLE (BUCKET 2 OUT OF 4 ON k)"))
          .containsExactlyInAnyOrder("1", "9");
    }
  }

  @Test
  void sparkWithoutHiveSupportGetsOneClearMessage() {
    try (Driver driver =
        new Driver("local[1]", "", List.of("spark.sql.catalogImplementation=in-memory"))) {
      assertThat(driver.run("SELECT 1").error())
          .hasLineCount(1)
          .contains("SKEP_NO_HIVE_SUPPORT", "enableHiveSupport()");
    }
  }
}
