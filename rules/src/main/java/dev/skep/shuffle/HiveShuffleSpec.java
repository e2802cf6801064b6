package dev.skep.shuffle;

import static java.util.stream.Collectors.toList;

import dev.skep.hash.HashSpec;
import dev.skep.hash.HiveHash;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.physical.ClusteredDistribution;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.ShuffleSpec;
import org.apache.spark.sql.catalyst.plans.physical.ShuffleSpecCollection;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartitionShuffleSpec$;
import scala.collection.Seq;

/** Says when a join's two sides are bucketed alike, and how to shuffle one to match the other. */
public final class HiveShuffleSpec implements ShuffleSpec {
  private final HashSpec spec;
  private final int count;
  // For each bucket key, the places where it appears among the join's keys.
  private final List<BitSet> places = new ArrayList<>();

  HiveShuffleSpec(HiveHash hash, int count, ClusteredDistribution join) {
    this.spec = hash.spec();
    this.count = count;
    List<Expression> joinKeys = Scala.list(join.clustering());
    for (Expression key : hash.keys()) {
      BitSet found = new BitSet();
      IntStream.range(0, joinKeys.size())
          .filter(at -> joinKeys.get(at).semanticEquals(key))
          .forEach(found::set);
      places.add(found);
    }
  }

  /** Whether only the counts keep the two from being compatible. */
  public boolean hashesLike(HiveShuffleSpec other) {
    return spec.hashesLike(other.spec)
        && IntStream.range(0, places.size())
            .allMatch(key -> places.get(key).intersects(other.places.get(key)));
  }

  @Override
  public int numPartitions() {
    return count;
  }

  @Override
  public boolean isCompatibleWith(ShuffleSpec other) {
    if (other instanceof ShuffleSpecCollection) {
      return ((ShuffleSpecCollection) other).specs().exists(this::isCompatibleWith);
    }
    if (other instanceof HiveShuffleSpec) {
      return count == other.numPartitions() && hashesLike((HiveShuffleSpec) other);
    }
    return count == 1 && other instanceof SinglePartitionShuffleSpec$;
  }

  @Override
  public boolean canCreatePartitioning() {
    return true;
  }

  @Override
  public Partitioning createPartitioning(Seq<Expression> otherKeys) {
    List<Expression> keys =
        places.stream().map(found -> otherKeys.apply(found.nextSetBit(0))).collect(toList());
    return HivePartitioning.of(new HiveHash(Scala.seq(keys), spec), count);
  }
}
