package dev.skep.syntax;

import static java.util.stream.Collectors.toList;

import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.UnresolvedInlineTable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;

/**
 * Hive lets a column of INSERT ... VALUES mix quoted and bare values, and takes them all as
 * strings.
 */
final class MixedValues {
  private MixedValues() {}

  static LogicalPlan asStrings(InsertIntoStatement insert) {
    return insert.transformUp(
        Scala.rewrite(
            node ->
                node instanceof UnresolvedInlineTable
                    ? asStrings((UnresolvedInlineTable) node)
                    : node));
  }

  private static LogicalPlan asStrings(UnresolvedInlineTable table) {
    List<List<Expression>> rows =
        Scala.list(table.rows()).stream().map(Scala::<Expression>list).collect(toList());
    boolean changed = false;
    for (int column = 0; column < table.names().size(); column++) {
      int at = column;
      List<List<Expression>> bare =
          rows.stream()
              .filter(row -> holds(row, at, NumericType.class) || holds(row, at, BooleanType.class))
              .collect(toList());
      if (!bare.isEmpty() && rows.stream().anyMatch(row -> holds(row, at, StringType.class))) {
        bare.forEach(
            row -> row.set(at, Catalyst.literal(((Literal) row.get(at)).value().toString())));
        changed = true;
      }
    }
    return changed
        ? new UnresolvedInlineTable(
            table.names(), Scala.seq(rows.stream().map(Scala::<Expression>seq).collect(toList())))
        : table;
  }

  private static boolean holds(List<Expression> row, int column, Class<? extends DataType> type) {
    return column < row.size()
        && row.get(column) instanceof Literal
        && type.isInstance(row.get(column).dataType());
  }
}
