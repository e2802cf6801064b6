package dev.skep.placement;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.skep.spark.Catalyst;
import dev.skep.spark.GeneratedCode;
import dev.skep.spark.IntExpression;
import dev.skep.spark.Scala;
import java.util.List;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.WithWindowDefinition;
import scala.collection.IndexedSeq;
import scala.collection.Seq;

/**
 * An extra key that the parser adds to DISTRIBUTE BY, CLUSTER BY and a lone SORT BY. It tells them
 * from {@code df.repartition} and {@code sortWithinPartitions}, which have the same plans, and it
 * survives the copies that would drop a tag.
 */
public final class ClauseMarker extends IntExpression {
  private static final long serialVersionUID = 1;

  public static LogicalPlan mark(LogicalPlan node) {
    if (node instanceof RepartitionByExpression) {
      RepartitionByExpression shuffle = (RepartitionByExpression) node;
      return Catalyst.copyWith(
          shuffle,
          shuffle.partitionExpressions(),
          Scala.seq(
              ListUtils.union(
                  Scala.list(shuffle.partitionExpressions()), singletonList(new ClauseMarker()))));
    }
    if (node instanceof Sort
        && !((Sort) node).global()
        && !(((Sort) node).child() instanceof RepartitionByExpression)) {
      Sort sort = (Sort) node;
      return Catalyst.copyWith(
          sort,
          sort.order(),
          Scala.seq(
              ListUtils.union(
                  Scala.list(sort.order()),
                  singletonList(Catalyst.ascending(new ClauseMarker())))));
    }
    return node instanceof LocalLimit
        ? Catalyst.withChild(node, sortedAcrossReducers(((LocalLimit) node).child()))
        : node;
  }

  /**
   * Under a LIMIT, Hive sorts what the reducers give once more, and so keeps the very first rows.
   */
  private static LogicalPlan sortedAcrossReducers(LogicalPlan query) {
    if (query instanceof Offset || query instanceof WithWindowDefinition) {
      return Catalyst.withChild(query, sortedAcrossReducers(query.children().head()));
    }
    return query instanceof Sort && !((Sort) query).global()
        ? new Sort(Scala.seq(without(((Sort) query).order())), true, ((Sort) query).child())
        : query;
  }

  static boolean isAmong(Seq<? extends Expression> keys) {
    return without(keys).size() < keys.size();
  }

  static <T extends Expression> List<T> without(Seq<T> keys) {
    return Scala.list(keys).stream()
        .filter(key -> !key.exists(ClauseMarker.class::isInstance))
        .collect(toList());
  }

  @Override
  public List<?> fields() {
    return emptyList();
  }

  @Override
  public Seq<Expression> children() {
    return Scala.seqOf();
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return this;
  }

  @Override
  public Object eval(InternalRow row) {
    return 0;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return GeneratedCode.neverNull("int " + result.value() + " = 0;", result);
  }

  @Override
  public String prettyName() {
    return "hive_placement";
  }
}
