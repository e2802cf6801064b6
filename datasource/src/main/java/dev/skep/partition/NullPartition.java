package dev.skep.partition;

import static java.util.stream.Collectors.toList;

import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;

/**
 * How a query's filters see the NULL partition of a string column. As in Hive, its value is its
 * name, which comparisons see, and yet IS NOT NULL and joins leave it out. IS NULL finds it.
 */
public final class NullPartition {
  private static final TreeNodeTag<Boolean> WRITTEN = new TreeNodeTag<>("skep.writtenNullTest");

  private NullPartition() {}

  /** Call it before the optimizer, which adds an IS NOT NULL of its own beside every comparison. */
  public static void markWrittenTests(Expression condition) {
    for (Expression node : Catalyst.nodes(condition)) {
      if (node instanceof IsNotNull
          || (node instanceof Not && ((Not) node).child() instanceof IsNull)) {
        node.setTagValue(WRITTEN, true);
      }
    }
  }

  /**
   * The filters, on partition columns by position, for values that {@link
   * PartitionValues#asQueried} gives.
   */
  public static List<Expression> filtersByName(List<Expression> filters, PartitionValues values) {
    return filters.stream()
        .map(
            filter ->
                onlyGuardsAnother(filter, filters)
                    ? filter
                    : filter.transformUp(Scala.rewrite(node -> byName(node, values))))
        .collect(toList());
  }

  private static boolean onlyGuardsAnother(Expression filter, List<Expression> filters) {
    return filter instanceof IsNotNull
        && filter.getTagValue(WRITTEN).isEmpty()
        && filters.stream()
            .anyMatch(
                other ->
                    !(other instanceof IsNotNull)
                        && other.exists(filter.children().head()::equals));
  }

  private static Expression byName(Expression node, PartitionValues values) {
    if (!(node instanceof IsNull || node instanceof IsNotNull)
        || !(node.children().head() instanceof BoundReference)) {
      return node;
    }
    BoundReference column = (BoundReference) node.children().head();
    if (!values.showsNullName(column.ordinal())) {
      return node;
    }
    Expression isNull =
        new In(
            column,
            Scala.seq(values.nullNames().stream().map(Catalyst::literal).collect(toList())));
    return node instanceof IsNull ? isNull : new Not(isNull);
  }
}
