package dev.skep.partition;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.skep.error.PartitionErrors;
import dev.skep.format.value.ColumnTypes;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * The conditions in a statement's {@code PARTITION (...)}. Values compare in their column's type.
 */
public final class PartitionSpec {
  /** No clause at all: every partition. */
  public static final PartitionSpec ALL = new PartitionSpec(emptyList());

  /**
   * One {@code column < value}. A column that stands alone has no operator and passes any value.
   */
  public static final class Term {
    final String column;
    final String operator;
    final @Nullable String value;

    /** A null value is the NULL partition. */
    public Term(String column, String operator, @Nullable String value) {
      this.column = column;
      this.operator = operator;
      this.value = value;
    }

    @Override
    public String toString() {
      return operator.isEmpty()
          ? column
          : column + operator + (value == null ? "NULL" : "'" + value + "'");
    }
  }

  private final List<Term> terms;

  public PartitionSpec(List<Term> terms) {
    this.terms = terms;
  }

  public static int positionOf(String column, String table, StructType columns) {
    if (columns.isEmpty()) {
      throw PartitionErrors.notPartitioned(table);
    }
    int position = ColumnTypes.indexOf(columns, column);
    if (position < 0) {
      throw PartitionErrors.notAPartitionColumn(column, table, columns);
    }
    return position;
  }

  public boolean isAll() {
    return terms.isEmpty();
  }

  /** Whether it can match one partition at most. */
  public boolean isComplete(StructType columns) {
    return !isAll()
        && terms.stream().filter(term -> term.operator.equals("=")).count() == columns.size();
  }

  public PartitionSelector selector(String table, PartitionValues values) {
    return new PartitionSelector(
        values,
        terms.stream()
            .map(term -> condition(term, positionOf(term.column, table, values.columns()), values))
            .collect(toList()));
  }

  private static Expression condition(Term term, int position, PartitionValues values) {
    if (term.operator.isEmpty()) {
      return Literal.TrueLiteral();
    }
    DataType type = ColumnTypes.plain(values.columns().fields()[position].dataType());
    Expression column = new BoundReference(position, type, true);
    Literal value =
        new Literal(
            term.value == null
                ? null
                : values.parse(position, values.normalize(position, term.value)),
            type);
    switch (term.operator) {
      case "=":
        return new EqualNullSafe(column, value);
      case "!=":
        return value.value() == null ? new IsNotNull(column) : new Not(new EqualTo(column, value));
      case "<":
        return new LessThan(column, value);
      case "<=":
        return new LessThanOrEqual(column, value);
      case ">":
        return new GreaterThan(column, value);
      default:
        return new GreaterThanOrEqual(column, value);
    }
  }

  /** The values of the leading columns. It must name no other. */
  public List<String> leadingValues(String table, PartitionValues values) {
    SortedMap<Integer, String> byPosition = new TreeMap<>();
    for (Term term : terms) {
      int position = positionOf(term.column, table, values.columns());
      if (term.operator.isEmpty()) {
        continue;
      }
      if ("".equals(term.value)) {
        throw PartitionErrors.emptyValue(term.column);
      }
      if (byPosition.put(
              position,
              term.value == null ? values.nullName() : values.normalize(position, term.value))
          != null) {
        throw PartitionErrors.repeatedColumn(term.column);
      }
    }
    for (int position = 0; position < byPosition.size(); position++) {
      if (!byPosition.containsKey(position)) {
        throw PartitionErrors.valueNeeded(values.columns().fieldNames()[position], table);
      }
    }
    return new ArrayList<>(byPosition.values());
  }

  /** The values of one partition. It must name every column. */
  public List<String> allValues(String table, PartitionValues values) {
    List<String> leading = leadingValues(table, values);
    if (leading.size() < values.columns().size()) {
      throw PartitionErrors.valueNeeded(values.columns().fieldNames()[leading.size()], table);
    }
    return leading;
  }

  public void checkNamesLeadingColumns(String table, PartitionValues values) {
    leadingValues(table, values);
  }

  public void checkNamesOne(String table, PartitionValues values) {
    allValues(table, values);
  }

  /** In the form of an insert's PARTITION clause. */
  public scala.collection.immutable.Map<String, Option<String>> asClause() {
    Map<String, Option<String>> clause = new LinkedHashMap<>();
    terms.forEach(
        term ->
            clause.put(
                term.column,
                term.operator.isEmpty() ? Scala.none() : new scala.Some<>(term.value)));
    return Scala.map(clause);
  }

  @Override
  public String toString() {
    return terms.stream().map(Term::toString).collect(joining(", "));
  }
}
