package dev.skep.testing;

import dev.skep.metastore.HiveTable;
import dev.skep.metastore.Metastore;
import dev.skep.spark.Scala;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.HiveResult;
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

  protected HiveTable table(String name) {
    return new Metastore(spark).table(database, name);
  }

  protected Path folder(String table) {
    return Path.of(table(table).folder().location().toUri().getPath());
  }
}
