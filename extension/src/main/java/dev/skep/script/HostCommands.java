package dev.skep.script;

import dev.skep.error.ScriptErrors;
import java.io.IOException;
import java.io.PrintStream;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.util.ToolRunner;
import org.apache.spark.sql.SparkSession;

/** The Hive CLI's {@code dfs} and {@code !} commands. */
final class HostCommands {
  private static final Pattern COMMAND = Pattern.compile("(?is)(dfs\\s|!)(.+)");

  private final SparkSession session;
  private final PrintStream out;

  HostCommands(SparkSession session, PrintStream out) {
    this.session = session;
    this.out = out;
  }

  static boolean isCommand(String statement) {
    return COMMAND.matcher(statement).matches();
  }

  /** As in Hive, no shell reads the words, so only quotes mean anything in them. */
  void run(String command) throws Exception {
    boolean program = command.startsWith("!");
    String[] words =
        new StringTokenizer(
                command.substring(program ? "!".length() : "dfs".length()),
                StringMatcherFactory.INSTANCE.splitMatcher(),
                StringMatcherFactory.INSTANCE.quoteMatcher())
            .getTokenArray();
    int status = program ? runProgram(words) : runFileShell(words);
    out.flush();
    if (status != 0) {
      throw ScriptErrors.commandFailed(status);
    }
  }

  private int runProgram(String[] words) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    process.getOutputStream().close();
    IOUtils.copy(process.getInputStream(), out);
    return process.waitFor();
  }

  private int runFileShell(String[] words) throws Exception {
    // Hadoop's commands print nowhere else.
    PrintStream usual = System.out;
    System.setOut(out);
    try {
      return ToolRunner.run(new FsShell(session.sessionState().newHadoopConf()), words);
    } finally {
      System.setOut(usual);
    }
  }
}
