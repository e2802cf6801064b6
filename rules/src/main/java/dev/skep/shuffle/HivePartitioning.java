package dev.skep.shuffle;

import dev.skep.hash.HiveHash;
import dev.skep.hash.ReducerToken;
import dev.skep.spark.Scala;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.physical.ClusteredDistribution;
import org.apache.spark.sql.catalyst.plans.physical.Distribution;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.ShuffleSpec;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * Rows placed by Hive's hash. To Spark it is a hash partitioning on one {@link ReducerToken}, which
 * is true as it stands, so nothing goes wrong where Spark copies it to the base class. This class
 * adds what follows from it: that the rows are clustered by the hash's keys.
 */
public final class HivePartitioning extends HashPartitioning {
  private static final long serialVersionUID = 1;

  public HivePartitioning(Seq<Expression> token, int count) {
    super(token, count);
  }

  public static HivePartitioning of(HiveHash hash, int count) {
    return new HivePartitioning(Scala.seqOf(new ReducerToken(hash, count)), count);
  }

  /** The token, if this is a partitioning, of either class, that puts rows on Hive's reducers. */
  public static Optional<ReducerToken> tokenOf(Partitioning partitioning) {
    return Optional.of(partitioning)
        .filter(HashPartitioning.class::isInstance)
        .map(hash -> ((HashPartitioning) hash).expressions())
        .filter(
            expressions -> expressions.size() == 1 && expressions.head() instanceof ReducerToken)
        .map(expressions -> (ReducerToken) expressions.head())
        .filter(token -> token.count() == partitioning.numPartitions());
  }

  /** Empty if an alias has replaced the token, or equal keys may have been placed apart. */
  private Optional<HiveHash> hash() {
    return tokenOf(this)
        .map(ReducerToken::hash)
        .filter(HiveHash.class::isInstance)
        .map(HiveHash.class::cast)
        .filter(hash -> hash.spec().agreesWithEquality());
  }

  private Optional<HiveHash> hashWithin(ClusteredDistribution required) {
    return hash()
        .filter(
            hash ->
                required.requireAllClusterKeys()
                    ? required.areAllClusterKeysMatched(hash.children())
                    : hash.keys().stream()
                        .allMatch(key -> required.clustering().exists(key::semanticEquals)));
  }

  @Override
  public boolean satisfies0(Distribution required) {
    return super.satisfies0(required)
        || (required instanceof ClusteredDistribution
            && hashWithin((ClusteredDistribution) required).isPresent());
  }

  @Override
  public ShuffleSpec createShuffleSpec(ClusteredDistribution required) {
    return hashWithin(required)
        .<ShuffleSpec>map(hash -> new HiveShuffleSpec(hash, numPartitions(), required))
        .orElseGet(() -> super.createShuffleSpec(required));
  }

  @Override
  public HashPartitioning withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new HivePartitioning(children.toList(), numPartitions());
  }
}
