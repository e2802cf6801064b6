package dev.skep.script;

import dev.skep.error.ScriptErrors;
import dev.skep.error.SkepException;
import dev.skep.settings.HiveSettings;
import java.io.PrintStream;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.SparkSession;

/** Runs a script's statements in order, and stops at the first that fails. */
public final class ScriptRunner {
  private static final Pattern SOURCE = Pattern.compile("(?is)source\\s+(.+)");

  private final SparkSession session;
  private final HostCommands commands;
  private final Variables variables;
  private final Consumer<String> execute;
  private final Set<Path> sourcing = new HashSet<>();
  private Consumer<SkepException> onIgnored =
      failure -> {
        throw failure;
      };
  private boolean quit;

  /** The consumer runs one SQL statement. The stream gets what {@code dfs} and {@code !} print. */
  public ScriptRunner(SparkSession session, PrintStream out, Consumer<String> execute) {
    this.commands = new HostCommands(session, out);
    this.variables = new Variables(session);
    this.session = session;
    this.execute = execute;
  }

  /** Lets {@code hive.cli.errors.ignore} go on after a failure, which the consumer then gets. */
  public ScriptRunner reportingIgnoredErrors(Consumer<SkepException> report) {
    onIgnored = report;
    return this;
  }

  /** Whether a script has said QUIT or EXIT, after which nothing runs. */
  public boolean hasQuit() {
    return quit;
  }

  public void run(Script script) {
    for (Iterator<Script.Statement> statements = script.statements().iterator();
        statements.hasNext(); ) {
      Script.Statement statement = statements.next();
      quit |= StringUtils.equalsAnyIgnoreCase(statement.text(), "quit", "exit");
      if (quit) {
        return;
      }
      Matcher source = SOURCE.matcher(statement.text());
      try {
        if (source.matches()) {
          source(Paths.get(variables.replaceIn(source.group(1))));
        } else if (HostCommands.isCommand(statement.text())) {
          commands.run(variables.replaceIn(statement.text()));
        } else {
          variables.run(statement.text(), execute);
        }
      } catch (Exception failure) {
        SkepException error =
            ScriptErrors.statementFailed(
                script.name(), statement.line(), statement.text(), failure);
        // As in Hive, the last statement still decides how the script ends.
        if (!HiveSettings.IGNORE_ERRORS.in(session) || !statements.hasNext()) {
          throw error;
        }
        onIgnored.accept(error);
      }
    }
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
