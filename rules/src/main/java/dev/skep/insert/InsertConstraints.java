package dev.skep.insert;

import dev.skep.error.WriteErrors;
import dev.skep.format.value.ColumnTypes;
import dev.skep.metastore.HiveTable;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import dev.skep.syntax.HiveQlParser;
import dev.skep.syntax.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.RaiseError;
import org.apache.spark.sql.catalyst.expressions.SparkPartitionID;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.types.DataTypes;
import scala.Tuple2;

/** A table's NOT NULL, CHECK and DEFAULT constraints, applied to the rows of an insert. */
public final class InsertConstraints {
  /** Each constraint is a table property with this prefix, such as {@code NOT NULL `id`}. */
  public static final String PREFIX = "skep.constraint.";

  private final Map<String, Expression> defaults = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Expression> violations = new TreeMap<>();
  private final String table;

  public InsertConstraints(SparkSession session, HiveTable table) {
    this.table = table.qualifiedName();
    Function<Tokens, Expression> rest =
        tokens ->
            HiveQlParser.unchecked(
                () -> session.sessionState().sqlParser().parseExpression(tokens.textUntil()));
    for (String rule : rulesOf(table).values()) {
      Tokens tokens = new Tokens(rule);
      if (tokens.accept("DEFAULT")) {
        defaults.put(tokens.identifier(), rest.apply(tokens));
      } else if (tokens.accept("NOT NULL")) {
        violations.put(rule, new IsNull(rest.apply(tokens)));
      } else if (tokens.accept("CHECK")) {
        violations.put(rule, new Not(rest.apply(tokens)));
      }
    }
  }

  /** Each constraint's text, by its name. */
  public static Map<String, String> rulesOf(HiveTable table) {
    Map<String, String> rules = new LinkedHashMap<>();
    for (Map.Entry<String, String> property : table.properties().entrySet()) {
      if (property.getKey().startsWith(PREFIX)) {
        rules.put(property.getKey().substring(PREFIX.length()), property.getValue());
      }
    }
    return rules;
  }

  /** The column's default, not yet analysed. */
  public Optional<Expression> defaultOf(String column) {
    return Optional.ofNullable(defaults.get(column));
  }

  /**
   * The query with a further column for each that has a default and is not named; and the names.
   */
  Tuple2<LogicalPlan, List<String>> withDefaults(
      SparkSession session, LogicalPlan query, List<String> names) {
    LogicalPlan filled = query;
    List<String> all = new ArrayList<>(names);
    for (Map.Entry<String, Expression> column : defaults.entrySet()) {
      if (ColumnTypes.indexOf(names, column.getKey()) < 0) {
        LogicalPlan value =
            Plans.analyze(
                session, Plans.addColumn(new OneRowRelation(), column.getValue(), column.getKey()));
        filled =
            Plans.addColumn(filled, value.expressions().head().children().head(), column.getKey());
        all.add(column.getKey());
      }
    }
    return new Tuple2<>(filled, all);
  }

  /**
   * Fails the query at the first row that breaks a constraint. The rows have the table's columns.
   */
  LogicalPlan enforce(SparkSession session, LogicalPlan rows) {
    LogicalPlan checked = rows;
    for (Map.Entry<String, Expression> violation : violations.entrySet()) {
      Expression failure =
          new RaiseError(
              Catalyst.literal(
                  String.valueOf(
                      WriteErrors.constraintViolated(table, violation.getKey()).getMessage())),
              DataTypes.BooleanType);
      Filter filter =
          new Filter(
              new If(violation.getValue(), failure, Literal.TrueLiteral()),
              new LocalRelation(rows.output(), Scala.seqOf(), false));
      // Were it deterministic, Spark could move it below a join or a filter, onto rows that are not
      // written.
      Expression pinned = new GreaterThanOrEqual(new SparkPartitionID(), Catalyst.literal(0));
      checked =
          new Filter(
              new If(
                  pinned,
                  ((Filter) Plans.analyze(session, filter)).condition(),
                  Literal.TrueLiteral()),
              checked);
    }
    return checked;
  }
}
