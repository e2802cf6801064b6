package dev.skep.plan;

import dev.skep.operator.DriverAggregateExec;
import dev.skep.operator.FewGroupsAggregateExec;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;

/**
 * Lets one task work through several small buckets in turn, where all that leaves them is a partial
 * aggregate. Starting a task and its shuffle files is a tenth of the work on a bucket of megabytes.
 */
final class SharedTasks {
  private static final int TASKS_PER_CORE = 2;

  // Fewer to a task would leave the tasks too uneven.
  private static final int FEWEST_BUCKETS = 4;
  // A file that a join does not read to its end stays open until its task ends.
  private static final int MOST_BUCKETS = 8;

  private SharedTasks() {}

  static SparkPlan below(SparkPlan top) {
    if (!(top instanceof ShuffleExchangeExec || top instanceof DriverAggregateExec)) {
      return top;
    }
    SparkPlan stage = top.children().head();
    if (!(stage instanceof BaseAggregateExec)
        || stage.exists(Exchange.class::isInstance)
        || !stage.collectLeaves().forall(PhysicalPlans::readsByBucket)) {
      return top;
    }
    long tasks =
        Math.max(
            (long) TASKS_PER_CORE * new Parallelism(stage.session()).cores(),
            PhysicalPlans.inputBytes(stage) / stage.conf().filesMaxPartitionBytes());
    int buckets = stage.collectLeaves().head().outputPartitioning().numPartitions();
    if (tasks * FEWEST_BUCKETS > buckets) {
      return top;
    }
    // Spark's hash table is then set up once for a task, and not once for each bucket.
    SparkPlan perBucket =
        stage.children().head() instanceof FewGroupsAggregateExec ? stage.children().head() : stage;
    return PhysicalPlans.replace(
        top, perBucket, new CoalesceExec(Math.max((int) tasks, buckets / MOST_BUCKETS), perBucket));
  }
}
