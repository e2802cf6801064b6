package dev.skep.plan;

import static java.util.Collections.singletonList;

import dev.skep.operator.DriverAggregateExec;
import dev.skep.operator.FirstRowsExec;
import dev.skep.read.HiveScanExec;
import dev.skep.scan.ScanFile;
import dev.skep.scan.TableScan;
import dev.skep.spark.Scala;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartition$;
import org.apache.spark.sql.execution.GlobalLimitExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.Exchange;

/**
 * Spares a query the shuffle that only gathers a few rows in one task.
 *
 * <pre>
 * GlobalLimit(LocalLimit(scan))       =>  FirstRows(scan)
 * FinalAggregate(no groups, partial)  =>  DriverAggregate(partial)
 * </pre>
 */
final class SingleStage {
  private static final int MOST_ROWS = 100_000;
  // The one task is sent the name of every file.
  private static final int MOST_FILES = 10_000;

  private SingleStage() {}

  static SparkPlan improve(SparkPlan plan) {
    return finishedOnDriver(PhysicalPlans.rewrite(plan, SingleStage::limitedInOneTask));
  }

  private static SparkPlan limitedInOneTask(SparkPlan node) {
    if (!(node instanceof GlobalLimitExec) || !(node.children().head() instanceof LocalLimitExec)) {
      return node;
    }
    LocalLimitExec local = (LocalLimitExec) node.children().head();
    SparkPlan input = local.child();
    SparkPlan source = input instanceof ProjectExec ? input.children().head() : input;
    if (!(source instanceof HiveScanExec)
        || !firstFileMayFill(((HiveScanExec) source).scan(), local.limit())) {
      return node;
    }
    SparkPlan limited =
        PhysicalPlans.replace(input, source, new FirstRowsExec(local.limit(), source));
    GlobalLimitExec global = (GlobalLimitExec) node;
    if (global.offset() > 0 || global.limit() != local.limit()) {
      return PhysicalPlans.withChildren(node, singletonList(limited));
    }
    // Adaptive execution must take this for the limit, and not for the projection under it.
    Scala.optional(node.logicalLink()).ifPresent(limited::setLogicalLink);
    return limited;
  }

  private static boolean firstFileMayFill(TableScan scan, int rows) {
    List<ScanFile> files = scan.selected();
    return rows <= MOST_ROWS
        && !files.isEmpty()
        && files.size() <= MOST_FILES
        && files.get(0).bytesToRead() >= (long) rows * scan.source().dataColumns().defaultSize();
  }

  /**
   * Only for a plan with no other exchange. Adaptive execution plans again after each, with the
   * scans hidden in finished stages, and would reject its new plan for having this shuffle back.
   */
  private static SparkPlan finishedOnDriver(SparkPlan top) {
    Optional<SparkPlan> replacement =
        DriverAggregateExec.replacing(top)
            .filter(found -> found.collectLeaves().forall(HiveScanExec.class::isInstance));
    if (!replacement.isPresent()) {
      return top;
    }
    SparkPlan partial = PhysicalPlans.completed(top.children().head());
    if (partial.outputPartitioning() instanceof SinglePartition$
        || partial.exists(Exchange.class::isInstance)) {
      return top;
    }
    replacement.get().copyTagsFrom(top);
    return replacement.get();
  }
}
