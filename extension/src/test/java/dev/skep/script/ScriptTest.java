package dev.skep.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptTest {
  private static List<String> split(String text) {
    return new Script("test", text)
        .statements().stream()
            .map(statement -> statement.line() + ": " + statement.text())
            .toList();
  }

  @Test
  void splitsOnlyOutsideStringsNamesAndComments() {
    assertThat(split("SELECT 'a;\\'', \"b;\", `c;`; -- d;'\n/* e; */ SELECT 2 -- f;\n;;\nSELECT 3"))
        .containsExactly("1: SELECT 'a;\\'', \"b;\", `c;`", "2: SELECT 2 -- f;", "4: SELECT 3");
  }

  @Test
  void takesAByteOrderMarkAndAnyLineEnd() {
    assertThat(split("\uFEFFSELECT 1;\r\n-- note\rSELECT\r\n2;"))
        .containsExactly("1: SELECT 1", "3: SELECT\n2");
  }

  @Test
  void aLoneQuoteInASettingDoesNotSwallowTheNextStatement() {
    assertThat(split("SET job=it's late;\nSELECT 'x';"))
        .containsExactly("1: SET job=it's late", "2: SELECT 'x'");
  }

  @Test
  void aNoBreakSpaceIsASpaceOutsideStrings() {
    assertThat(split("SELECT\u00a0'a\u00a0b'\u3000;")).containsExactly("1: SELECT 'a\u00a0b'");
  }

  @Test
  void knowsWhenAPromptMustWaitForMore() {
    assertThat(new Script("test", "SELECT ';\n").isComplete()).isFalse();
    assertThat(new Script("test", "SELECT 1; -- done\n").isComplete()).isTrue();
  }

  @Test
  void refusesUtf16ByName(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("wide.sql"), "SELECT 1;", StandardCharsets.UTF_16LE);
    assertThatThrownBy(() -> Script.read(file)).hasMessageContainingAll("wide.sql", "UTF-8");
  }
}
