package dev.skep.shell;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The shell's command line, which is the Hive CLI's with two more options. */
@Command(
    name = "skep",
    sortOptions = false,
    usageHelpWidth = 100,
    description = "Runs HiveQL on Spark with Skep. With no script it is a prompt.")
final class Options {
  @Option(names = "-e", paramLabel = "SQL", description = "Run these statements.")
  @Nullable String statements;

  @Option(names = "-f", paramLabel = "FILE", description = "Run this script.")
  @Nullable Path script;

  @Option(names = "-i", paramLabel = "FILE", description = "Run this script first.")
  List<Path> initScripts = new ArrayList<>();

  @Option(
      names = {"-S", "--silent"},
      description = "Print nothing but rows and errors.")
  boolean silent;

  @Option(
      names = {"-v", "--verbose"},
      description = "Print each statement to standard error.")
  boolean verbose;

  @Option(
      names = {"--hiveconf", "-hiveconf", "--conf"},
      paramLabel = "KEY=VALUE",
      description = "A Hive or Spark setting.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = {"--hivevar", "-hivevar", "--define", "-d"},
      paramLabel = "KEY=VALUE",
      description = "A value for $${KEY} in the statements.")
  Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = {"--database", "-database"},
      paramLabel = "NAME",
      description = "The database to use.")
  @Nullable String database;

  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      description = "The folder for tables and the embedded metastore (default: skep-warehouse).")
  @Nullable Path warehouse;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "Spark's master (default: local[*]).")
  String master = "local[*]";

  @Option(
      names = {"-h", "-H", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}
