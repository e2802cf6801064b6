package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.metastore.Metastore;
import dev.skep.spark.HiveClientAccess;
import dev.skep.testing.SparkTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** What the metastore holds after each kind of statement, in Hive's own objects. */
class MetastoreIT extends SparkTest {
  private static final List<Order> ORDER = List.of(new Order("k", 0), new Order("s", 1));

  @Test
  void noStatementErasesTheLayout() {
    run(
        "CREATE TABLE t (k int, s string) PARTITIONED BY (p int) CLUSTERED BY (k) SORTED BY (k DESC, s) INTO 4 BUCKETS SKEWED BY (s) ON ('x') TBLPROPERTIES ('bucketing_version'='2')",
        "INSERT INTO t PARTITION (p=1) VALUES (1, 'a')",
        "INSERT INTO t PARTITION (p=1) VALUES (2, 'b')",
        "ANALYZE TABLE t PARTITION (p=1) COMPUTE STATISTICS",
        "ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS",
        "ALTER TABLE t SET TBLPROPERTIES ('owner.team'='bees')",
        "ALTER TABLE t UNSET TBLPROPERTIES ('owner.team')",
        "ALTER TABLE t PARTITION (p=1) SET SERDEPROPERTIES ('note'='x')",
        "ALTER TABLE t ALTER COLUMN s COMMENT 'text'",
        "ALTER TABLE t RENAME TO u");
    for (StorageDescriptor stored :
        List.of(table("u").raw().getSd(), partition("u", "p=1").getSd())) {
      assertThat(stored.getNumBuckets()).isEqualTo(4);
      assertThat(stored.getBucketCols()).containsExactly("k");
      assertThat(stored.getSortCols()).isEqualTo(ORDER);
      assertThat(stored.getSkewedInfo().getSkewedColValues()).containsExactly(List.of("x"));
    }
    assertThat(table("u").properties())
        .containsEntry("bucketing_version", "2")
        .doesNotContainKey("spark.sql.sources.provider");
    assertThat(rows("EXPLAIN SELECT * FROM u WHERE k = 1").get(0)).doesNotContain("Unproven");
  }

  @Test
  void theRowCountIsExactOrAbsent() throws IOException {
    run("CREATE TABLE t (k int)", "INSERT INTO t VALUES (1), (2)", "INSERT INTO t VALUES (3)");
    assertThat(table("t").properties())
        .containsEntry("numRows", "3")
        .containsEntry("COLUMN_STATS_ACCURATE", "{\"BASIC_STATS\":\"true\"}");
    Files.writeString(folder("t").resolve("by-hand"), "4\n");
    run("INSERT INTO t VALUES (5)");
    assertThat(table("t").properties()).doesNotContainKeys("numRows", "COLUMN_STATS_ACCURATE");
    run("TRUNCATE TABLE t");
    assertThat(table("t").properties()).containsEntry("numRows", "0");
  }

  @Test
  void showCreateTableRecreatesTheTable() {
    run(
        "CREATE TABLE t (k int NOT NULL COMMENT 'it\\'s', s varchar(5), m map<string,array<int>>, PRIMARY KEY (k) DISABLE NOVALIDATE RELY) COMMENT 'bees' PARTITIONED BY (p date)"
            + " CLUSTERED BY (k) SORTED BY (k DESC, s) INTO 4 BUCKETS SKEWED BY (k, s) ON ((1, 'a'), (2, 'b'))"
            + " ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' COLLECTION ITEMS TERMINATED BY '\\002' NULL DEFINED AS '' TBLPROPERTIES ('bucketing_version'='2')");
    Table before = table("t").raw();
    String definition = rows("SHOW CREATE TABLE t").get(0);
    run("DROP TABLE t", definition);
    assertThat(table("t").raw().getSd()).isEqualTo(before.getSd());
    assertThat(rows("SHOW CREATE TABLE t")).containsExactly(definition);
    assertThat(definition)
        .contains("PRIMARY KEY (`k`)", "'collection.delim'='\\002'", "'colelction.delim'='\\002'");
    assertThat(String.join("\n", rows("DESCRIBE FORMATTED t")))
        .contains("[`k` DESC, `s`]", "[[1, a], [2, b]]");
  }

  @Test
  void aTemporaryTableLeavesNoTrace() {
    run(
        "CREATE TEMPORARY TABLE t CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC AS SELECT id FROM range(5)");
    assertThat(rows("SELECT * FROM t TABLESAMPLE (BUCKET 2 OUT OF 2)"))
        .containsExactlyInAnyOrder("1", "3");
    assertThat(
            new Metastore(spark)
                .<List<String>>call(
                    client -> HiveClientAccess.thriftInterface(client).get_all_tables(database)))
        .isEmpty();
    Path files = folder("t");
    run("DROP TABLE t");
    assertThat(files).doesNotExist();
  }

  @Test
  void onlyItsOwnSessionReachesATemporaryTableThatHidesAnother() {
    run(
        "CREATE TABLE t STORED AS PARQUET AS SELECT 1 AS k",
        "CREATE TEMPORARY TABLE t STORED AS PARQUET AS SELECT k + 1 AS k FROM t",
        "CACHE TABLE t");
    SparkSession other = spark.newSession();
    for (String statement :
        List.of(
            "SELECT (SELECT max(k) FROM %s.t)",
            "INSERT INTO %s.t VALUES (3)", "TRUNCATE TABLE %s.t", "DROP TABLE %s.t")) {
      assertThatThrownBy(() -> other.sql(statement.formatted(database)).collect())
          .hasMessageContaining("SKEP_HIDDEN_TABLE");
    }
    assertThat(rows("SELECT * FROM t")).containsExactly("2");
    run("DROP TABLE t");
    assertThat(rows(other.table(database + ".t"))).containsExactly("1");
  }

  @Test
  void transactionalTablesAndStorageHandlersAreRefused() {
    run(
        "CREATE TABLE t (k int) STORED AS ORC",
        "ALTER TABLE t CLUSTERED BY (k) INTO 2 BUCKETS",
        "ALTER TABLE t SET TBLPROPERTIES ('transactional'='true')");
    assertThat(errorOf("SELECT * FROM t")).contains("SKEP_TRANSACTIONAL_TABLE");
    assertThat(errorOf("INSERT INTO t VALUES (1)")).contains("SKEP_TRANSACTIONAL_TABLE");
    assertThat(errorOf("CREATE TABLE h (k int) STORED BY 'a.Handler'")).contains("SKEP_STORED_BY");
  }

  @Test
  void explainListsWhatWouldGoAndChangesNothing() {
    run(
        "CREATE TABLE t (k int) PARTITIONED BY (p int)",
        "CREATE TABLE u LIKE t",
        "INSERT INTO t SELECT id, id FROM range(3)");
    String prefix = database + ".t partition ";
    assertThat(rows("EXPLAIN ALTER TABLE t DROP PARTITION (p > 0)").get(0))
        .contains("Drops " + prefix + "p=1", "p=2")
        .doesNotContain("p=0");
    assertThat(rows("EXPLAIN TRUNCATE TABLE t").get(0)).contains("Empties " + prefix + "p=0");
    assertThat(rows("EXPLAIN ALTER TABLE u EXCHANGE PARTITION (p=2) WITH TABLE t").get(0))
        .contains("Moves " + prefix + "p=2");
    assertThat(rows("EXPLAIN EXTENDED INSERT OVERWRITE TABLE t PARTITION (p=1) VALUES (9)").get(0))
        .contains("Replaces " + prefix + "p=1");
    assertThat(rows("SELECT k FROM t")).containsExactlyInAnyOrder("0", "1", "2");
  }

  @Test
  void aWrittenNullTestAlwaysSeesTheNullPartition() {
    run(
        "CREATE TABLE t (k int) PARTITIONED BY (p string)",
        "INSERT INTO t VALUES (1, NULL), (2, ''), (3, 'a'), (4, 'b')",
        "CREATE VIEW v AS SELECT k, p AS q FROM t");
    assertThat(rows("SELECT k FROM v WHERE q IS NULL")).containsExactlyInAnyOrder("1", "2");
    assertThat(rows("SELECT k FROM v WHERE q IS NOT NULL AND q != 'a'")).containsExactly("4");
    assertThat(rows("SELECT k FROM t WHERE NOT p IS NULL AND p != 'a'")).containsExactly("4");
    assertThat(errorOf("INSERT OVERWRITE TABLE t PARTITION (p='') VALUES (5)"))
        .contains("is empty");
    run("INSERT OVERWRITE TABLE t PARTITION (p=NULL) VALUES (5)");
    assertThat(rows(spark.table("t").where("p IS NULL").select("k"))).containsExactly("5");
  }

  @Test
  void syntaxErrorsKeepTheirLineAndPosition() {
    run("CREATE TABLE t (k int) PARTITIONED BY (p int)");
    assertThat(errorOf("SELECT * FROM t TABLESAMPLE (BUCKET 1 OUT OF 2\n ON k, p) WHERE k = = 1"))
        .contains("line 2, pos 20");
    assertThat(errorOf("ALTER TABLE t\n DROP PARTITION (p >= 1) oops")).contains("line 2, pos 25");
    assertThat(errorOf("ALTER TABLE missing CONCATENATE")).contains("missing does not exist");
  }

  @Test
  void limitsAreRefusedQuickly() {
    assertThat(errorOf("CREATE TABLE t (k int) CLUSTERED BY (k) INTO 100001 BUCKETS"))
        .contains("100000");
    assertThat(errorOf("SET mapreduce.job.reduces=2000000")).contains("100000");
    assertThat(errorOf("SET spark.sql.skep.bucketingVersion=3")).contains("1 or 2");
    assertThat(errorOf("SET hive.exec.dynamic.partition=ture")).contains("true or false");
  }
}
