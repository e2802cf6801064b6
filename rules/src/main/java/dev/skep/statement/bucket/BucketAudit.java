package dev.skep.statement.bucket;

import static java.util.stream.Collectors.toList;

import dev.skep.files.DataFile;
import dev.skep.format.value.StoredTime;
import dev.skep.proof.FileFacts;
import dev.skep.proof.LayoutClaim;
import dev.skep.proof.Surveys;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** What one partition's files really hold, beside what is claimed for them. */
public final class BucketAudit {
  public static final StructType COLUMNS =
      new StructType()
          .add("partition", DataTypes.StringType)
          .add("declared", DataTypes.StringType)
          .add("actual", DataTypes.StringType)
          .add("files", DataTypes.IntegerType)
          .add("rows", DataTypes.LongType)
          .add("misplaced_rows", DataTypes.LongType)
          .add("skew", DataTypes.DoubleType);

  private final String partition;
  private final LayoutClaim claim;
  private final Map<DataFile, FileFacts> facts;
  private final Function<DataFile, OptionalInt> namedBucket;

  /** The function gives the bucket that each file is taken for by those who read the table. */
  public BucketAudit(
      String partition,
      LayoutClaim claim,
      Map<DataFile, FileFacts> facts,
      Function<DataFile, OptionalInt> namedBucket) {
    this.partition = partition;
    this.claim = claim;
    this.facts = facts;
    this.namedBucket = namedBucket;
  }

  public static Row unbucketed(String partition, int files) {
    return RowFactory.create(partition, "not bucketed", "not bucketed", files, null, null, null);
  }

  /** The report. Partitions that are wrong are read once more, to try the other hash on them. */
  public static List<Row> report(SparkSession session, List<BucketAudit> audits) {
    Map<DataFile, LayoutClaim> retried = new HashMap<>();
    for (BucketAudit audit : audits) {
      if (!audit.isPlaced(audit.facts, audit.count())) {
        audit
            .claim
            .underOtherHash(StoredTime.sessionZone(session))
            .ifPresent(other -> audit.facts.keySet().forEach(file -> retried.put(file, other)));
      }
    }
    Map<DataFile, FileFacts> otherHash = Surveys.survey(session, retried);
    return audits.stream().map(audit -> audit.row(otherHash)).collect(toList());
  }

  public LayoutClaim claim() {
    return claim;
  }

  public Map<DataFile, FileFacts> facts() {
    return facts;
  }

  public boolean isAsDeclared() {
    return isPlaced(facts, count()) && facts.values().stream().allMatch(FileFacts::isSorted);
  }

  /** Whether REPAIR BUCKETS would rewrite it. */
  public boolean needsRepair() {
    return !isAsDeclared()
        || facts.keySet().stream().map(namedBucket).distinct().count() < facts.size();
  }

  private int count() {
    return claim.layout().count();
  }

  private boolean isPlaced(Map<DataFile, FileFacts> known, int buckets) {
    return facts.keySet().stream()
        .allMatch(file -> known.containsKey(file) && isPlaced(file, known.get(file), buckets));
  }

  private boolean isPlaced(DataFile file, FileFacts of, int buckets) {
    return of.isEmpty()
        || (of.bucket(buckets).isPresent() && of.bucket(buckets).equals(namedBucket.apply(file)));
  }

  private Row row(Map<DataFile, FileFacts> otherHash) {
    long rows = facts.values().stream().mapToLong(FileFacts::rows).sum();
    long misplaced =
        facts.entrySet().stream()
            .filter(file -> !isPlaced(file.getKey(), file.getValue(), count()))
            .mapToLong(file -> file.getValue().misplacedRows())
            .sum();
    Map<Object, Long> byBucket = new HashMap<>();
    facts.forEach(
        (file, of) ->
            byBucket.merge(
                namedBucket.apply(file).isPresent() ? namedBucket.apply(file) : file,
                of.rows(),
                Long::sum));
    double skew =
        rows == 0
            ? 1
            : Math.round(100.0 * Collections.max(byBucket.values()) * count() / rows) / 100.0;
    return RowFactory.create(
        partition,
        claim.layout().toString(),
        actual(otherHash),
        facts.size(),
        rows,
        misplaced,
        skew);
  }

  private String actual(Map<DataFile, FileFacts> otherHash) {
    if (isPlaced(facts, count())) {
      return isAsDeclared() ? "as declared" : "bucketed as declared, but not sorted";
    }
    int version = claim.layout().version().number();
    String swapped =
        String.format("version %d hash under a version %d label", 3 - version, version);
    if (isPlaced(otherHash, count())) {
      return swapped;
    }
    int named =
        1
            + facts.keySet().stream()
                .mapToInt(file -> namedBucket.apply(file).orElse(0))
                .max()
                .orElse(0);
    String recounted = String.format("%d buckets under a label of %d", named, count());
    if (named > 1 && (isPlaced(facts, named) || isPlaced(otherHash, named))) {
      return isPlaced(facts, named) ? recounted : recounted + ", and " + swapped;
    }
    long wrong =
        facts.entrySet().stream()
            .filter(file -> !isPlaced(file.getKey(), file.getValue(), count()))
            .count();
    return String.format(
        "%d of %d files are not the bucket that they are taken for", wrong, facts.size());
  }
}
