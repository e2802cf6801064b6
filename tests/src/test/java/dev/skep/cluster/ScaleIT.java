package dev.skep.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Large tables in a JVM of 1 GB, which is both the driver and the executor. */
class ScaleIT {
  private static Driver smallDriver() {
    return new Driver("local[2]", "", List.of("spark.sql.autoBroadcastJoinThreshold=-1"));
  }

  private static List<String> timed(Driver driver, String sql) {
    Instant start = Instant.now();
    List<String> rows = driver.must(sql);
    System.out.printf(
        "%6.1f s  %s%n", Duration.between(start, Instant.now()).toMillis() / 1000.0, sql);
    return rows;
  }

  @Test
  void aSortWithLittleMemoryMergesItsRunsFromDisk() {
    try (Driver driver = new Driver("local[2]", "", List.of("spark.memory.fraction=0.02"))) {
      driver.must(
          "CREATE TABLE t (k bigint, s string) CLUSTERED BY (k) SORTED BY (s DESC, k) INTO 1 BUCKETS",
          "INSERT INTO t SELECT id, repeat(hex(pmod(hash(id), 9999)), 20) FROM range(400000)");
      assertThat(driver.must("CHECK BUCKETS t").get(0)).contains("as declared");
      assertThat(driver.must("SELECT count(*), sum(k) FROM t"))
          .containsExactly("400000\t79999800000");
    }
  }

  @Test
  @Tag("long")
  void tenThousandPartitionsOfTenFiles() {
    try (Driver driver = smallDriver()) {
      driver.must(
          "SET hive.exec.max.dynamic.partitions=10000",
          "CREATE TABLE t (k int) PARTITIONED BY (p int) CLUSTERED BY (k) INTO 10 BUCKETS");
      timed(driver, "INSERT INTO t SELECT id % 10, id DIV 10 FROM range(100000)");
      assertThat(timed(driver, "SELECT count(*) FROM t WHERE p = 4711")).containsExactly("10");
      assertThat(timed(driver, "SELECT count(*) FROM t WHERE k = 3")).containsExactly("10000");
      assertThat(timed(driver, "SELECT k, count(*) FROM t GROUP BY k"))
          .hasSize(10)
          .allMatch(row -> row.endsWith("\t10000"));
      timed(driver, "INSERT OVERWRITE TABLE t PARTITION (p=5) VALUES (1)");
      timed(driver, "ALTER TABLE t DROP PARTITION (p >= 9900)");
      assertThat(timed(driver, "MSCK TABLE t")).isEmpty();
      assertThat(timed(driver, "SHOW PARTITIONS t")).hasSize(9900);
    }
  }

  @Test
  @Tag("long")
  void aBucketSeveralTimesTheHeap() {
    try (Driver driver = smallDriver()) {
      driver.must(
          "CREATE TABLE t (k bigint, s string) CLUSTERED BY (k) SORTED BY (k) INTO 1 BUCKETS");
      timed(
          driver,
          "INSERT INTO t SELECT pmod(id * 7919, 15000000), repeat(hex(xxhash64(id)), 6) FROM range(30000000)");
      assertThat(
              timed(
                  driver,
                  "SELECT count(*), min(length(m)) > 0 FROM (SELECT k, max(s) AS m FROM t GROUP BY k)"))
          .containsExactly("15000000\ttrue");
      assertThat(
              timed(driver, "SELECT count(*), count_if(a.s = b.s) FROM t a JOIN t b ON a.k = b.k"))
          .containsExactly("60000000\t30000000");
    }
  }
}
