package dev.skep.testing;

import dev.skep.faults.FaultyHdfs;
import dev.skep.faults.FaultyMetastore;
import dev.skep.faults.FaultyStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** The one local Spark, with Delta, Skep and an in-memory metastore, that all tests share. */
public final class SharedSpark {
  private static final Path HOME = createHome();
  private static final SparkSession ROOT = start();

  private SharedSpark() {}

  /** A session with default settings, active on this thread. */
  public static SparkSession newSession() {
    SparkSession session = ROOT.newSession();
    SparkSession.setActiveSession(session);
    return session;
  }

  public static Path home() {
    return HOME;
  }

  private static Path createHome() {
    try {
      return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "spark");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static SparkSession start() {
    System.setProperty("derby.stream.error.file", HOME.resolve("derby.log").toString());
    return SparkSession.builder()
        // A second attempt, so that tests can fail a task and watch the retry.
        .master("local[2,2]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.sql.shuffle.partitions", "5")
        .config("spark.sql.warehouse.dir", HOME.resolve("warehouse").toString())
        .config(
            "spark.hadoop.javax.jdo.option.ConnectionURL",
            "jdbc:derby:memory:metastore;create=true")
        .config(
            "spark.sql.extensions",
            "io.delta.sql.DeltaSparkSessionExtension,dev.skep.SkepExtension")
        .config(
            "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
        .config("spark.databricks.delta.snapshotPartitions", "1")
        .config("spark.hadoop.fs.hdfs.impl", FaultyHdfs.class.getName())
        .config(SharedHdfs.QUICK_CLOSE_SETTING, "20")
        .config("spark.hadoop.dfs.client.block.write.locateFollowingBlock.retries", "10")
        .config("spark.hadoop.fs.store.impl", FaultyStore.class.getName())
        .config("spark.hadoop.hive.metastore.pre.event.listeners", FaultyMetastore.class.getName())
        .enableHiveSupport()
        .getOrCreate();
  }
}
