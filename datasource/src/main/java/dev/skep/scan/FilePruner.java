package dev.skep.scan;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.skep.bucket.HashFunction;
import dev.skep.format.value.ColumnTypes;
import dev.skep.hash.HiveBucket;
import dev.skep.hash.HiveHash;
import dev.skep.partition.PossibleValues;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutClaim;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.jspecify.annotations.Nullable;

/** Skips the files that are proven to hold no row that passes the filters. */
final class FilePruner {
  private static final int MOST_KEYS = 10_000;

  private final List<Expression> filters;
  private final Map<String, Predicate<FileFacts>> testsByClaim = new HashMap<>();

  /** The filters refer to the table's columns by position. */
  FilePruner(List<Expression> filters) {
    this.filters = filters;
  }

  List<ScanFile> prune(List<ScanFile> files) {
    return files.stream()
        .filter(file -> file.folderMayPass(filters) && bucketMayPass(file))
        .collect(toList());
  }

  private boolean bucketMayPass(ScanFile file) {
    Optional<FileFacts> facts = file.facts();
    if (!facts.isPresent()) {
      return true;
    }
    LayoutClaim claim = file.claim().get();
    return testsByClaim
        .computeIfAbsent(claim.digest(), digest -> sampleTest(claim).and(lookupTest(claim)))
        .test(facts.get());
  }

  private Predicate<FileFacts> sampleTest(LayoutClaim claim) {
    Predicate<FileFacts> test = facts -> !facts.isEmpty();
    for (Expression filter : filters) {
      if (filter instanceof EqualTo
          && ((EqualTo) filter).left() instanceof HiveBucket
          && ((EqualTo) filter).right() instanceof Literal) {
        HiveBucket bucket = (HiveBucket) ((EqualTo) filter).left();
        Object wanted = ((Literal) ((EqualTo) filter).right()).value();
        if (wanted instanceof Integer && hashesKeys(bucket.hash(), claim)) {
          test = test.and(facts -> facts.mayHoldBucket((Integer) wanted, bucket.count()));
        }
      }
    }
    return test;
  }

  private static boolean hashesKeys(Expression hash, LayoutClaim claim) {
    if (!(hash instanceof HiveHash) || !((HiveHash) hash).spec().equals(claim.spec())) {
      return false;
    }
    int[] positions =
        ((HiveHash) hash)
            .keys().stream()
                .mapToInt(
                    key -> key instanceof BoundReference ? ((BoundReference) key).ordinal() : -1)
                .toArray();
    return Arrays.equals(positions, claim.keyPositions());
  }

  private Predicate<FileFacts> lookupTest(LayoutClaim claim) {
    Optional<int[]> hashes = wantedHashes(claim);
    if (!hashes.isPresent()) {
      return facts -> true;
    }
    // Many files share their facts' modulus, so the remainders are worked out once for each.
    Map<Integer, Set<Integer>> remainders = new HashMap<>();
    return facts ->
        remainders
            .computeIfAbsent(
                facts.modulus(),
                modulus ->
                    Arrays.stream(hashes.get()).map(facts::remainderOf).boxed().collect(toSet()))
            .contains(facts.remainder());
  }

  private Optional<int[]> wantedHashes(LayoutClaim claim) {
    int[] hashes = {0};
    int[] positions = claim.keyPositions();
    for (int key = 0; key < positions.length; key++) {
      Optional<Set<Object>> values = PossibleValues.of(filters, positions[key]);
      if (!values.isPresent()
          || ColumnTypes.isNested(claim.spec().keyTypes().get(key))
          || (long) hashes.length * values.get().size() > MOST_KEYS) {
        return Optional.empty();
      }
      int[] ofKey =
          values.get().stream()
              .flatMap(FilePruner::withEquals)
              .mapToInt(claim.spec().hashOfKey(key)::ofNullable)
              .toArray();
      hashes =
          Arrays.stream(hashes)
              .flatMap(soFar -> Arrays.stream(ofKey).map(next -> HashFunction.combine(soFar, next)))
              .toArray();
    }
    return Optional.of(hashes);
  }

  /** Spark calls 0.0 and -0.0 equal, but they hash apart. */
  private static Stream<Object> withEquals(@Nullable Object value) {
    boolean zero =
        (value instanceof Double || value instanceof Float) && ((Number) value).doubleValue() == 0;
    return zero ? Stream.of(0.0, -0.0) : Stream.of(value);
  }
}
