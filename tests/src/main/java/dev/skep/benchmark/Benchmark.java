package dev.skep.benchmark;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.skep.Skep;
import dev.skep.SkepExtension;
import dev.skep.settings.SkepSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Races Skep against stock Spark on the same tables, in one JVM. The contenders take turns, each is
 * warmed up first, the medians give the ratios, and the answers must agree.
 */
public final class Benchmark {
  private static final long SHORTEST_NANOS = TimeUnit.SECONDS.toNanos(6);

  private static final String DATA_FRAME = "dataframe-";

  private final Races races = new Races();
  private final Map<String, String> variables = new HashMap<>();
  private final Set<String> made = new HashSet<>();
  private final SparkSession root;
  private final int runs;

  private Benchmark(Path scratch, long rows, int runs) throws IOException {
    this.runs = runs;
    variables.put("rows", Long.toString(rows));
    variables.put("scratch", scratch.toString());
    variables.put(
        "hundred_columns",
        IntStream.range(0, 100)
            .mapToObj(
                i ->
                    String.format(
                        i % 2 == 0
                            ? "hash(id, %d) AS c%1$d"
                            : "concat('v', pmod(hash(id, %d), 999)) AS c%1$d",
                        i))
            .collect(joining(", ")));
    System.setProperty("derby.stream.error.file", scratch.resolve("derby.log").toString());
    this.root =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", "16")
            .config("spark.sql.warehouse.dir", scratch.resolve("warehouse").toString())
            .config(
                "spark.hadoop.javax.jdo.option.ConnectionURL",
                "jdbc:derby:" + scratch.resolve("metastore") + ";create=true")
            .config(
                "spark.sql.extensions",
                "io.delta.sql.DeltaSparkSessionExtension," + SkepExtension.class.getName())
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .config("spark.databricks.delta.snapshotPartitions", "2")
            .enableHiveSupport()
            .getOrCreate();
  }

  public static void main(String[] arguments) throws IOException {
    List<String> words = new ArrayList<>(Arrays.asList(arguments));
    long rows = take(words, "--rows", 12_000_000);
    int runs = (int) take(words, "--runs", 3);
    Path scratch = Files.createTempDirectory("skep-benchmark");
    try {
      Benchmark benchmark = new Benchmark(scratch, rows, runs);
      System.out.println(
          "| Race | Skep | Stock | Ratio | Native | Ratio |\n|---|--:|--:|--:|--:|--:|");
      (words.isEmpty() ? benchmark.names() : words).forEach(benchmark::race);
      benchmark.root.stop();
    } finally {
      FileUtils.deleteQuietly(scratch.toFile());
    }
  }

  private static long take(List<String> words, String option, long otherwise) {
    int at = words.indexOf(option);
    if (at < 0) {
      return otherwise;
    }
    words.remove(at);
    return Long.parseLong(words.remove(at));
  }

  private List<String> names() {
    return Stream.concat(
            races.byName.keySet().stream(),
            DataFrameRaces.BY_NAME.keySet().stream().map(name -> DATA_FRAME + name))
        .collect(toList());
  }

  private void race(String name) {
    if (!names().contains(name)) {
      throw new IllegalArgumentException("No race " + name + ". The races are " + names());
    }
    String inSql = StringUtils.removeStart(name, DATA_FRAME);
    Map<String, String> race = requireNonNull(races.byName.get(inSql));
    Function<String, Work> work =
        sql ->
            name.equals(inSql)
                ? session -> execute(session, sql)
                : session ->
                    rowsOf(requireNonNull(DataFrameRaces.BY_NAME.get(inSql)).apply(session));
    race.values().forEach(this::makeTables);
    String query = requireNonNull(race.get("race"));
    List<Contender> contenders = new ArrayList<>();
    contenders.add(new Contender(work.apply(query), SkepSettings.ENABLED.key() + "=true"));
    contenders.add(
        new Contender(
            work.apply(race.getOrDefault("stock", query)), SkepSettings.ENABLED.key() + "=false"));
    if (race.containsKey("native") && name.equals(inSql)) {
      contenders.add(
          new Contender(
              work.apply(race.get("native")),
              "spark.sql.legacy.bucketedTableScan.outputOrdering=true",
              SkepSettings.ENABLED.key() + "=false"));
    }
    long start = System.nanoTime();
    // Short queries get more rounds, since their times vary more.
    for (int round = 0; round <= runs || System.nanoTime() - start < SHORTEST_NANOS; round++) {
      Set<List<String>> answers =
          contenders.stream().map(contender -> contender.run(race)).collect(toSet());
      if (answers.size() > 1) {
        throw new IllegalStateException("The answers to " + name + " differ: " + answers);
      }
    }
    double skep = contenders.get(0).median();
    String peers =
        contenders.stream()
            .skip(1)
            .map(
                peer ->
                    String.format(
                        Locale.ROOT, " %.2f s | %.2fx |", peer.median(), peer.median() / skep))
            .collect(joining());
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f s |%s%s%n",
        name,
        skep,
        peers,
        contenders.size() < 3 ? " | |" : "");
  }

  private void makeTables(String sql) {
    races.tables.forEach(
        (table, definition) -> {
          if (Pattern.compile("\\b" + table + "\\b").matcher(sql).find() && made.add(table)) {
            makeTables(definition);
            execute(root.newSession(), definition);
          }
        });
  }

  private List<String> execute(SparkSession session, String script) {
    variables.put("run", UUID.randomUUID().toString());
    SparkSession.setActiveSession(session);
    List<Dataset<Row>> results =
        Skep.runScript(session, StringSubstitutor.replace(script, variables));
    return results.isEmpty() ? emptyList() : rowsOf(results.get(results.size() - 1));
  }

  private static List<String> rowsOf(Dataset<Row> result) {
    return result.collectAsList().stream().map(Row::toString).sorted().collect(toList());
  }

  /** What is timed. It gives the rows of its result. */
  private interface Work extends Function<SparkSession, List<String>> {}

  private final class Contender {
    private final SparkSession session = root.newSession();
    private final Work work;
    private final List<Double> seconds = new ArrayList<>();

    Contender(Work work, String... settings) {
      this.work = work;
      Arrays.stream(settings).forEach(setting -> execute(session, "SET " + setting));
    }

    List<String> run(Map<String, String> race) {
      execute(session, race.getOrDefault("before", ""));
      long start = System.nanoTime();
      List<String> rows = work.apply(session);
      seconds.add((System.nanoTime() - start) / 1e9);
      return race.containsKey("answer") ? execute(root, race.get("answer")) : rows;
    }

    /** Without the first run, which warms up. */
    double median() {
      return seconds.stream().skip(1).sorted().skip((seconds.size() - 1) / 2).findFirst().get();
    }
  }
}
