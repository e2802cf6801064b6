package dev.skep.statement;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.joining;

import dev.skep.rule.SkepCommand;
import dev.skep.spark.Plans;
import dev.skep.write.WriteJob;
import java.util.List;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.execution.command.ExplainCommand;

/** EXPLAIN, which also lists the partitions that the statement would remove or replace. */
public final class DryRun {
  private static final int MOST_LINES = 10_000;

  private DryRun() {}

  public static LogicalPlan explain(SparkSession session, LogicalPlan statement, ExplainMode mode) {
    ExplainCommand explain = new ExplainCommand(statement, mode);
    if (!statement.exists(
        node ->
            node instanceof SkepCommand
                || node instanceof InsertIntoStatement
                || node instanceof InsertIntoDir)) {
      return explain;
    }
    return SkepCommand.returning(
        "ExplainChanges",
        explain.schema(),
        () -> {
          String plan = explain.run(session).head().getString(0);
          List<String> changes =
              plan.startsWith("Error occurred")
                  ? emptyList()
                  : changesOf(Plans.analyze(session, statement));
          String more =
              changes.size() > MOST_LINES
                  ? "\n... and " + (changes.size() - MOST_LINES) + " more"
                  : "";
          return singletonList(
              RowFactory.create(
                  changes.isEmpty()
                      ? plan
                      : plan
                          + changes.stream()
                              .limit(MOST_LINES)
                              .collect(joining("\n", "== Dry Run ==\n", more + "\n"))));
        });
  }

  private static List<String> changesOf(LogicalPlan command) {
    if (command instanceof SkepCommand) {
      return ((SkepCommand) command).action().preview();
    }
    return WriteJob.in(command).map(job -> job.destination().preview()).orElse(emptyList());
  }
}
