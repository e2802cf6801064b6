package dev.skep.partition;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toCollection;

import dev.skep.spark.Scala;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;

/** Finds the few values that conditions leave to a column, if they leave only a few. */
public final class PossibleValues {
  private PossibleValues() {}

  /**
   * A set, which may hold null, outside which no value passes all the conditions. They refer to
   * columns by position.
   */
  public static Optional<Set<Object>> of(List<Expression> conditions, int column) {
    return conditions.stream()
        .map(condition -> of(condition, column))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .min(Comparator.comparingInt(Set::size));
  }

  private static Optional<Set<Object>> of(Expression condition, int column) {
    List<Expression> parts = Scala.list(condition.children());
    if (condition instanceof And) {
      return of(parts, column);
    }
    if (condition instanceof Or) {
      Optional<Set<Object>> right = of(parts.get(1), column);
      return of(parts.get(0), column)
          .filter(left -> right.isPresent())
          .map(left -> union(left, right.get()));
    }
    if (condition instanceof EqualTo || condition instanceof EqualNullSafe) {
      return isColumn(parts.get(1), column) ? literals(parts.subList(0, 1)) : listed(parts, column);
    }
    if (condition instanceof In) {
      return listed(parts, column);
    }
    if (condition instanceof InSet && isColumn(parts.get(0), column)) {
      return Optional.of(new HashSet<>(Scala.list(((InSet) condition).hset())));
    }
    if (condition instanceof IsNull && isColumn(parts.get(0), column)) {
      return Optional.of(new HashSet<>(singletonList(null)));
    }
    return Optional.empty();
  }

  private static Optional<Set<Object>> listed(List<Expression> columnAndValues, int column) {
    return isColumn(columnAndValues.get(0), column)
        ? literals(columnAndValues.subList(1, columnAndValues.size()))
        : Optional.empty();
  }

  private static Optional<Set<Object>> literals(List<Expression> values) {
    return values.stream().allMatch(Literal.class::isInstance)
        ? Optional.of(
            values.stream()
                .map(value -> ((Literal) value).value())
                .collect(toCollection(HashSet::new)))
        : Optional.empty();
  }

  private static Set<Object> union(Set<Object> left, Set<Object> right) {
    left.addAll(right);
    return left;
  }

  private static boolean isColumn(Expression expression, int column) {
    return expression instanceof BoundReference
        && ((BoundReference) expression).ordinal() == column;
  }
}
