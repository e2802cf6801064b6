package dev.skep.shell;

import dev.skep.error.SkepException;
import dev.skep.script.Script;
import dev.skep.script.ScriptRunner;
import java.io.IOException;
import java.nio.file.Paths;
import org.apache.spark.sql.SparkSession;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements from a terminal, with line editing and history. An error does not end it. */
final class Prompt {
  private Prompt() {}

  @SuppressWarnings("SystemConsoleNull") // Spark 3.5 runs on no Java in which that has changed.
  static boolean isPossible() {
    return System.console() != null;
  }

  static void run(SparkSession session, ScriptRunner runner) throws IOException {
    try (Terminal terminal =
        TerminalBuilder.builder()
            .system(true)
            .systemOutput(TerminalBuilder.SystemOutput.SysErrOrSysOut)
            .build()) {
      terminal.handle(Terminal.Signal.INT, signal -> session.sparkContext().cancelAllJobs());
      LineReader reader =
          LineReaderBuilder.builder()
              .terminal(terminal)
              .variable(
                  LineReader.HISTORY_FILE,
                  Paths.get(System.getProperty("user.home"), ".skep_history"))
              .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
              .build();
      StringBuilder pending = new StringBuilder();
      while (!runner.hasQuit()) {
        try {
          pending.append(reader.readLine(pending.length() == 0 ? "skep> " : "    > ")).append('\n');
          Script typed = new Script("Input", pending.toString());
          if (typed.isComplete()) {
            pending.setLength(0);
            runner.run(typed);
          }
        } catch (UserInterruptException discarded) {
          pending.setLength(0);
        } catch (EndOfFileException end) {
          return;
        } catch (SkepException failure) {
          Shell.report(failure);
        }
      }
    }
  }
}
