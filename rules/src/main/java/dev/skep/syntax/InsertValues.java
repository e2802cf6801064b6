package dev.skep.syntax;

import static java.util.stream.Collectors.toList;

import dev.skep.insert.DynamicClauseMark;
import dev.skep.insert.InsertConstraints;
import dev.skep.metastore.Metastore;
import dev.skep.rule.TableNames;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedInlineTable;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import scala.collection.Seq;

/** What Hive allows in INSERT ... VALUES, and Spark refuses or takes for NULL. */
final class InsertValues {
  private final List<List<Expression>> rows;
  private boolean changed;

  private InsertValues(UnresolvedInlineTable table) {
    this.rows = Scala.list(table.rows()).stream().map(Scala::<Expression>list).collect(toList());
  }

  static LogicalPlan withHiveMeaning(SparkSession session, InsertIntoStatement insert) {
    LogicalPlan query =
        DynamicClauseMark.on(insert.query()).isPresent()
            ? insert.query().children().head()
            : insert.query();
    if (!(query instanceof UnresolvedInlineTable)
        || !(insert.table() instanceof UnresolvedRelation)) {
      return insert;
    }
    UnresolvedInlineTable table = (UnresolvedInlineTable) query;
    InsertValues values = new InsertValues(table);
    if (table.expressions().exists(InsertValues::isDefault)) {
      TableNames.hiveTable(
              session, Scala.list(((UnresolvedRelation) insert.table()).multipartIdentifier()))
          .ifPresent(
              target ->
                  values.fillDefaults(
                      new InsertConstraints(session, new Metastore(session).table(target)),
                      insert.userSpecifiedCols().isEmpty()
                          ? Arrays.asList(target.dataSchema().fieldNames())
                          : Scala.list(insert.userSpecifiedCols())));
    }
    IntStream.range(0, table.names().size()).forEach(values::quoteIfMixed);
    return values.changed
        ? insert.transformUp(
            Scala.rewrite(node -> node == table ? values.named(table.names()) : node))
        : insert;
  }

  private static boolean isDefault(Expression value) {
    return value instanceof UnresolvedAttribute
        && ((UnresolvedAttribute) value).name().equalsIgnoreCase("DEFAULT");
  }

  private void fillDefaults(InsertConstraints constraints, List<String> columns) {
    for (List<Expression> row : rows) {
      for (int column = 0; column < Math.min(row.size(), columns.size()); column++) {
        if (isDefault(row.get(column))) {
          row.set(
              column,
              constraints
                  .defaultOf(columns.get(column))
                  .orElseGet(() -> new Literal(null, DataTypes.NullType)));
          changed = true;
        }
      }
    }
  }

  /** Hive takes a column that mixes quoted and bare values for strings. */
  private void quoteIfMixed(int column) {
    if (rows.stream().noneMatch(row -> holds(row, column, StringType.class))) {
      return;
    }
    for (List<Expression> row : rows) {
      if (holds(row, column, NumericType.class) || holds(row, column, BooleanType.class)) {
        row.set(column, Catalyst.literal(((Literal) row.get(column)).value().toString()));
        changed = true;
      }
    }
  }

  private static boolean holds(List<Expression> row, int column, Class<? extends DataType> type) {
    return column < row.size()
        && row.get(column) instanceof Literal
        && type.isInstance(row.get(column).dataType());
  }

  private LogicalPlan named(Seq<String> names) {
    return new UnresolvedInlineTable(
        names, Scala.seq(rows.stream().map(Scala::<Expression>seq).collect(toList())));
  }
}
