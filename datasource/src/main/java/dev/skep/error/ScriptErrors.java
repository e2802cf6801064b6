package dev.skep.error;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;

/** Errors in reading and running a script. */
public final class ScriptErrors {
  private static final int STATEMENT_WIDTH = 100;
  private static final int CAUSE_LINES = 4;

  private ScriptErrors() {}

  public static SkepException notUtf8(Path script) {
    return SkepException.of(
        "SCRIPT_ENCODING",
        "%s is not UTF-8 text; it may be UTF-16 or Latin-1. Save it with the encoding UTF-8.",
        script);
  }

  public static SkepException holdsNul(Path script) {
    return SkepException.of(
        "SCRIPT_ENCODING",
        "%s holds NUL bytes, so it is damaged or is UTF-16. Save it as text with the encoding UTF-8.",
        script);
  }

  public static SkepException unreadable(Path script, IOException cause) {
    return SkepException.of(
        "SCRIPT_UNREADABLE",
        "Cannot read the script %s (%s). Check the path.",
        script,
        cause instanceof NoSuchFileException ? "no such file" : cause);
  }

  public static SkepException sourcesItself(Path script) {
    return SkepException.of(
        "SCRIPT_LOOP", "%s runs itself through SOURCE. Remove that statement.", script);
  }

  public static SkepException commandFailed(int status) {
    return SkepException.of(
        "COMMAND_FAILED",
        "The command ended with status %d. Its own message is on standard error.",
        status);
  }

  public static SkepException statementFailed(
      String script, int line, String statement, Throwable failure) {
    String shown = StringUtils.abbreviate(StringUtils.normalizeSpace(statement), STATEMENT_WIDTH);
    return SkepException.of(
            "STATEMENT_FAILED", "%s, line %d: %s%n%s", script, line, shown, causeOf(failure))
        .causedBy(failure);
  }

  /** The few lines, out of Spark's many, that say what went wrong. */
  public static String causeOf(Throwable failure) {
    List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
    Throwable cause =
        chain.stream()
            .filter(
                link ->
                    link instanceof SkepException
                        || (link instanceof AnalysisException && link.getCause() == null))
            .findFirst()
            .orElse(chain.get(chain.size() - 1));
    String message =
        cause instanceof SkepException || cause instanceof SparkThrowable
            ? cause.getMessage()
            : cause.toString();
    String withoutPlan =
        StringUtils.substringBefore(
            StringUtils.substringBefore(String.valueOf(message), ";\n"), "== SQL ==");
    return Arrays.stream(StringUtils.split(withoutPlan, '\n'))
        .filter(StringUtils::isNotBlank)
        .limit(CAUSE_LINES)
        .collect(joining(System.lineSeparator()));
  }
}
