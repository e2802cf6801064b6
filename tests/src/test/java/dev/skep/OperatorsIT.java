package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.operator.FewGroupsAggregateExec;
import dev.skep.sort.RadixSortExec;
import dev.skep.testing.SparkTest;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.CoalesceExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Skep's own sort and aggregate, on inputs that reach their less usual paths. */
class OperatorsIT extends SparkTest {
  private static final String ROWS =
      "SELECT if(id % 13 = 0, NULL, cast(hash(id) % 50 AS int)) AS n, if(id % 17 = 0, NULL, substr(concat(repeat('é\\0', 4), pmod(hash(id, 1), 300)), 1, pmod(hash(id, 2), 12))) AS s,"
          + " cast(hash(id, 3) / 1000 AS decimal(12,3)) AS x, id FROM range(0, 30000, 1, 3)";

  @ParameterizedTest
  @ValueSource(
      strings = {"n, id", "s DESC, id", "s NULLS LAST, n DESC NULLS FIRST, id DESC", "x DESC, id"})
  void theRadixSortGivesSparksOrder(String order) {
    run("CREATE TABLE t STORED AS PARQUET AS " + ROWS, "SET mapreduce.job.reduces=2");
    Dataset<Row> sorted = spark.sql("SELECT * FROM t DISTRIBUTE BY 'one reducer' SORT BY " + order);
    assertThat(only(RadixSortExec.class, operators(sorted))).hasSize(1);
    assertThat(rows(sorted)).isEqualTo(stockRows("SELECT * FROM t ORDER BY " + order));
  }

  @Test
  void clusterKeysInParenthesesGetPastDeltasParser() {
    run("SET mapreduce.job.reduces=1");
    assertThat(rows("SELECT * FROM VALUES (2, 1), (1, 2), (1, 1) t(a, b) CLUSTER BY (t.a, `b`)"))
        .containsExactly("1\t1", "1\t2", "2\t1");
  }

  @Test
  void smallBucketsShareTasksBelowAnAggregate() {
    run(
        "CREATE TABLE t CLUSTERED BY (id) SORTED BY (id) INTO 32 BUCKETS STORED AS PARQUET AS "
            + ROWS,
        "SET spark.sql.autoBroadcastJoinThreshold=-1");
    String query =
        "SELECT a.n, count(b.s), min(a.x), max(b.x) FROM t a LEFT JOIN t b ON a.id = b.id AND b.n > 0 GROUP BY a.n";
    assertThat(only(CoalesceExec.class, operators(spark.sql(query))))
        .extracting(CoalesceExec::numPartitions)
        .containsExactly(4);
    assertThat(rows(query)).containsExactlyInAnyOrderElementsOf(stockRows(query));
  }

  @ParameterizedTest
  @ValueSource(strings = {"n", "s, n", "id", "id % 1500"})
  void theFirstAggregateGivesSparksGroupsHoweverManyThereAre(String keys) {
    run("CREATE TABLE t STORED AS PARQUET AS " + ROWS);
    String query =
        "SELECT "
            + keys
            + ", count(*), count(s), sum(x), max(x), avg(n), first(id), last(id) FROM (SELECT /*+ COALESCE(1) */ * FROM t) GROUP BY "
            + keys;
    assertThat(only(FewGroupsAggregateExec.class, operators(spark.sql(query)))).hasSize(1);
    assertThat(rows(query).stream().sorted().toList())
        .isEqualTo(
            rows(spark.sql(query.replace("FROM t)", "FROM (" + ROWS + "))"))).stream()
                .sorted()
                .toList());
  }
}
