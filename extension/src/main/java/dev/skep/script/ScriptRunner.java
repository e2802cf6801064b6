package dev.skep.script;

import dev.skep.error.ScriptErrors;
import java.io.PrintStream;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.VariableSubstitution;

/** Runs a script's statements in order, and stops at the first that fails. */
public final class ScriptRunner {
  private static final Pattern SOURCE = Pattern.compile("(?is)source\\s+(.+)");

  private final SparkSession session;
  private final HostCommands commands;
  private final Consumer<String> execute;
  private final Set<Path> sourcing = new HashSet<>();
  private boolean quit;

  /** The consumer runs one SQL statement. The stream gets what {@code dfs} and {@code !} print. */
  public ScriptRunner(SparkSession session, PrintStream out, Consumer<String> execute) {
    this.commands = new HostCommands(session, out);
    this.session = session;
    this.execute = execute;
  }

  /** Whether a script has said QUIT or EXIT, after which nothing runs. */
  public boolean hasQuit() {
    return quit;
  }

  public void run(Script script) {
    for (Script.Statement statement : script.statements()) {
      quit |= StringUtils.equalsAnyIgnoreCase(statement.text(), "quit", "exit");
      if (quit) {
        return;
      }
      Matcher source = SOURCE.matcher(statement.text());
      try {
        if (source.matches()) {
          source(Paths.get(substituted(source.group(1))));
        } else if (HostCommands.isCommand(statement.text())) {
          commands.run(substituted(statement.text()));
        } else {
          execute.accept(statement.text());
        }
      } catch (Exception failure) {
        throw ScriptErrors.statementFailed(
            script.name(), statement.line(), statement.text(), failure);
      }
    }
  }

  private String substituted(String text) {
    return session.withActive(() -> new VariableSubstitution().substitute(text));
  }

  private void source(Path file) {
    Path key = file.toAbsolutePath().normalize();
    if (!sourcing.add(key)) {
      throw ScriptErrors.sourcesItself(file);
    }
    try {
      run(Script.read(file));
    } finally {
      sourcing.remove(key);
    }
  }
}
