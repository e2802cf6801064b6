package dev.skep.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.settings.SkepSettings;
import dev.skep.shuffle.PackedExchangeExec;
import dev.skep.spark.Scala;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.HiveResult;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a fresh session and an empty database on the shared Spark. */
public abstract class SparkTest {
  private static final AtomicInteger DATABASES = new AtomicInteger();

  protected SparkSession spark;
  protected String database;

  @BeforeEach
  void openDatabase() {
    spark = SharedSpark.newSession();
    database = "test_" + DATABASES.incrementAndGet();
    run("CREATE DATABASE " + database, "USE " + database);
  }

  protected void run(String... statements) {
    for (String statement : statements) {
      spark.sql(statement).collect();
    }
  }

  /** A query's rows, tab-separated as Hive prints them. */
  protected List<String> rows(String query) {
    return rows(spark.sql(query));
  }

  protected static List<String> rows(Dataset<Row> query) {
    return Scala.list(HiveResult.hiveResultString(query.queryExecution().executedPlan()));
  }

  /** The error that a statement fails with, with all its causes. */
  protected String errorOf(String sql) {
    try (SessionEngine engine = new SessionEngine(spark)) {
      String error = engine.run(sql).error();
      assertThat(error).as("the error of %s", sql).isNotNull();
      return error;
    }
  }

  /** Runs a query, and returns the operators of its final plan. */
  protected static List<SparkPlan> operators(Dataset<Row> query) {
    query.queryExecution().executedPlan().executeCollect();
    return flatten(query.queryExecution().executedPlan()).toList();
  }

  private static Stream<SparkPlan> flatten(SparkPlan plan) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return flatten(adaptive.executedPlan());
    } else if (plan instanceof QueryStageExec stage) {
      return flatten(stage.plan());
    } else if (plan instanceof CommandResultExec command) {
      return flatten(command.commandPhysicalPlan());
    }
    return Stream.concat(
        Stream.of(plan), Scala.list(plan.children()).stream().flatMap(SparkTest::flatten));
  }

  public static boolean isShuffle(SparkPlan operator) {
    return operator instanceof ShuffleExchangeExec || operator instanceof PackedExchangeExec;
  }

  protected static <T> List<T> only(Class<T> type, List<SparkPlan> operators) {
    return operators.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** The rows that stock Spark gives. */
  protected List<String> stockRows(String query) {
    spark.conf().set(SkepSettings.ENABLED.key(), false);
    try {
      return rows(query);
    } finally {
      spark.conf().set(SkepSettings.ENABLED.key(), true);
    }
  }

  /** 1, or more under the {@code long} profile. */
  protected static int repetitions() {
    return Integer.getInteger("skep.repetitions", 1);
  }

  protected Partition partition(String table, String name) {
    return new Metastore(spark).partitions(table(table), List.of(name)).get(0);
  }

  protected HiveTable table(String name) {
    return new Metastore(spark).table(database, name);
  }

  protected Path folder(String table) {
    return Path.of(table(table).folder().location().toUri().getPath());
  }
}
