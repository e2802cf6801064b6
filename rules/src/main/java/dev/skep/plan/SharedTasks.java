package dev.skep.plan;

import dev.skep.read.HiveScanExec;
import dev.skep.spark.Catalyst;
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

  static SparkPlan below(SparkPlan exchange) {
    if (!(exchange instanceof ShuffleExchangeExec)) {
      return exchange;
    }
    SparkPlan stage = exchange.children().head();
    if (!(stage instanceof BaseAggregateExec)
        || stage.exists(Exchange.class::isInstance)
        || !stage.collectLeaves().forall(SharedTasks::readsBuckets)) {
      return exchange;
    }
    long tasks =
        Math.max(
            (long) TASKS_PER_CORE * new Parallelism(stage.session()).cores(),
            PhysicalPlans.inputBytes(stage) / stage.conf().filesMaxPartitionBytes());
    int buckets = stage.collectLeaves().head().outputPartitioning().numPartitions();
    return tasks * FEWEST_BUCKETS <= buckets
        ? Catalyst.withChild(
            exchange, new CoalesceExec(Math.max((int) tasks, buckets / MOST_BUCKETS), stage))
        : exchange;
  }

  private static boolean readsBuckets(SparkPlan leaf) {
    return leaf instanceof HiveScanExec && ((HiveScanExec) leaf).use().layout().isPresent();
  }
}
