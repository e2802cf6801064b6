package dev.skep.read;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketLayout;
import dev.skep.error.PartitionErrors;
import dev.skep.format.value.ColumnTypes;
import dev.skep.scan.MetastoreSource;
import dev.skep.scan.TableScan;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningSubquery;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.planning.PhysicalOperation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import scala.Option;
import scala.collection.Seq;

/**
 * Plans the projections and filters over one of Skep's tables, reading only the columns they use.
 */
public final class PlanScans extends SparkStrategy {
  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    Option<scala.Tuple3<Seq<NamedExpression>, Seq<Expression>, LogicalPlan>> parts =
        PhysicalOperation.unapply(plan);
    if (parts.isEmpty() || !(parts.get()._3() instanceof DataSourceV2ScanRelation)) {
      return Scala.seqOf();
    }
    DataSourceV2ScanRelation relation = (DataSourceV2ScanRelation) parts.get()._3();
    if (!(relation.scan() instanceof TableScan)) {
      return Scala.seqOf();
    }
    return Scala.seqOf(
        plan(
            (TableScan) relation.scan(),
            Scala.list(relation.output()),
            Scala.list(parts.get()._1()),
            Scala.list(parts.get()._2())));
  }

  /** The columns are all the table's, in its order. */
  public static SparkPlan plan(
      TableScan whole,
      List<Attribute> columns,
      List<NamedExpression> projection,
      List<Expression> conditions) {
    List<Expression> known = ScanFilters.known(conditions, columns);
    List<Expression> atRunTime = new ArrayList<>();
    List<Expression> remaining = new ArrayList<>();
    for (Expression condition : conditions) {
      boolean later = ScanFilters.isKnownAtRunTime(condition);
      Expression bound =
          later || ScanFilters.isKnown(condition) ? Catalyst.bind(condition, columns) : condition;
      boolean applied = whole.isOnPartitions(bound) || condition instanceof DynamicPruningSubquery;
      if (later && (applied || isLookup(condition, whole))) {
        atRunTime.add(bound);
      }
      if (!applied) {
        remaining.add(condition);
      }
    }
    checkStrictMode(whole, known);

    AttributeSet used =
        AttributeSet.apply(
            Scala.<Expression>seq(
                Stream.concat(projection.stream().map(Expression.class::cast), remaining.stream())
                    .collect(toList())));
    List<Attribute> output = columns.stream().filter(used::contains).collect(toList());
    TableScan scan = whole.with(DataTypeUtils.fromAttributes(Scala.seq(output)), known);
    SparkPlan plan =
        new HiveScanExec(
            Scala.seq(output), scan, Scala.seq(atRunTime), BucketUse.none(Reasons.NOT_NEEDED));
    if (!remaining.isEmpty()) {
      plan = new FilterExec(remaining.stream().reduce(And::new).get(), plan);
    }
    return projection.equals(output) ? plan : new ProjectExec(Scala.seq(projection), plan);
  }

  private static boolean isLookup(Expression condition, TableScan scan) {
    List<String> keys = scan.source().declaredLayout().map(BucketLayout::keys).orElse(emptyList());
    return (condition instanceof EqualTo || condition instanceof EqualNullSafe)
        && Scala.list(condition.children()).stream()
            .anyMatch(
                side ->
                    side instanceof Attribute
                        && ColumnTypes.indexOf(keys, ((Attribute) side).name()) >= 0);
  }

  private static void checkStrictMode(TableScan scan, List<Expression> filters) {
    if (scan.source() instanceof MetastoreSource
        && !scan.source().partitionColumns().isEmpty()
        && scan.partitionFilters(filters).isEmpty()) {
      SparkSession session = scan.session();
      if (HiveSettings.MAPRED_MODE
          .given(session)
          .map("strict"::equalsIgnoreCase)
          .orElseGet(() -> HiveSettings.REQUIRE_PARTITION_FILTER.in(session))) {
        throw PartitionErrors.noPartitionFilter(scan.source().name());
      }
    }
  }
}
