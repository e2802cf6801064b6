package dev.skep;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.script.Script;
import dev.skep.script.ScriptRunner;
import dev.skep.settings.HiveSettings;
import dev.skep.settings.SkepSettings;
import dev.skep.testing.Program;
import dev.skep.testing.SharedSpark;
import dev.skep.testing.SparkTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.collections4.IterableUtils;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The SQL in the docs and in the Zeppelin note runs, and the settings page is complete. */
class DocsIT extends SparkTest {
  private static final Pattern SQL_BLOCK = Pattern.compile("(?s)```sql\n(.*?)```");

  static Stream<Path> pagesWithSql() throws IOException {
    try (Stream<Path> docs = Files.list(Program.PROJECT.resolve("docs"))) {
      return Stream.concat(Stream.of(Program.PROJECT.resolve("README.md")), docs)
          .filter(page -> Failable.call(() -> Files.readString(page)).contains("```sql"))
          .toList()
          .stream();
    }
  }

  @ParameterizedTest
  @MethodSource("pagesWithSql")
  void theSqlOnAPageRuns(Path page) throws IOException {
    run(
        "SET hivevar:project=" + Program.PROJECT,
        "SET hivevar:scratch=" + SharedSpark.home().resolve(database));
    String script =
        SQL_BLOCK
            .matcher(Files.readString(page))
            .results()
            .map(block -> block.group(1))
            .collect(joining());
    List<String> ran = new ArrayList<>();
    new ScriptRunner(spark, System.out, sql -> ran.addAll(rows(sql)))
        .run(new Script(page.toString(), script));
    assertThat(ran).as("the rows of the page's queries").isNotEmpty();
  }

  @Test
  void everySettingIsListedWithItsDefault() throws IOException {
    String page = Files.readString(Program.PROJECT.resolve("docs/settings.md"));
    assertThat(ListUtils.union(HiveSettings.all(), SkepSettings.ALL))
        .allSatisfy(
            setting ->
                assertThat(page)
                    .contains("| `" + setting.key() + "` | `" + setting.defaultText() + "` |"));
  }

  @Test
  void theZeppelinNoteIsWellFormedAndItsParagraphsRun() throws IOException {
    JsonNode note =
        new ObjectMapper().readTree(Program.PROJECT.resolve("notebooks/tour.zpln").toFile());
    List<JsonNode> paragraphs = IterableUtils.toList(note.get("paragraphs"));
    assertThat(note.get("name").asText()).isNotEmpty();
    assertThat(paragraphs)
        .extracting(paragraph -> paragraph.get("id").asText())
        .doesNotHaveDuplicates();
    assertThat(paragraphs)
        .anyMatch(
            paragraph ->
                paragraph
                    .get("text")
                    .asText()
                    .matches(
                        "(?s)%spark.conf\n.*spark.sql.extensions "
                            + SkepExtension.class.getName()
                            + ".*"));
    int charts = 0;
    for (JsonNode paragraph : paragraphs) {
      String text = paragraph.get("text").asText();
      assertThat(text).matches("(?s)%(md|sql|spark.conf)\n.*");
      if (text.startsWith("%sql")) {
        List<Dataset<Row>> results = Skep.runScript(spark, text.substring("%sql".length()));
        results.forEach(Dataset::collect);
        for (JsonNode axis : paragraph.at("/config/results/0/graph").findValues("name")) {
          assertThat(results.get(0).columns()).contains(axis.asText());
          charts++;
        }
      }
    }
    assertThat(charts).isPositive();
  }
}
