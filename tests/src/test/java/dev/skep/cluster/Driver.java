package dev.skep.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.testing.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.collections4.ListUtils;

/**
 * A {@link SqlDriver} that spark-submit has started, with Skep given only through {@code --jars}.
 */
final class Driver implements Engine, AutoCloseable {
  static final String DELTA = "io.delta.sql.DeltaSparkSessionExtension";
  static final String SKEP = "dev.skep.SkepExtension";

  private final ObjectMapper json = new ObjectMapper();
  private final Process process;

  /** Each setting is {@code key=value}; a later one wins. */
  Driver(String master, String moreJars, List<String> settings) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-Xmx1g",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                master,
                "--class",
                SqlDriver.class.getName()));
    arguments.addAll(
        List.of("--jars", Processes.SKEP_JAR + (moreJars.isEmpty() ? "" : "," + moreJars)));
    List<String> defaults =
        List.of(
            "spark.sql.extensions=" + SKEP,
            "spark.sql.catalogImplementation=hive",
            "spark.ui.enabled=false",
            "spark.sql.shuffle.partitions=4",
            "spark.databricks.delta.snapshotPartitions=1");
    ListUtils.union(defaults, settings)
        .forEach(setting -> arguments.addAll(List.of("--conf", setting)));
    arguments.add(Processes.HOME.resolve("application.jar").toString());
    this.process = Processes.start("driver", "127.0.0.1", arguments);
  }

  @Override
  public synchronized Result run(String sql) {
    try {
      process.outputWriter(UTF_8).append(json.writeValueAsString(sql)).append('\n').flush();
      String answer = process.inputReader(UTF_8).readLine();
      return answer == null
          ? new Result(List.of(), "The driver has died; see its log under " + Processes.HOME, 0, 0)
          : json.readValue(answer, Result.class);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public void close() {
    Processes.stop(process);
  }
}
