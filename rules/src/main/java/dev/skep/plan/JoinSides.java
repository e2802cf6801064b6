package dev.skep.plan;

import static java.util.stream.Collectors.toList;

import dev.skep.read.BucketReasons;
import dev.skep.shuffle.HiveShuffleSpec;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/** Brings a join's two sides to the same buckets, or picks the one side that keeps its own. */
final class JoinSides {
  private final SparkPlan join;
  private final Parallelism parallelism;
  private final ChildScans left;
  private final ChildScans right;

  JoinSides(SparkPlan join, Parallelism parallelism) {
    this.join = join;
    this.parallelism = parallelism;
    this.left = ChildScans.of(join, 0);
    this.right = ChildScans.of(join, 1);
  }

  SparkPlan choose() {
    if (PhysicalPlans.scansFeeding(left.child()).isEmpty()
        && PhysicalPlans.scansFeeding(right.child()).isEmpty()) {
      return join;
    }
    long leftBytes = PhysicalPlans.inputBytes(left.child());
    long rightBytes = PhysicalPlans.inputBytes(right.child());
    SparkPlan newLeft = left.bucketed(parallelism, rightBytes);
    SparkPlan newRight = right.bucketed(parallelism, leftBytes);
    List<HiveShuffleSpec> leftSpecs = left.specsOf(newLeft);
    List<HiveShuffleSpec> rightSpecs = right.specsOf(newRight);
    if (leftSpecs.isEmpty() || rightSpecs.isEmpty()) {
      return with(newLeft, newRight);
    }
    int leftCount = leftSpecs.get(0).numPartitions();
    int rightCount = rightSpecs.get(0).numPartitions();
    int fewer = Math.min(leftCount, rightCount);
    if (Math.max(leftCount, rightCount) % fewer == 0
        && leftSpecs.stream().anyMatch(spec -> rightSpecs.stream().anyMatch(spec::hashesLike))) {
      return with(
          PhysicalPlans.recount(newLeft, leftCount, fewer),
          PhysicalPlans.recount(newRight, rightCount, fewer));
    }
    return leftBytes >= rightBytes
        ? with(newLeft, right.declined(BucketReasons.OTHER_SIDE_DIFFERS))
        : with(left.declined(BucketReasons.OTHER_SIDE_DIFFERS), newRight);
  }

  private SparkPlan with(SparkPlan newLeft, SparkPlan newRight) {
    return PhysicalPlans.withChildren(join, Arrays.asList(newLeft, newRight));
  }

  /** A merge join can take its keys in any order, so it takes the one that a side already has. */
  static SparkPlan withKeysInScanOrder(SparkPlan operator) {
    if (!(operator instanceof SortMergeJoinExec)) {
      return operator;
    }
    SortMergeJoinExec join = (SortMergeJoinExec) operator;
    List<Expression> leftKeys = Scala.list(join.leftKeys());
    List<Expression> rightKeys = Scala.list(join.rightKeys());
    Optional<List<Integer>> order = keyOrder(join.left(), leftKeys);
    if (!order.isPresent()) {
      order = keyOrder(join.right(), rightKeys);
    }
    if (!order.isPresent()) {
      return join;
    }
    SparkPlan reordered =
        new SortMergeJoinExec(
            Scala.seq(order.get().stream().map(leftKeys::get).collect(toList())),
            Scala.seq(order.get().stream().map(rightKeys::get).collect(toList())),
            join.joinType(),
            join.condition(),
            join.left(),
            join.right(),
            join.isSkewJoin());
    reordered.copyTagsFrom(join);
    return reordered;
  }

  private static Optional<List<Integer>> keyOrder(SparkPlan side, List<Expression> keys) {
    Set<Integer> order = new LinkedHashSet<>();
    List<SortOrder> ordering = Scala.list(PhysicalPlans.completed(side).outputOrdering());
    for (SortOrder sorted : ordering.subList(0, Math.min(ordering.size(), keys.size()))) {
      IntStream.range(0, keys.size())
          .filter(at -> sorted.children().exists(keys.get(at)::semanticEquals))
          .findFirst()
          .ifPresent(order::add);
    }
    return order.size() == keys.size() ? Optional.of(new ArrayList<>(order)) : Optional.empty();
  }
}
