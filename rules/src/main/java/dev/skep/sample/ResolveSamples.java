package dev.skep.sample;

import static java.util.Collections.emptyList;

import dev.skep.error.QueryErrors;
import dev.skep.format.value.StoredTime;
import dev.skep.hash.HiveBucket;
import dev.skep.hash.HiveHash;
import dev.skep.hash.LayoutExpressions;
import dev.skep.read.HiveRelations;
import dev.skep.scan.SizeSample;
import dev.skep.scan.TableSource;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.MultiInstanceRelation;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sample;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * Turns a bucket sample into a filter, which the scan then uses to skip proven files.
 *
 * <pre>t TABLESAMPLE (BUCKET 3 OUT OF 8 ON k)  =>  Filter(hive_bucket(hive_hash(k), 8) = 2, t)
 * </pre>
 */
public final class ResolveSamples extends Rule<LogicalPlan> {
  private static final int MOST_KEYS = 2;

  private final SparkSession session;

  public ResolveSamples(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.resolveOperatorsUp(
        Scala.rewrite(node -> isReady(node) ? resolve((UnresolvedSample) node) : node));
  }

  private static boolean isReady(LogicalPlan node) {
    return node instanceof UnresolvedSample
        && node.childrenResolved()
        && node.expressions().forall(Expression::resolved);
  }

  /** A Dataset of a table with char columns has Spark's padding on top. */
  private static boolean isCharPadding(LogicalPlan plan) {
    return plan instanceof Project
        && plan.analyzed()
        && plan.children().head() instanceof MultiInstanceRelation
        && plan.schema().catalogString().equals(plan.children().head().schema().catalogString())
        && plan.expressions()
            .forall(
                column ->
                    column instanceof Attribute || column.toString().contains("readSidePadding"));
  }

  private LogicalPlan resolve(UnresolvedSample sample) {
    LogicalPlan relation = sample.child();
    while (relation instanceof SubqueryAlias || isCharPadding(relation)) {
      relation = relation.children().head();
    }
    Sampling sampling = sample.sampling();
    if (sampling.isBySize()) {
      TableSource source =
          SampledTable.hiveSource(session, relation)
              .orElseThrow(QueryErrors::sizeSampleNeedsHiveTable);
      LogicalPlan whole = relation;
      return sample
          .child()
          .resolveOperatorsUp(
              Scala.rewrite(
                  node ->
                      node == whole
                          ? HiveRelations.swap(
                              session, whole, new SizeSample(session, source, sampling.bytes))
                          : node));
    }
    SampledTable table = SampledTable.of(session, relation);
    List<Expression> keys = sample.keys();
    if (keys.size() > MOST_KEYS) {
      throw QueryErrors.tooManySampleKeys(keys.size());
    }
    List<Expression> bucketKeys =
        table
            .layout()
            .map(layout -> new LayoutExpressions(layout, Scala.list(sample.output())))
            .filter(LayoutExpressions::hasKeys)
            .map(LayoutExpressions::keys)
            .orElse(emptyList());
    if (keys.isEmpty() && bucketKeys.isEmpty()) {
      if (table.hiveName().isPresent()) {
        throw QueryErrors.sampleNeedsKeys(table.hiveName().get());
      }
      return new Sample(
          0, (double) sampling.bucket / sampling.count, false, sampling.seed, sample.child());
    }
    // Hive takes the bucket columns in the table's order, however ON lists them.
    boolean onBucketKeys =
        keys.isEmpty()
            || (keys.size() == bucketKeys.size()
                && bucketKeys.stream()
                    .allMatch(key -> sample.keys().stream().anyMatch(key::semanticEquals)));
    HiveHash hash =
        HiveHash.of(
            onBucketKeys ? bucketKeys : keys, table.version(), StoredTime.sessionZone(session));
    return new Filter(
        new EqualTo(new HiveBucket(hash, sampling.count), Catalyst.literal(sampling.bucket - 1)),
        sample.child());
  }
}
