package dev.skep.shell;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.skep.format.value.ColumnTypes;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Scala;
import dev.skep.statement.table.ColumnNames;
import dev.skep.syntax.Tokens;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.execution.HiveResult;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;

/** Runs a statement and prints its rows as the Hive CLI does. */
final class RowPrinter {
  private final SparkSession session;
  private final PrintStream rows;
  private final PrintStream messages;

  RowPrinter(SparkSession session, PrintStream rows, PrintStream messages) {
    this.session = session;
    this.rows = rows;
    this.messages = messages;
  }

  void run(String sql) {
    long start = System.nanoTime();
    Dataset<Row> result = session.sql(sql);
    QueryExecution query = result.queryExecution();
    List<String> lines =
        SQLExecution.withNewExecutionId(query, Scala.none(), () -> linesOf(query.executedPlan()));
    Tokens tokens = new Tokens(sql);
    if (tokens.accept("SET")) {
      // Hive shows a setting as key=value, and shows nothing on setting one.
      lines =
          tokens.hasAny(SqlBaseLexer.EQ)
              ? emptyList()
              : lines.stream().map(line -> line.replaceFirst("\t", "=")).collect(toList());
    } else if (HiveSettings.PRINT_HEADER.in(session) && result.columns().length > 0) {
      rows.println(String.join("\t", ColumnNames.of(query.analyzed())));
    }
    lines.forEach(rows::println);
    rows.flush();
    String count =
        result.columns().length == 0 || lines.isEmpty()
            ? ""
            : String.format(", %d row%s", lines.size(), lines.size() == 1 ? "" : "s");
    messages.printf(Locale.ROOT, "OK (%.2f s%s)%n", (System.nanoTime() - start) / 1e9, count);
  }

  private static List<String> linesOf(SparkPlan plan) {
    return plan.output().exists(column -> ColumnTypes.isNested(column.dataType()))
        ? NestedText.linesOf(plan)
        : Scala.list(HiveResult.hiveResultString(plan));
  }
}
