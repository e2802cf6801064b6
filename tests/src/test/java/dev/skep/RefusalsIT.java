package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.SessionEngine;
import dev.skep.testing.SharedSpark;
import dev.skep.testing.SparkTest;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each refusal has its stable code, and leaves the table as it was. */
class RefusalsIT extends SparkTest {
  @BeforeAll
  static void createTables() {
    try (SessionEngine engine = new SessionEngine(SharedSpark.newSession())) {
      engine.must(
          "CREATE DATABASE refusals",
          "USE refusals",
          "CREATE TABLE t (k int NOT NULL, v int CHECK (v > 0)) PARTITIONED BY (a string, b int)",
          "INSERT INTO t PARTITION (a='x', b=1) VALUES (1, 1)",
          "ALTER TABLE t ADD PARTITION (a='x', b=2) LOCATION '"
              + SharedSpark.home().resolve("elsewhere")
              + "'",
          "CREATE TABLE flat (k int)",
          "CREATE TABLE other (n int) PARTITIONED BY (a string, b int)",
          "CREATE TABLE blobs (k binary) CLUSTERED BY (k) INTO 2 BUCKETS TBLPROPERTIES ('bucketing_version'='2')",
          "CREATE TABLE retyped STORED AS PARQUET AS SELECT array(1) AS k",
          "SET hive.metastore.disallow.incompatible.col.type.changes=false",
          "ALTER TABLE retyped CHANGE k k int",
          "CREATE TABLE headed (k int) TBLPROPERTIES ('skip.header.line.count'='some')",
          "CREATE EXTERNAL TABLE outside (k int) LOCATION '"
              + SharedSpark.home().resolve("outside")
              + "'");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      CONSTRAINT_VIOLATED       | INSERT OVERWRITE TABLE t PARTITION (a='x', b=1) VALUES (NULL, 1)
      CONSTRAINT_VIOLATED       | INSERT OVERWRITE TABLE t PARTITION (a='x', b=1) VALUES (2, 0)
      DYNAMIC_BEFORE_STATIC     | INSERT INTO t PARTITION (a, b=1) VALUES (2, 2, 'x')
      STRICT_DYNAMIC_PARTITIONS | INSERT INTO t PARTITION (a, b) VALUES (2, 2, 'x', 1)
      WRONG_COLUMN_COUNT        | INSERT INTO t PARTITION (a='x', b=1) VALUES (2)
      NO_CONVERSION             | INSERT INTO t PARTITION (a='x', b=1) SELECT array(2), 2
      UNKNOWN_COLUMN            | INSERT INTO flat (nope) VALUES (2)
      REPEATED_COLUMN           | ALTER TABLE t ADD COLUMNS (A int)
      CONSTRAINED_COLUMN        | ALTER TABLE t CHANGE v w int
      CONSTRAINED_COLUMN        | ALTER TABLE t REPLACE COLUMNS (v int)
      INVALID_PARTITION_VALUE   | INSERT INTO t PARTITION (a='x', b='one') VALUES (2, 2)
      NOT_A_PARTITION_COLUMN    | ALTER TABLE t DROP PARTITION (k=1)
      NOT_PARTITIONED           | SHOW PARTITIONS flat
      INCOMPLETE_PARTITION      | ALTER TABLE t ADD PARTITION (a='y')
      PARTITION_EXISTS          | ALTER TABLE t PARTITION (a='x', b=1) RENAME TO PARTITION (a='x', b=2)
      PARTITION_NOT_FOUND       | ALTER TABLE t TOUCH PARTITION (a='y', b=1)
      DIFFERENT_COLUMNS         | ALTER TABLE other EXCHANGE PARTITION (a='x') WITH TABLE t
      CUSTOM_LOCATION           | ALTER TABLE t ARCHIVE PARTITION (a='x')
      PARTITION_NOT_ARCHIVED    | ALTER TABLE t UNARCHIVE PARTITION (a='x')
      INVALID_PARTITION_COLUMN  | ALTER TABLE t PARTITION COLUMN (b array<int>)
      INVALID_STATISTIC         | ALTER TABLE flat UPDATE STATISTICS SET ('numRows'='many')
      INVALID_BUCKET_COUNT      | ALTER TABLE t CLUSTERED BY (k) INTO 0 BUCKETS
      INVALID_SKEW              | ALTER TABLE t SKEWED BY (k, v) ON (1, 2)
      NOT_SKEWED                | ALTER TABLE t NOT STORED AS DIRECTORIES
      NOT_BUCKETED              | CHECK BUCKETS t
      UNKNOWN_FORMAT            | ALTER TABLE t SET FILEFORMAT honeycomb
      UNKNOWN_BUCKETING_VERSION | CREATE TABLE u (k int) TBLPROPERTIES ('bucketing_version'='3')
      TEMPORARY_TABLE           | CREATE TEMPORARY TABLE u (k int) PARTITIONED BY (p int)
      ENFORCED_KEY              | CREATE TABLE u (k int PRIMARY KEY)
      INVALID_KEY               | CREATE TABLE u (k int, FOREIGN KEY (k) REFERENCES t (k, v) DISABLE)
      EXTERNAL_TABLE            | TRUNCATE TABLE outside
      UNHASHABLE_KEY            | INSERT INTO blobs VALUES (X'01')
      INCOMPATIBLE_COLUMN       | SELECT * FROM retyped
      INVALID_TABLE_PROPERTY    | INSERT INTO headed VALUES (1)
      NOTHING_TO_LOAD           | LOAD DATA INPATH '/no/such/file' OVERWRITE INTO TABLE t PARTITION (a='x', b=1)
      SAMPLE_NEEDS_ON           | SELECT * FROM t TABLESAMPLE (BUCKET 1 OUT OF 2)
      INVALID_SAMPLE            | SELECT * FROM t TABLESAMPLE (BUCKET 3 OUT OF 2 ON k)
      INVALID_ARGUMENTS         | SELECT hive_bucket(hive_hash(k), 0) FROM t
      NOT_A_HIVE_TABLE          | ALTER TABLE absent CONCATENATE
      METASTORE_FAILED          | ALTER TABLE t CHANGE v v array<int>
      """)
  void aRefusalHasItsCode(String code, String statement) {
    run("USE refusals", "SET hive.archive.enabled=true");
    assertThat(errorOf(statement)).contains("[SKEP_" + code + "]");
    assertThat(rows("SELECT * FROM t")).containsExactly("1\t1\tx\t1");
    assertThat(spark.catalog().tableExists("u")).isFalse();
  }
}
