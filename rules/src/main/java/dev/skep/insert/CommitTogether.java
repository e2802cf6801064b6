package dev.skep.insert;

import static java.util.stream.Collectors.toList;

import dev.skep.rule.SkepCommand;
import dev.skep.rule.SkepRule;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import dev.skep.write.Publication;
import dev.skep.write.WriteJob;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;

/**
 * Makes a multi-insert one statement: every branch reads the tables as they were, and all commit or
 * none does. Spark would run and commit the branches one after another.
 */
public final class CommitTogether extends SkepRule {
  public CommitTogether(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    List<LogicalPlan> branches = Scala.list(plan.children());
    if (!(plan instanceof Union)
        || !plan.resolved()
        || !branches.stream().allMatch(branch -> WriteJob.in(branch).isPresent())) {
      return plan;
    }
    return SkepCommand.of(
        "MultiInsert",
        () -> {
          try (Publication publication = new Publication(session)) {
            branches.forEach(branch -> Plans.run(session, WriteJob.joining(publication, branch)));
            publication.commit();
          }
        },
        () ->
            branches.stream()
                .flatMap(branch -> WriteJob.in(branch).get().destination().preview().stream())
                .collect(toList()));
  }
}
