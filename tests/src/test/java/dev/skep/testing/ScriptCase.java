package dev.skep.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.syntax.Tokens;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.text.StringSubstitutor;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A HiveQL script with its expected answers. {@code tests/cases/README.md} has the format. */
public final class ScriptCase {
  private static final java.nio.file.Path FOLDER = java.nio.file.Path.of("cases").toAbsolutePath();

  private record Step(int line, String text, List<String> expected) {}

  private final String name;
  private final List<Step> steps = new ArrayList<>();

  private ScriptCase(java.nio.file.Path file) {
    this.name = FilenameUtils.getBaseName(file.toString());
    List<String> lines = Failable.call(() -> Files.readAllLines(file));
    StringBuilder statement = new StringBuilder();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.startsWith("-->")) {
        steps.get(steps.size() - 1).expected().add(line.substring(Math.min(4, line.length())));
      } else if (line.startsWith("--! ")) {
        steps.add(new Step(i + 1, line, new ArrayList<>()));
      } else if (!line.startsWith("--")
          && statement.append(line).append('\n').length() > 1
          && line.endsWith(";")) {
        steps.add(
            new Step(
                i + 1, StringUtils.removeEnd(statement.toString().trim(), ";"), new ArrayList<>()));
        statement.setLength(0);
      }
    }
  }

  public static List<ScriptCase> all() throws IOException {
    try (Stream<java.nio.file.Path> files = Files.list(FOLDER)) {
      return files
          .filter(file -> file.toString().endsWith(".sql"))
          .sorted()
          .map(ScriptCase::new)
          .toList();
    }
  }

  public String name() {
    return name;
  }

  /** Runs it in a new database under the scratch folder, which may be on any file system. */
  public void check(Engine engine, Path scratch, Configuration conf) {
    String database = "case_" + name.replace('-', '_');
    Path tmp = new Path(scratch, database);
    Path location = new Path(tmp, "db");
    engine.must("CREATE DATABASE " + database + " LOCATION '" + location + "'", "USE " + database);
    // With no scheme, a path is local after LOCAL and on the default file system elsewhere.
    Map<String, String> variables =
        Map.of(
            "data",
            FOLDER.resolve("data").toString(),
            "tmp",
            tmp.toUri().getPath(),
            "db",
            location.toUri().getPath(),
            "name",
            database);
    CaseFiles files = new CaseFiles(Failable.call(() -> scratch.getFileSystem(conf)));
    Engine.Result last = null;
    for (Step step : steps) {
      String text = StringSubstitutor.replace(step.text(), variables);
      String where = name + ".sql:" + step.line() + " " + text;
      String[] words = StringUtils.split(text);
      if (!text.startsWith("--! ")) {
        last = engine.run(text);
        checkStatement(where, text, last, step.expected());
      } else if (words[1].equals("read") || words[1].equals("shuffled")) {
        assertThat(words[1].equals("read") ? last.read() : last.shuffled())
            .as(where)
            .isLessThanOrEqualTo(Long.parseLong(words[2]));
      } else {
        assertThat(Failable.call(() -> files.run(words[1], words[2], words[words.length - 1])))
            .as(where)
            .isEqualTo(step.expected());
      }
    }
  }

  private static void checkStatement(
      String where, String sql, Engine.Result result, List<String> expected) {
    if (!expected.isEmpty() && expected.get(0).matches("error(: .*)?")) {
      assertThat(result.error())
          .as(where)
          .containsIgnoringCase(StringUtils.substringAfter(expected.get(0), ": "))
          .doesNotContain("NullPointer");
      return;
    }
    assertThat(result.error()).as(where).isNull();
    if (isOrdered(sql)) {
      assertThat(result.rows()).as(where).isEqualTo(expected);
    } else if (!sql.matches("(?is)SET .*=.*|MSCK .*")) {
      assertThat(result.rows()).as(where).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  private static boolean isOrdered(String sql) {
    Tokens tokens = new Tokens(sql);
    return !tokens.textUntil("ORDER BY").isEmpty() && tokens.at("ORDER BY");
  }
}
