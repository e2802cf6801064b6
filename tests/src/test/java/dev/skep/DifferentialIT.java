package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.SparkTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables, some of whose metadata lies, and random queries: Skep on must equal Skep off. */
class DifferentialIT extends SparkTest {
  private static final int TABLES = 4;
  private static final int QUERIES = 10;

  /** A key type, with an expression that makes a value of it from the bigint {@code n}. */
  private record Key(String type, String value) {}

  private static final List<List<Key>> COMPARABLE_KEYS =
      List.of(
          List.of(
              new Key("int", "n - 9"),
              new Key("int", "n - 9"),
              new Key("bigint", "n - 9"),
              new Key("smallint", "n")),
          List.of(
              new Key("string", "concat('é', n)"),
              new Key("string", "concat('é', n)"),
              new Key("varchar(6)", "concat('é', n)")),
          List.of(
              new Key("char(5)", "concat('c', n)"),
              new Key("char(5)", "concat('c', n)"),
              new Key("char(7)", "concat('c', n)")),
          List.of(
              new Key("decimal(9,2)", "n / 4"),
              new Key("decimal(9,2)", "n / 4"),
              new Key("decimal(20,3)", "n / 4")),
          List.of(new Key("double", "if(n = 1, -0.0D, n / 2)"), new Key("float", "n / 2")),
          List.of(
              new Key("date", "date_add(DATE '1969-12-20', cast(n AS int))"),
              new Key("timestamp", "timestamp_seconds(n * 86400)")));

  private Random random;

  static IntStream seeds() {
    return IntStream.range(0, COMPARABLE_KEYS.size() * repetitions());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void skepGivesStockSparksRows(int seed) throws IOException {
    random = new Random(seed * 7919L + 1);
    List<Key> keys = COMPARABLE_KEYS.get(seed % COMPARABLE_KEYS.size());
    run("SET spark.sql.autoBroadcastJoinThreshold=-1");
    for (int table = 0; table < TABLES; table++) {
      create("t" + table, keys.get(random.nextInt(keys.size())), table == 0 && seed % 2 == 0);
    }
    for (int i = 0; i < QUERIES; i++) {
      run(
          "SET spark.sql.adaptive.enabled=" + random.nextBoolean(),
          "SET spark.sql.adaptive.autoBroadcastJoinThreshold=" + pick("-1", "-1", "1MB"));
      String query = query(keys.get(0));
      assertThat(withoutNegativeZero(rows(query)))
          .as("seed %d: %s", seed, query)
          .containsExactlyInAnyOrderElementsOf(withoutNegativeZero(expectedRows(query)));
    }
  }

  /** Stock Spark fails when it pushes a list that holds NULL into ORC. */
  private List<String> expectedRows(String query) {
    run("SET spark.sql.orc.filterPushdown=false");
    List<String> expected = stockRows(query);
    run("RESET spark.sql.orc.filterPushdown");
    return expected;
  }

  /** Which of two equal keys stands for a group is not defined. */
  private static List<String> withoutNegativeZero(List<String> rows) {
    return rows.stream().map(row -> row.replace("-0.0", "0.0")).toList();
  }

  private void create(String name, Key key, boolean delta) throws IOException {
    String buckets = layout();
    String version = " TBLPROPERTIES ('bucketing_version'='" + pick("1", "1", "2") + "')";
    String columns = "CREATE TABLE " + name + " (k " + key.type() + ", g int, v bigint";
    run(
        delta
            ? columns + ", p int) USING delta PARTITIONED BY (p) " + buckets + version
            : columns
                + ") PARTITIONED BY (p int) "
                + buckets
                + " STORED AS "
                + pick("TEXTFILE", "PARQUET", "ORC", "SEQUENCEFILE")
                + version);
    insert(name, key);
    switch (random.nextInt(delta ? 3 : 8)) {
      case 0 -> insert(name, key);
      case 1 ->
          run(
              "ALTER TABLE "
                  + name
                  + " SET TBLPROPERTIES ('bucketing_version'='"
                  + pick("1", "2")
                  + "')");
      case 2 ->
          run(
              delta
                  ? "UPDATE " + name + " SET k = NULL WHERE v % 7 = 0"
                  : "ALTER TABLE " + name + " PARTITION (p=0) " + layout());
      case 3 -> {
        run("ALTER TABLE " + name + " " + layout());
        insert(name, key);
      }
      case 4 ->
          Files.copy(
              folder(name).resolve("p=0/000000_0"),
              folder(name).resolve("p=1/" + pick("000001_0_copy_7", "dropped-in")));
      default -> {}
    }
  }

  private String layout() {
    return pick(
            "CLUSTERED BY (k)",
            "CLUSTERED BY (k) SORTED BY (k)",
            "CLUSTERED BY (k) SORTED BY (k, g)",
            "CLUSTERED BY (k) SORTED BY (k DESC)",
            "CLUSTERED BY (k, g) SORTED BY (k, g)")
        + " INTO "
        + pick("1", "2", "4", "4", "3")
        + " BUCKETS";
  }

  private void insert(String name, Key key) {
    // Squaring skews the keys towards the small ones.
    String skewed =
        "cast(pow(pmod(hash(id, " + random.nextInt() + "), 100) / 100, 2) * 25 AS bigint)";
    run(
        String.format(
            "INSERT INTO %s SELECT if(id %% 11 = 0, NULL, %s), id %% 3, id, id %% 2 FROM (SELECT id, %s AS n FROM range(%d))",
            name, key.value(), skewed, 20 + random.nextInt(60)));
  }

  private String query(Key key) {
    String constant =
        "cast("
            + key.value().replaceAll("\\bn\\b", Integer.toString(random.nextInt(4)))
            + " AS "
            + key.type().replaceAll("(var)?char.*", "string")
            + ")";
    String join = pick("JOIN", "JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
    String on =
        pick(
            "a.k = b.k",
            "a.k = b.k",
            "a.g = b.g AND a.k = b.k",
            "a.k = b.k AND a.v < b.v",
            "a.k <=> b.k",
            "cast(a.k AS string) = cast(b.k AS string)",
            "a.k = b.k AND a.g + 1 = b.g");
    return pick(
        "SELECT a.v, b.v FROM " + source() + " a " + join + " " + source() + " b ON " + on,
        "SELECT a.v, b.v, c.v FROM "
            + source()
            + " a "
            + join
            + " "
            + source()
            + " b ON "
            + on
            + " LEFT JOIN "
            + source()
            + " c ON b.k = c.k AND c.v < 9",
        "SELECT "
            + pick("a.k", "b.k")
            + " AS k, count(*), sum(b.v) FROM "
            + source()
            + " a "
            + join
            + " "
            + source()
            + " b ON "
            + on
            + " GROUP BY 1",
        "SELECT a.v FROM "
            + source()
            + " a LEFT "
            + pick("SEMI", "ANTI")
            + " JOIN "
            + source()
            + " b ON "
            + on,
        "SELECT k, count(*), max(cast(v AS string)), "
            + pick("avg(v)", "count(DISTINCT g)")
            + " FROM "
            + source()
            + " a GROUP BY "
            + pick("k", "k, g", "k WITH ROLLUP"),
        "SELECT v, count(*) OVER (PARTITION BY k ORDER BY v) FROM " + source() + " a",
        "SELECT v FROM "
            + source()
            + " a WHERE "
            + pick(
                "k = " + constant,
                "k IS NULL OR k = " + constant,
                "k IN (" + constant + ", NULL) AND g = 1"));
  }

  private String source() {
    String table = "t" + random.nextInt(TABLES);
    return pick(
        table,
        table,
        table,
        "(SELECT * FROM " + table + " WHERE p = " + random.nextInt(2) + ")",
        "(SELECT * FROM " + table + " UNION ALL SELECT * FROM t" + random.nextInt(TABLES) + ")",
        "(SELECT k, min(g) AS g, sum(v) AS v FROM " + table + " GROUP BY k)");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
