package dev.skep.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import dev.skep.error.ScriptErrors;
import dev.skep.error.SkepException;
import dev.skep.script.Script;
import dev.skep.script.ScriptRunner;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.NullPrintStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** {@code bin/skep}. Standard output holds only rows; everything else goes to standard error. */
public final class Shell {
  private static final int FAILED = 1;
  private static final int BAD_USAGE = 2;

  private Shell() {}

  public static void main(String[] arguments) throws IOException {
    PrintStream rows =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)),
            false,
            UTF_8.name());
    // Some of Hive's classes print to standard output.
    System.setOut(System.err);
    int status = run(arguments, rows);
    rows.flush();
    System.exit(status);
  }

  private static int run(String[] arguments, PrintStream rows) {
    Options options = new Options();
    CommandLine commandLine =
        new CommandLine(options)
            .setExpandAtFiles(false)
            .setUnmatchedOptionsAllowedAsOptionParameters(true);
    try {
      commandLine.parseArgs(arguments);
      if (options.statements != null && options.script != null) {
        throw new CommandLine.ParameterException(commandLine, "Give -e or -f, not both.");
      }
      if (options.help) {
        commandLine.usage(rows);
        return 0;
      }
      run(options, rows);
      return 0;
    } catch (CommandLine.ParameterException invalid) {
      System.err.println(invalid.getMessage() + " Run skep --help for the options.");
      return BAD_USAGE;
    } catch (Exception failure) {
      report(failure);
      return FAILED;
    }
  }

  private static void run(Options options, PrintStream rows) throws IOException {
    // Scripts are read first, so that a wrong path does not wait for Spark to start.
    List<Script> scripts =
        options.initScripts.stream().map(Script::read).collect(toCollection(ArrayList::new));
    boolean interactive = false;
    if (options.statements != null) {
      scripts.add(new Script("-e", options.statements));
    } else if (options.script != null) {
      scripts.add(Script.read(options.script));
    } else if (!Prompt.isPossible()) {
      scripts.add(new Script("Standard input", IOUtils.toString(System.in, UTF_8)));
    } else {
      interactive = true;
    }
    SparkSession session = ShellSession.start(options);
    RowPrinter printer =
        new RowPrinter(session, rows, options.silent ? NullPrintStream.INSTANCE : System.err);
    Consumer<String> echo = options.verbose ? System.err::println : statement -> {};
    ScriptRunner runner =
        new ScriptRunner(session, rows, echo.andThen(printer::run))
            .reportingIgnoredErrors(Shell::report);
    scripts.forEach(runner::run);
    if (interactive) {
      Prompt.run(session, runner);
    }
  }

  static void report(Exception failure) {
    LoggerFactory.getLogger(Shell.class).error("Failed", failure);
    boolean locked =
        ExceptionUtils.getRootCauseMessage(failure).contains("Another instance of Derby");
    System.err.println(
        locked
            ? "FAILED: Another process has this warehouse's embedded metastore open. Close it, or give another --warehouse."
            : "FAILED: "
                + StringUtils.removeStart(
                    failure instanceof SkepException
                        ? failure.getMessage()
                        : ScriptErrors.causeOf(failure),
                    "[SKEP_STATEMENT_FAILED] "));
  }
}
