package dev.skep.plan;

import static java.util.Collections.emptyList;

import dev.skep.delta.Delta;
import dev.skep.operator.StreamingAggregateExec;
import dev.skep.read.BucketUse;
import dev.skep.read.BucketedFiles;
import dev.skep.read.HiveScanExec;
import dev.skep.shuffle.HivePartitioning;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InputFileName;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.ClusteredDistribution;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import scala.collection.Seq;

/**
 * Chooses the scans that read a bucket to a task: those that then save a shuffle. Scans report only
 * what is true and Spark adds whatever is still missing, so a poor choice here costs time, not
 * rows.
 */
final class BucketPlanner {
  private static final int MANY_BUCKETS = 64;
  private static final long TINY_BUCKET_BYTES = 256 << 10;

  private final Parallelism parallelism;
  private boolean countsArePinned;

  private BucketPlanner(SparkSession session) {
    this.parallelism = new Parallelism(session);
  }

  static SparkPlan improve(SparkSession session, SparkPlan plan) {
    SparkPlan marked =
        PhysicalPlans.rewrite(
            plan, node -> reportHivePartitioning(Delta.withBuckets(session, node)));
    if (!marked.exists(
        node ->
            node instanceof HiveScanExec
                && ((HiveScanExec) node).scan().source().declaredLayout().isPresent())) {
      return marked;
    }
    BucketPlanner planner = new BucketPlanner(session);
    return planner.combineTinyBuckets(planner.visit(marked, Scala.seqOf()));
  }

  /** So that what follows a DISTRIBUTE BY on the same keys does not shuffle again. */
  private static SparkPlan reportHivePartitioning(SparkPlan node) {
    if (!PhysicalPlans.isPlacement(node)) {
      return node;
    }
    ShuffleExchangeExec shuffle = (ShuffleExchangeExec) node;
    Partitioning hive =
        new HivePartitioning(
            ((HashPartitioning) shuffle.outputPartitioning()).expressions(),
            shuffle.outputPartitioning().numPartitions());
    return new ShuffleExchangeExec(
        hive, shuffle.child(), shuffle.shuffleOrigin(), shuffle.advisoryPartitionSize());
  }

  private SparkPlan visit(SparkPlan node, Seq<SortOrder> sortAbove) {
    Seq<SortOrder> sort = node instanceof SortExec ? ((SortExec) node).sortOrder() : Scala.seqOf();
    SparkPlan visited = PhysicalPlans.mapChildren(node, child -> visit(child, sort));
    if (PhysicalPlans.isPlacement(visited)) {
      return withoutShuffle((ShuffleExchangeExec) visited, sortAbove);
    }
    if (visited.children().isEmpty()
        || !visited.requiredChildDistribution().forall(ClusteredDistribution.class::isInstance)) {
      return visited;
    }
    SparkPlan bucketed =
        visited.children().size() == 2
            ? new JoinSides(visited, parallelism).choose()
            : PhysicalPlans.mapChildren(
                visited, child -> ChildScans.of(visited, 0).bucketed(parallelism, 0));
    return inOrderIfUseful(bucketed);
  }

  /** An insert from a table that is bucketed alike: each bucket is already its own task. */
  private SparkPlan withoutShuffle(ShuffleExchangeExec shuffle, Seq<SortOrder> sortAbove) {
    SparkPlan child = shuffle.child();
    // Adaptive execution may yet change how a join or a shuffle below divides its rows.
    boolean chain =
        !child.exists(
            node ->
                node.children().size() > 1
                    || node instanceof Exchange
                    || node instanceof QueryStageExec);
    List<HiveScanExec> scans = chain ? PhysicalPlans.scansFeeding(child) : emptyList();
    int count = shuffle.outputPartitioning().numPartitions();
    if (scans.size() != 1 || PhysicalPlans.completed(child).exists(Exchange.class::isInstance)) {
      return shuffle;
    }
    HiveScanExec scan = scans.get(0);
    BucketedFiles files = scan.buckets();
    if (files.obstacle().isPresent() || files.count() % count != 0) {
      return shuffle;
    }
    Optional<BucketUse> ordered =
        sortAbove.isEmpty() && scan.outputOrdering().isEmpty()
            ? Optional.empty()
            : files.ordered(count);
    SparkPlan direct =
        PhysicalPlans.replace(
            child, scan, scan.with(ordered.orElseGet(() -> files.unordered(count))));
    Expression token = HivePartitioning.tokenOf(shuffle.outputPartitioning()).get();
    if (!PhysicalPlans.partitionings(direct).stream()
        .anyMatch(
            found -> HivePartitioning.tokenOf(found).filter(token::semanticEquals).isPresent())) {
      return shuffle;
    }
    countsArePinned = true;
    return direct;
  }

  /**
   * Merging a bucket's files has a price, so a scan does it only to save a sort or a hash table.
   */
  private static SparkPlan inOrderIfUseful(SparkPlan operator) {
    if (operator.exists(
        node ->
            node.expressions()
                .exists(expression -> expression.exists(InputFileName.class::isInstance)))) {
      return operator;
    }
    SparkPlan best = operator;
    for (int side = 0; side < operator.children().size(); side++) {
      for (HiveScanExec scan : PhysicalPlans.scansFeeding(operator.children().apply(side))) {
        Optional<BucketUse> ordered =
            scan.use()
                .layout()
                .filter(layout -> layout.order().isEmpty())
                .flatMap(layout -> scan.buckets().ordered(layout.count()));
        if (ordered.isPresent()) {
          SparkPlan trial =
              JoinSides.withKeysInScanOrder(
                  PhysicalPlans.replace(best, scan, scan.with(ordered.get())));
          best = blockingSteps(trial) < blockingSteps(best) ? trial : best;
        }
      }
    }
    return best;
  }

  private static long blockingSteps(SparkPlan plan) {
    return Catalyst.nodes(PhysicalPlans.completed(plan)).stream()
        .mapToLong(
            node ->
                node instanceof SortExec
                    ? 1
                    : StreamingAggregateExec.replacing(node).isPresent() ? -1 : 0)
        .sum();
  }

  /** A task for each of a thousand tiny buckets would cost more than the shuffle that it saves. */
  private SparkPlan combineTinyBuckets(SparkPlan plan) {
    if (countsArePinned || plan.exists(PhysicalPlans::isPlacement)) {
      return plan;
    }
    long bytes = PhysicalPlans.inputBytes(plan);
    SparkPlan combined = plan;
    Set<Integer> counts = new HashSet<>();
    PhysicalPlans.scans(plan)
        .forEach(scan -> scan.use().layout().ifPresent(layout -> counts.add(layout.count())));
    for (int count : counts) {
      if (count > MANY_BUCKETS && bytes / count < TINY_BUCKET_BYTES) {
        long wanted =
            Math.min(
                count, Math.max(parallelism.cores(), bytes / TINY_BUCKET_BYTES / MANY_BUCKETS));
        combined =
            PhysicalPlans.recount(
                combined,
                count,
                IntStream.rangeClosed((int) wanted, count)
                    .filter(tasks -> count % tasks == 0)
                    .findFirst()
                    .getAsInt());
      }
    }
    return combined;
  }
}
