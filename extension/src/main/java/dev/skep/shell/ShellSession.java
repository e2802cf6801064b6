package dev.skep.shell;

import dev.skep.SkepExtension;
import dev.skep.settings.HiveSettings;
import dev.skep.settings.Setting;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import dev.skep.statement.SetStatement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.execution.command.SetCommand;
import scala.Tuple2;

/**
 * Starts the shell's Spark: with Skep, Delta, Hive's guards and, unless told of another, its own
 * metastore.
 */
final class ShellSession {
  private static final String METASTORE_URIS = "hive.metastore.uris";
  private static final String METASTORE_DATABASE = "javax.jdo.option.ConnectionURL";
  private static final List<Setting<?>> GUARDS =
      Arrays.asList(
          HiveSettings.DYNAMIC_PARTITION_MODE,
          HiveSettings.MAX_DYNAMIC_PARTITIONS,
          HiveSettings.MAX_DYNAMIC_PARTITIONS_PER_TASK,
          HiveSettings.MAX_CREATED_FILES,
          HiveSettings.MSCK_PATH_VALIDATION);

  private ShellSession() {}

  static SparkSession start(Options options) {
    SparkConf conf =
        new SparkConf()
            .setAppName("skep")
            .setMaster(options.master)
            .set(
                "spark.sql.extensions",
                "io.delta.sql.DeltaSparkSessionExtension," + SkepExtension.class.getName())
            .set(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .set("spark.ui.enabled", "false")
            .set(
                "spark.ui.showConsoleProgress",
                Boolean.toString(!options.silent && Prompt.isPossible()));
    if (options.master.startsWith("local")) {
      conf.set("spark.driver.host", "127.0.0.1")
          .set("spark.driver.bindAddress", "127.0.0.1")
          .set("spark.databricks.delta.snapshotPartitions", "2");
    } else {
      conf.setJars(
          Stream.of(
                  SkepExtension.class.getName(),
                  "io.delta.sql.DeltaSparkSessionExtension",
                  "io.delta.storage.LogStore")
              .map(ShellSession::jarOf)
              .toArray(String[]::new));
    }
    boolean hasMetastore =
        options.settings.containsKey(METASTORE_URIS)
            || options.settings.containsKey(METASTORE_DATABASE)
            || ShellSession.class.getResource("/hive-site.xml") != null;
    if (options.warehouse != null || !hasMetastore) {
      embed(
          conf,
          (options.warehouse == null ? Paths.get("skep-warehouse") : options.warehouse)
              .toAbsolutePath()
              .normalize());
    }
    options.settings.forEach(
        (key, value) -> conf.set(key.startsWith("spark.") ? key : "spark.hadoop." + key, value));

    SparkSession session = SparkSession.builder().config(conf).enableHiveSupport().getOrCreate();
    GUARDS.stream()
        .filter(guard -> !guard.given(session).isPresent())
        .forEach(guard -> session.conf().set(guard.key(), guard.defaultText()));
    options.settings.forEach(
        (key, value) -> {
          if (!key.startsWith("spark.")) {
            Plans.run(
                session,
                SetStatement.plan(
                    session, new SetCommand(Scala.some(new Tuple2<>(key, Scala.some(value))))));
          }
        });
    options.variables.forEach(session.conf()::set);
    if (options.database != null) {
      session.sql("USE " + QuotingUtils.quoteIdentifier(options.database));
    }
    return session;
  }

  private static void embed(SparkConf conf, Path warehouse) {
    Failable.run(() -> Files.createDirectories(warehouse));
    System.setProperty("derby.stream.error.file", warehouse.resolve(".metastore.log").toString());
    conf.set("spark.sql.warehouse.dir", warehouse.toString())
        .set("spark.hadoop." + METASTORE_URIS, "")
        .set(
            "spark.hadoop." + METASTORE_DATABASE,
            "jdbc:derby:" + warehouse.resolve(".metastore") + ";create=true");
  }

  private static String jarOf(String className) {
    return Failable.call(() -> Class.forName(className))
        .getProtectionDomain()
        .getCodeSource()
        .getLocation()
        .toString();
  }
}
