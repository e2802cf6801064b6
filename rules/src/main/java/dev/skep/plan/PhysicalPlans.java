package dev.skep.plan;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketLayout;
import dev.skep.read.BucketedFiles;
import dev.skep.read.HiveScanExec;
import dev.skep.scan.ScanFile;
import dev.skep.shuffle.HivePartitioning;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.physical.ClusteredDistribution;
import org.apache.spark.sql.catalyst.plans.physical.Distribution;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.PartitioningCollection;
import org.apache.spark.sql.catalyst.plans.physical.UnspecifiedDistribution$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.exchange.EnsureRequirements;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;

/** Walks and what-if questions over physical plans. */
final class PhysicalPlans {
  private PhysicalPlans() {}

  /**
   * Rewrites from the leaves up. Catalyst's own transforms keep a node whose replacement is equal
   * to it, and a Java subclass of a case class is.
   */
  static SparkPlan rewrite(SparkPlan plan, UnaryOperator<SparkPlan> rewrite) {
    SparkPlan rewritten = rewrite.apply(mapChildren(plan, child -> rewrite(child, rewrite)));
    rewritten.copyTagsFrom(plan);
    return rewritten;
  }

  static SparkPlan mapChildren(SparkPlan plan, UnaryOperator<SparkPlan> map) {
    List<SparkPlan> before = Scala.list(plan.children());
    return withChildren(plan, before.stream().map(map).collect(toList()));
  }

  static SparkPlan withChildren(SparkPlan plan, List<SparkPlan> children) {
    if (IntStream.range(0, children.size())
        .allMatch(i -> children.get(i) == plan.children().apply(i))) {
      return plan;
    }
    SparkPlan copy = plan.withNewChildrenInternal(Scala.seq(children).toIndexedSeq());
    copy.copyTagsFrom(plan);
    return copy;
  }

  static SparkPlan replace(SparkPlan plan, SparkPlan old, SparkPlan replacement) {
    return rewrite(plan, node -> node == old ? replacement : node);
  }

  /** The plan with the shuffles and sorts that Spark would add. It is only for looking at. */
  static SparkPlan completed(SparkPlan plan) {
    return new EnsureRequirements(false, Scala.none()).apply(plan);
  }

  /** Every way in which the plan's rows will be partitioned. */
  static List<Partitioning> partitionings(SparkPlan plan) {
    return flatten(completed(plan).outputPartitioning()).collect(toList());
  }

  private static Stream<Partitioning> flatten(Partitioning partitioning) {
    return partitioning instanceof PartitioningCollection
        ? Scala.list(((PartitioningCollection) partitioning).partitionings()).stream()
            .flatMap(PhysicalPlans::flatten)
        : Stream.of(partitioning);
  }

  /** Whether it is a shuffle that puts rows on Hive's reducers. */
  static boolean isPlacement(SparkPlan node) {
    return node instanceof ShuffleExchangeExec
        && HivePartitioning.tokenOf(node.outputPartitioning()).isPresent();
  }

  static boolean readsByBucket(SparkPlan node) {
    return node instanceof HiveScanExec && ((HiveScanExec) node).readsByBucket();
  }

  static List<HiveScanExec> scans(SparkPlan plan) {
    return Catalyst.nodes(plan).stream()
        .filter(HiveScanExec.class::isInstance)
        .map(HiveScanExec.class::cast)
        .collect(toList());
  }

  /** The scans of bucketed tables whose tasks may be the plan's own. */
  static List<HiveScanExec> scansFeeding(SparkPlan plan) {
    if (plan instanceof HiveScanExec) {
      HiveScanExec scan = (HiveScanExec) plan;
      return scan.scan().source().declaredLayout().isPresent() ? singletonList(scan) : emptyList();
    }
    List<HiveScanExec> scans = new ArrayList<>();
    for (int i = 0;
        i < plan.children().size() && !(plan instanceof Exchange || plan instanceof UnionExec);
        i++) {
      Distribution required = plan.requiredChildDistribution().apply(i);
      for (HiveScanExec scan : scansFeeding(plan.children().apply(i))) {
        if (required instanceof UnspecifiedDistribution$
            || (required instanceof ClusteredDistribution && scan.readsByBucket())) {
          scans.add(scan);
        }
      }
    }
    return scans;
  }

  /** Gives fewer tasks to every scan that has a task for each of so many buckets. */
  static SparkPlan recount(SparkPlan plan, int from, int to) {
    return rewrite(
        plan,
        node -> {
          if (!(node instanceof HiveScanExec)
              || ((HiveScanExec) node).use().layout().map(BucketLayout::count).orElse(0) != from) {
            return node;
          }
          HiveScanExec scan = (HiveScanExec) node;
          BucketedFiles files = scan.buckets();
          return scan.with(
              files
                  .ordered(to)
                  .filter(use -> scan.outputOrdering().nonEmpty())
                  .orElseGet(() -> files.unordered(to)));
        });
  }

  /**
   * The size of all that the plan reads, which unlike an estimate does not multiply at each join.
   */
  static long inputBytes(SparkPlan plan) {
    double bytes = 0;
    for (SparkPlan leaf : Scala.list(plan.collectLeaves())) {
      bytes +=
          leaf instanceof HiveScanExec
              ? ((HiveScanExec) leaf)
                  .scan().selected().stream().mapToLong(ScanFile::bytesToRead).sum()
              : Scala.optional(leaf.logicalLink())
                  .map(logical -> logical.stats().sizeInBytes().doubleValue())
                  .orElse(0.0);
    }
    return (long) Math.min(bytes, Long.MAX_VALUE / 8.0);
  }
}
