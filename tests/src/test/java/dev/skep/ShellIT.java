package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.testing.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellIT {
  @TempDir static Path folder;

  private static Program skep(Object... arguments) throws Exception {
    return Program.run(
        folder,
        Map.of("SKEP_JAVA_OPTS", "-XX:TieredStopAtLevel=1"),
        "",
        ArrayUtils.insert(
            0, arguments, Program.PROJECT.resolve("bin/skep"), "--warehouse", "a warehouse"));
  }

  @Test
  void theTourRunsAndItsTablesLast() throws Exception {
    Program tour = skep("-f", Program.PROJECT.resolve("notebooks/tour.sql"));
    assertThat(tour.output())
        .startsWith("month=2026-06\nmonth=2026-07\nmonth=2026-08\n")
        .contains("month=2026-06/000003_0\t[", "as declared")
        .containsPattern("000001_0\t\\d+\n$");
    assertThat(tour.err().lines()).allMatch(line -> line.startsWith("OK ("));

    Path init = Files.writeString(folder.resolve("init.sql"), "\uFEFFSET hivevar:greeting=蜂蜜;\r\n");
    Program next =
        skep(
            "-S",
            "-i",
            init,
            "--database",
            "tour",
            "--hivevar",
            "table=harvests",
            "--hiveconf",
            "hive.cli.print.header=true",
            "-e",
            "SELECT count(*) AS n, '${greeting};' AS s FROM ${hivevar:table};\nSET hive.exec.dynamic.partition.mode;\nINSERT INTO harvests PARTITION (month)\nSELECT * FROM raw_harvests; SELECT 'not reached'");
    assertThat(next.out()).isEqualTo("n\ts\n60\t蜂蜜;\nhive.exec.dynamic.partition.mode=strict\n");
    assertThat(next.status()).isEqualTo(1);
    assertThat(next.err())
        .hasLineCount(2)
        .contains("line 3: INSERT INTO harvests", "SET hive.exec.dynamic.partition.mode=nonstrict");
  }

  @Test
  void valuesVariablesAndIgnoredErrorsAreAsInHive() throws Exception {
    Program run =
        skep(
            "-S",
            "-v",
            "--hivevar",
            "kind=day",
            "--hiveconf",
            "day=7",
            "-e",
            """
            SET hive.cli.errors.ignore=true;
            SET hive.cli.print.header=true;
            SELECT nope;
            SELECT '${hiveconf:${kind}} ${unset}' AS s, array(1.50, NULL),
              map('z', named_struct('Day', DATE '2020-01-02'), 'a"b', NULL) AS m, IF(false, array(1), NULL) AS n;
            """);
    assertThat(run.out())
        .isEqualTo(
            "s\t_c1\tm\tn\n7 ${unset}\t[1.5,null]\t{\"z\":{\"day\":\"2020-01-02\"},\"a\\\"b\":null}\tNULL\n");
    assertThat(run.err()).contains("FAILED: -e, line 3", "SELECT '7 ${unset}' AS s");
    assertThat(run.status()).isZero();
  }

  @Test
  void badUsageIsOneLine() throws Exception {
    assertThat(skep("--nope")).extracting(Program::status, Program::out).containsExactly(2, "");
    assertThat(skep("-f", "missing.sql").err())
        .hasLineCount(1)
        .contains("missing.sql", "no such file");
  }
}
