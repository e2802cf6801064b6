package dev.skep.plan;

import static java.util.stream.Collectors.toList;

import dev.skep.read.BucketReasons;
import dev.skep.read.BucketUse;
import dev.skep.read.BucketedFiles;
import dev.skep.read.HiveScanExec;
import dev.skep.shuffle.HivePartitioning;
import dev.skep.shuffle.HiveShuffleSpec;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.physical.ClusteredDistribution;
import org.apache.spark.sql.execution.SparkPlan;

/** One input of an operator that needs its rows clustered, and the scans that might see to that. */
final class ChildScans {
  private final SparkPlan child;
  private final ClusteredDistribution required;

  private ChildScans(SparkPlan child, ClusteredDistribution required) {
    this.child = child;
    this.required = required;
  }

  static ChildScans of(SparkPlan operator, int side) {
    return new ChildScans(
        operator.children().apply(side),
        (ClusteredDistribution) operator.requiredChildDistribution().apply(side));
  }

  SparkPlan child() {
    return child;
  }

  /** The ways in which a variant of the input has Hive's buckets on the required keys. */
  List<HiveShuffleSpec> specsOf(SparkPlan variant) {
    return PhysicalPlans.partitionings(variant).stream()
        .filter(
            partitioning ->
                partitioning instanceof HivePartitioning && partitioning.satisfies(required))
        .map(partitioning -> partitioning.createShuffleSpec(required))
        .filter(HiveShuffleSpec.class::isInstance)
        .map(HiveShuffleSpec.class::cast)
        .collect(toList());
  }

  /**
   * The input with a scan switched to buckets, if that clusters it; otherwise with the reasons
   * noted.
   *
   * @param otherBytes what else will be sent to the same tasks
   */
  SparkPlan bucketed(Parallelism parallelism, long otherBytes) {
    List<HiveScanExec> scans = PhysicalPlans.scansFeeding(child);
    if (scans.isEmpty()
        || PhysicalPlans.completed(child).outputPartitioning().satisfies(required)) {
      return child;
    }
    SparkPlan result = child;
    for (HiveScanExec scan : scans) {
      BucketedFiles files = scan.buckets();
      if (scan.readsByBucket() || scan.scan().selected().isEmpty()) {
        continue;
      }
      Optional<String> obstacle = files.obstacle();
      if (!obstacle.isPresent()) {
        SparkPlan trial =
            PhysicalPlans.replace(result, scan, scan.with(files.unordered(files.count())));
        if (specsOf(trial).isEmpty()) {
          continue;
        }
        if (parallelism.allows(
            files.largestTaskBytes(files.count()) + otherBytes / files.count(),
            PhysicalPlans.inputBytes(scan) + otherBytes)) {
          return trial;
        }
      }
      result =
          PhysicalPlans.replace(
              result,
              scan,
              scan.with(BucketUse.none(obstacle.orElse(BucketReasons.TOO_FEW_BUCKETS))));
    }
    return result;
  }

  /** The input as it was, with a reason on the scans that could have clustered it. */
  SparkPlan declined(String reason) {
    List<HiveScanExec> idle =
        PhysicalPlans.scansFeeding(child).stream()
            .filter(scan -> !scan.readsByBucket())
            .collect(toList());
    return PhysicalPlans.rewrite(
        child,
        node ->
            idle.stream().anyMatch(scan -> scan == node)
                ? ((HiveScanExec) node).with(BucketUse.none(reason))
                : node);
  }
}
