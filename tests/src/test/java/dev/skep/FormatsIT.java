package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.SparkTest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type through every format, and files that differ from their table. */
class FormatsIT extends SparkTest {
  private static final String FLAT =
      "k int, t tinyint, m smallint, b bigint, f float, d double, x decimal(9,2), y decimal(18,4), z decimal(30,5), s string, v varchar(9), c char(4), day date, ts timestamp, flag boolean, bytes binary";
  private static final String FLAT_VALUES =
      "cast(id AS int), id % 100, -id, xxhash64(id), id / 7, id / 3 - 9, if(id BETWEEN 100 AND 8500 OR id % 11 = 0, NULL, (id - 50) / 8), hash(id) / 3, xxhash64(id) / 9, if(id % 5 = 0, NULL, repeat('é', id % 9)), concat('v', id % 50), concat('c', id % 3),"
          + " date_add(DATE '1965-01-01', cast(id AS int)), if(id % 7 = 0, NULL, timestamp_micros(id * 999999937 - 5500000000)), id % 3 = 0, unhex(hex(id * 255))";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TEXTFILE",
        "PARQUET",
        "ORC",
        "SEQUENCEFILE",
        "RCFILE",
        "PARQUET TBLPROPERTIES ('parquet.compression'='GZIP', 'parquet.block.size'='50000', 'parquet.page.size'='2000')"
      })
  void flatRowsReadBackInSkepAndInStockSpark(String format) {
    run(
        "CREATE TABLE model (" + FLAT + ") USING json",
        "CREATE TABLE t (" + FLAT + ") CLUSTERED BY (k) INTO 2 BUCKETS STORED AS " + format);
    stockRows("INSERT INTO model SELECT " + FLAT_VALUES + " FROM range(9000)");
    run("INSERT INTO t SELECT * FROM model");
    List<String> expected = rows("SELECT * FROM model ORDER BY k");
    assertThat(rows("SELECT * FROM t ORDER BY k")).isEqualTo(expected);
    assertThat(stockRows("SELECT * FROM t ORDER BY k")).isEqualTo(expected);
    // These leave a file to the flat readers.
    String flatOnly =
        "SELECT k, t, m, b, f, d, x, y, s, v, c, day, ts, flag, bytes FROM %s ORDER BY k";
    assertThat(rows(flatOnly.formatted("t"))).isEqualTo(rows(flatOnly.formatted("model")));
    for (String filter :
        List.of(
            "k = 4711",
            "x < -3",
            "s = 'éé' AND day > DATE '1980-01-01'",
            "ts IS NULL AND c = 'c1'",
            "d > 2900",
            "y BETWEEN 0 AND 9999999")) {
      List<String> matching = rows("SELECT k FROM model WHERE " + filter);
      assertThat(rows("SELECT k FROM t WHERE " + filter))
          .as(filter)
          .isNotEmpty()
          .hasSameSizeAs(matching)
          .hasSameElementsAs(matching);
      assertThat(stockRows("SELECT count(*) FROM t WHERE " + filter))
          .as(filter)
          .containsExactly(Integer.toString(matching.size()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"TEXTFILE", "PARQUET", "ORC", "AVRO", "RCFILE"})
  void nestedRowsReadBack(String format) {
    run(
        "CREATE TABLE t (k int, a array<date>, m map<string,decimal(5,2)>, s struct<Name:string,at:timestamp,n:array<int>>) PARTITIONED BY (p int) CLUSTERED BY (k) SORTED BY (k) INTO 1 BUCKETS STORED AS "
            + format,
        "INSERT INTO t VALUES (2, array(DATE '2024-02-29', NULL), map('a', 1.5), struct('x', TIMESTAMP '2024-03-01 09:00:00.5', array(1)), 0)",
        "INSERT INTO t VALUES (1, NULL, NULL, NULL, 0)");
    assertThat(rows("SELECT * FROM t"))
        .containsExactlyInAnyOrderElementsOf(stockRows("SELECT * FROM t"))
        .contains(
            "2\t[2024-02-29,null]\t{\"a\":1.50}\t{\"Name\":\"x\",\"at\":2024-03-01 09:00:00.5,\"n\":[1]}\t0");
    assertThat(rows("SELECT s.n[0], first(s.name) OVER (PARTITION BY k), a[0] FROM t"))
        .containsExactly("NULL\tNULL\tNULL", "1\tx\t2024-02-29");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TEXTFILE", "PARQUET", "ORC"})
  void oldFilesStayReadableAfterAColumnWidens(String format) {
    run(
        "CREATE TABLE t (k int, x decimal(5,2), v varchar(3), f float) STORED AS " + format,
        "INSERT INTO t VALUES (1, 1.25, 'abc', 0.5)",
        "ALTER TABLE t CHANGE COLUMN k k bigint",
        "ALTER TABLE t CHANGE x x decimal(20,3)",
        "ALTER TABLE t CHANGE v v string",
        "ALTER TABLE t CHANGE f f double",
        "ALTER TABLE t ADD COLUMNS (note string)",
        "INSERT INTO t VALUES (5000000000, 2.125, 'longer', 0.25, 'new')");
    assertThat(rows("SELECT * FROM t WHERE k > 0 AND x > 1 ORDER BY k"))
        .containsExactly("1\t1.250\tabc\t0.5\tNULL", "5000000000\t2.125\tlonger\t0.25\tnew");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC"})
  void constantAndSparseColumnsReadAsInStockSpark(String format) {
    run(
        "CREATE TABLE t STORED AS "
            + format
            + " AS SELECT id, 7Y AS t, 1.5F AS f, true AS flag, 2.50 AS x, DATE '1999-01-01' AS day, 'same' AS s, '' AS empty, cast('ab' AS binary) AS bytes,"
            + " cast(NULL AS string) AS none, if(id % 3 = 0, NULL, cast(id / 8 - 99 AS decimal(18,3))) AS y, if(id < 5000, NULL, id / 3) AS d, if(id % 2 = 0, NULL, hex(id)) AS h FROM range(0, 10000, 1, 1)");
    assertThat(rows("SELECT * FROM t")).hasSize(10000).isEqualTo(stockRows("SELECT * FROM t"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC", "ORC TBLPROPERTIES ('orc.bloom.filter.columns'='*')"})
  void everyKindOfFilterOnEveryTypeKeepsItsRows(String format) {
    run(
        "CREATE TABLE t (" + FLAT + ", n struct<v:varchar(3),c:char(3)>) STORED AS " + format,
        "INSERT INTO t SELECT "
            + FLAT_VALUES
            + ", named_struct('v', hex(id), 'c', hex(id)) FROM range(0, 20, 1, 1)");
    Dataset<Row> table = spark.table("t");
    List<String> columns =
        ListUtils.union(List.of(table.drop("n").columns()), List.of("n.v", "n.c"));
    // No filter reaches the files through this.
    Dataset<Row> copy = spark.createDataFrame(table.collectAsList(), table.schema());
    Row sample = table.where("k = 13").selectExpr(columns.toArray(String[]::new)).head();
    for (int i = 0; i < columns.size(); i++) {
      Column column = functions.col(columns.get(i));
      Object value = sample.get(i);
      for (Column filter :
          List.of(
              column.equalTo(value),
              column.isin(value, null),
              column.gt(value).or(column.isNull()),
              column.notEqual(value).and(column.leq(value)))) {
        assertThat(rows(table.where(filter).select("k")))
            .as(filter.toString())
            .isEqualTo(rows(copy.where(filter).select("k")));
      }
    }
  }

  @Test
  void skippedPagesLeaveEachRowItsOwnValues() {
    // Parquet's own writer ends each column's pages at different rows.
    run(
        "CREATE TABLE t (k bigint, n int, s string, x decimal(9,2), flag boolean) STORED AS PARQUET",
        "SET parquet.page.size=700",
        "SET parquet.page.size.row.check.min=7",
        "SET parquet.block.size=200000");
    String values =
        "SELECT id AS k, cast(id % 4000 AS int) AS n, if(id % 7 = 0, NULL, repeat(hex(id), id % 5)) AS s, cast(id / 4 AS decimal(9,2)) AS x, id % 3 = 0 AS flag FROM range(0, 30000, 1, 1)";
    stockRows("INSERT INTO t " + values);
    Random random = new Random(11);
    for (int round = 0; round < 5; round++) {
      int at = random.nextInt(29000);
      for (String filter :
          List.of(
              "k BETWEEN %d AND %d".formatted(at, at + random.nextInt(900)),
              "n = " + at % 4000,
              "k = %d OR n < %d".formatted(at, random.nextInt(300)),
              "k >= %d AND n > 3900".formatted(at))) {
        assertThat(rows("SELECT * FROM t WHERE " + filter))
            .as(filter)
            .isNotEmpty()
            .isEqualTo(rows("SELECT * FROM (" + values + ") WHERE " + filter));
      }
    }
    Dataset<Row> lookup = spark.sql("SELECT * FROM t WHERE k = 4711");
    assertThat(lookup.collectAsList()).hasSize(1);
    SparkPlan scan = lookup.queryExecution().executedPlan().collectLeaves().head();
    assertThat(scan.longMetric("numOutputRows").value()).isBetween(1L, 500L);
  }

  @Test
  void earlyDatesAndTimesReadBackFromOrc() {
    run(
        "CREATE TABLE t STORED AS ORC AS VALUES (DATE '1000-01-01', TIMESTAMP '1000-01-01 01:02:03.000004'), (DATE '1582-10-15', TIMESTAMP '1969-12-31 23:59:58.75') v(day, ts)");
    assertThat(rows("SELECT * FROM t"))
        .containsExactlyInAnyOrder(
            "1000-01-01\t1000-01-01 01:02:03.000004", "1582-10-15\t1969-12-31 23:59:58.75");
  }

  @Test
  void openCsvAndCompressedTextWork() {
    run(
        "SET hive.exec.compress.output=true",
        "SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec",
        "CREATE TABLE t (k string, s string) CLUSTERED BY (k) INTO 2 BUCKETS ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' TBLPROPERTIES ('skip.header.line.count'='1')",
        "INSERT INTO t VALUES ('1', 'a,\"b')",
        "INSERT INTO t VALUES ('1', 'c')");
    assertThat(folder("t").toFile().list())
        .containsExactlyInAnyOrder("000000_0.gz", "000001_0.gz", "000001_0_copy_1.gz");
    assertThat(rows("SELECT s FROM t WHERE k = '1'")).containsExactlyInAnyOrder("a,\"b", "c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TEXTFILE",
        "PARQUET TBLPROPERTIES ('parquet.block.size'='20000')",
        "SEQUENCEFILE"
      })
  void aLargeFileIsSplitAndNoRowIsLostOrRepeated(String format) {
    run(
        "CREATE TABLE t STORED AS "
            + format
            + " AS SELECT id, hex(xxhash64(id)) AS s FROM range(0, 50000, 1, 1)",
        "SET spark.sql.files.maxPartitionBytes=99991");
    assertThat(spark.table("t").rdd().getNumPartitions()).isGreaterThan(4);
    assertThat(rows("SELECT count(*), count(DISTINCT id), count(s) FROM t"))
        .containsExactly("50000\t50000\t50000");
    assertThat(spark.sql("SELECT * FROM t TABLESAMPLE (1K)").count())
        .isBetween(1L, format.startsWith("PARQUET") ? 50000L : 25000L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "ORC"})
  void aTruncatedFileIsNamedAndNothingChanges(String format) throws IOException {
    run(
        "CREATE TABLE t STORED AS " + format + " AS SELECT id FROM range(0, 1000, 1, 1)",
        "CREATE TABLE copy AS SELECT 7L AS id");
    Path file = folder("t").resolve("000000_0");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 60));
    assertThat(errorOf("INSERT OVERWRITE TABLE copy SELECT * FROM t"))
        .contains("SKEP_UNREADABLE_FILE", file.toString());
    assertThat(rows("SELECT * FROM copy")).containsExactly("7");
    assertThat(folder("copy").toFile().list()).containsExactly("000000_0");
  }

  @Test
  void aTimestampIsAWallClockInEveryFormat() {
    for (String format : List.of("TEXTFILE", "PARQUET", "ORC", "RCFILE")) {
      run(
          "SET spark.sql.session.timeZone=America/Los_Angeles",
          "CREATE TABLE "
              + format
              + "_t STORED AS "
              + format
              + " AS SELECT TIMESTAMP '2024-03-01 09:00:00.25' AS ts");
      run("SET spark.sql.session.timeZone=Asia/Tokyo");
      assertThat(rows("SELECT * FROM " + format + "_t"))
          .as(format)
          .containsExactly("2024-03-01 09:00:00.25");
    }
  }

  @Test
  void loadDataRefusesWhatPlainlyIsNotTheFormat(@TempDir Path folder) throws IOException {
    run(
        "CREATE TABLE t (k int, s string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'",
        "CREATE TABLE p STORED AS PARQUET AS SELECT 1 AS k");
    Function<Path, String> load =
        file -> "LOAD DATA LOCAL INPATH '" + file + "' OVERWRITE INTO TABLE t";
    run(load.apply(Files.writeString(folder.resolve("marked [1].tsv"), "\uFEFF1\ta\r\n")));
    assertThat(
            errorOf(
                load.apply(
                    Files.writeString(folder.resolve("wide"), "1\ta\n", StandardCharsets.UTF_16))))
        .contains("UTF-16");
    assertThat(errorOf(load.apply(Files.writeString(folder.resolve("commas"), "1,a\n"))))
        .contains("no line holds its field separator, a tab");
    assertThat(errorOf(load.apply(folder("p")))).contains("it is Parquet");
    assertThat(rows("SELECT * FROM t")).containsExactly("1\ta");
  }
}
