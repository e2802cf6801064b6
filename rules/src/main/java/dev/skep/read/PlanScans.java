package dev.skep.read;

import static java.util.stream.Collectors.toList;

import dev.skep.scan.TableScan;
import dev.skep.spark.Scala;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.planning.PhysicalOperation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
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

  private static SparkPlan plan(
      TableScan whole,
      List<Attribute> columns,
      List<NamedExpression> projection,
      List<Expression> filters) {
    ScanConditions conditions = new ScanConditions(whole, columns, filters);
    StrictMode.check(whole.session(), whole.source(), filters);
    AttributeSet used =
        AttributeSet.apply(
            Scala.<Expression>seq(
                Stream.concat(
                        projection.stream().map(Expression.class::cast),
                        conditions.remaining().stream())
                    .collect(toList())));
    List<Attribute> output = columns.stream().filter(used::contains).collect(toList());
    SparkPlan scan = conditions.scanOf(output);
    SparkPlan filtered =
        conditions.remaining().stream()
            .reduce(And::new)
            .<SparkPlan>map(condition -> new FilterExec(condition, scan))
            .orElse(scan);
    return projection.equals(output) ? filtered : new ProjectExec(Scala.seq(projection), filtered);
  }
}
