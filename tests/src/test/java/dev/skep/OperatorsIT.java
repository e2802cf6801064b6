package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.operator.DriverAggregateExec;
import dev.skep.operator.FewGroupsAggregateExec;
import dev.skep.operator.FirstRowsExec;
import dev.skep.sort.RadixSortExec;
import dev.skep.testing.SparkTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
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

  @ParameterizedTest
  @ValueSource(ints = {1, 12345, 30000})
  void theRadixSortGivesItsMemoryBackBetweenTwoRows(int rowsBefore) {
    run("CREATE TABLE t STORED AS PARQUET AS " + ROWS, "SET mapreduce.job.reduces=2");
    SparkPlan sort =
        only(
                RadixSortExec.class,
                operators(spark.sql("SELECT id, s FROM t DISTRIBUTE BY 'one reducer' SORT BY id")))
            .get(0);
    List<Long> ids =
        sort.execute()
            .toJavaRDD()
            .mapPartitions(
                rows -> {
                  List<Long> seen = new ArrayList<>();
                  while (rows.hasNext()) {
                    InternalRow row = rows.next();
                    if (seen.size() + 1 == rowsBefore) {
                      takeAllMemory();
                    }
                    seen.add(row.getLong(0));
                  }
                  return seen.iterator();
                })
            .collect();
    assertThat(ids).isEqualTo(LongStream.range(0, 30000).boxed().toList());
  }

  private static void takeAllMemory() {
    TaskMemoryManager memory = TaskContext.get().taskMemoryManager();
    MemoryConsumer greedy =
        new MemoryConsumer(memory, MemoryMode.ON_HEAP) {
          @Override
          public long spill(long size, MemoryConsumer trigger) {
            return 0;
          }
        };
    assertThat(memory.getMemoryConsumptionForThisTask()).isPositive();
    greedy.freeMemory(greedy.acquireMemory(Long.MAX_VALUE / 4));
    assertThat(memory.getMemoryConsumptionForThisTask()).isZero();
  }

  @Test
  void theReducerCountIsSparksUnlessSomeoneGivesOne() throws IOException {
    run(
        "CREATE TABLE t AS SELECT id FROM range(1000, 2000, 1, 1)",
        "SET spark.sql.adaptive.enabled=false");
    ToIntFunction<String> tasks =
        clause -> spark.sql("SELECT * FROM t " + clause).rdd().getNumPartitions();
    assertThat(tasks.applyAsInt("DISTRIBUTE BY id")).isEqualTo(5);
    assertThat(rows("SELECT spark_partition_id() = id % 5 FROM (SELECT * FROM t CLUSTER BY id)"))
        .containsOnly("true");
    assertThat(operators(spark.sql("SELECT * FROM t SORT BY id"))).noneMatch(SparkTest::isShuffle);
    run(
        "SET hive.exec.reducers.bytes.per.reducer="
            + Files.size(folder("t").resolve("000000_0")) / 4);
    assertThat(tasks.applyAsInt("CLUSTER BY id")).isEqualTo(4);
    run("SET hive.exec.reducers.max=3");
    assertThat(tasks.applyAsInt("SORT BY id")).isEqualTo(3);
    spark.conf().set("mapred.reduce.tasks", 7);
    assertThat(tasks.applyAsInt("DISTRIBUTE BY id")).isEqualTo(7);
  }

  @Test
  void clusterKeysInParenthesesGetPastDeltasParser() {
    run("SET mapreduce.job.reduces=1");
    assertThat(rows("SELECT * FROM VALUES (2, 1), (1, 2), (1, 1) t(a, b) CLUSTER BY (t.a, `b`)"))
        .containsExactly("1\t1", "1\t2", "2\t1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "id < 0", "p = 7"})
  void theDriverMergesAnAggregateWithNoGroups(String filter) {
    run(
        "CREATE TABLE t PARTITIONED BY (p) CLUSTERED BY (id) INTO 4 BUCKETS AS SELECT *, id % 2 AS p FROM ("
            + ROWS
            + ")",
        "SET spark.sql.files.maxPartitionBytes=100000");
    for (String results :
        List.of(
            "count(*), count(s) + 1, sum(x), avg(x), avg(n), min(n), sum(n) FILTER (WHERE n > 0), round(stddev(id), 3)",
            "max(s), min_by(s, id), max(array(n, 1)), sum(cast(x AS decimal(38,3))), 'constant'",
            "count(DISTINCT id), max(x)")) {
      String query = "SELECT " + results + " FROM t WHERE " + filter;
      List<String> expected = stockRows(query);
      Dataset<Row> result = spark.sql(query);
      assertThat(rows(result)).as(query).isEqualTo(expected);
      assertThat(result.toJavaRDD().collect())
          .as("in a task")
          .hasSameSizeAs(result.takeAsList(2))
          .extracting(row -> row.get(0))
          .containsExactly(result.head().get(0));
      if (filter.equals("true")) {
        assertThat(operators(result))
            .hasAtLeastOneElementOfType(DriverAggregateExec.class)
            .doesNotHaveAnyElementsOfTypes(ShuffleExchangeExec.class);
      }
    }
  }

  @Test
  void aLimitInsideAQueryReadsInOneTask() {
    run("CREATE TABLE t AS " + ROWS, "SET spark.sql.files.maxPartitionBytes=2000");
    String head = "(SELECT id, n + 1 AS m FROM t LIMIT 500";
    assertThat(operators(spark.sql("SELECT max(m) FROM " + head + ")")))
        .hasAtLeastOneElementOfType(FirstRowsExec.class)
        .doesNotHaveAnyElementsOfTypes(ShuffleExchangeExec.class);
    assertThat(rows("SELECT count(*), max(id) FROM " + head + ")")).containsExactly("500\t499");
    assertThat(rows("SELECT count(*), min(id) FROM " + head + " OFFSET 20)"))
        .containsExactly("500\t20");
    for (String hint : List.of("BROADCAST", "MERGE")) {
      assertThat(
              rows(
                  "SELECT /*+ "
                      + hint
                      + "(h) */ count(m) > 0, count(*) FROM "
                      + head
                      + ") h JOIN t ON h.id = t.id % 10000"))
          .containsExactly("true\t1500");
    }
    assertThat(operators(spark.sql("SELECT max(id) FROM (SELECT id FROM t WHERE n = 3 LIMIT 5)")))
        .doesNotHaveAnyElementsOfTypes(FirstRowsExec.class);
  }

  @Test
  void smallBucketsShareTasksBelowAnAggregate() {
    run(
        "CREATE TABLE t CLUSTERED BY (id) SORTED BY (id) INTO 32 BUCKETS STORED AS PARQUET AS "
            + ROWS,
        "SET spark.sql.autoBroadcastJoinThreshold=-1");
    String query =
        "SELECT a.s, count(b.s), min(a.x), max(b.x) FROM t a LEFT JOIN t b ON a.id = b.id AND b.n > 0 GROUP BY a.s";
    assertThat(only(CoalesceExec.class, operators(spark.sql(query))))
        .extracting(CoalesceExec::numPartitions)
        .containsExactly(4);
    assertThat(rows(query)).containsExactlyInAnyOrderElementsOf(stockRows(query));
  }

  @ParameterizedTest
  @ValueSource(strings = {"s", "s, n", "hex(id)", "hex(id % 1500)"})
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
