package dev.skep.partition;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.skep.spark.Scala;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Spells conditions on partition columns in the metastore's filter language. The filter may pass
 * too many partitions but never too few, and a value that the language cannot quote is left out of
 * it.
 */
final class MetastoreFilter {
  private static final int LONGEST_LIST = 64;
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z][a-z0-9_]*");
  private static final List<String> KEYWORDS =
      Arrays.asList("and", "or", "not", "like", "between", "date", "in");

  private final StructType columns;

  MetastoreFilter(StructType columns) {
    this.columns = columns;
  }

  /** The conditions refer to the partition columns by position. */
  Optional<String> of(List<Expression> conditions) {
    String filter =
        conditions.stream()
            .map(this::spell)
            .filter(Optional::isPresent)
            .map(Optional::get)
            .collect(joining(" and "));
    return Optional.of(filter).filter(text -> !text.isEmpty());
  }

  private Optional<String> spell(Expression condition) {
    if (condition instanceof And) {
      return of(Scala.list(condition.children()));
    }
    if (condition instanceof GreaterThan || condition instanceof GreaterThanOrEqual) {
      return bound((BinaryComparison) condition, ">=", "<=");
    }
    if (condition instanceof LessThan || condition instanceof LessThanOrEqual) {
      return bound((BinaryComparison) condition, "<=", ">=");
    }
    for (int column = 0; column < columns.size(); column++) {
      Optional<Set<Object>> values = PossibleValues.of(singletonList(condition), column);
      if (values.isPresent()) {
        return anyOf(column, values.get());
      }
    }
    return Optional.empty();
  }

  private Optional<String> bound(BinaryComparison comparison, String operator, String mirrored) {
    Expression left = comparison.left();
    Expression right = comparison.right();
    if (left instanceof BoundReference && right instanceof Literal) {
      return compare(((BoundReference) left).ordinal(), operator, ((Literal) right).value());
    }
    if (right instanceof BoundReference && left instanceof Literal) {
      return compare(((BoundReference) right).ordinal(), mirrored, ((Literal) left).value());
    }
    return Optional.empty();
  }

  private Optional<String> anyOf(int column, Set<Object> values) {
    List<Optional<String>> terms =
        values.stream()
            .limit(LONGEST_LIST + 1L)
            .map(value -> compare(column, "=", value))
            .collect(toList());
    boolean spelt =
        !terms.isEmpty()
            && terms.size() <= LONGEST_LIST
            && terms.stream().allMatch(Optional::isPresent);
    return spelt
        ? Optional.of(terms.stream().map(Optional::get).collect(joining(" or ", "(", ")")))
        : Optional.empty();
  }

  private Optional<String> compare(int column, String operator, @Nullable Object value) {
    StructField field = columns.fields()[column];
    String name = field.name().toLowerCase(Locale.ROOT);
    if (value == null || !PLAIN_NAME.matcher(name).matches() || KEYWORDS.contains(name)) {
      return Optional.empty();
    }
    String text = value.toString();
    if (field.dataType() instanceof IntegralType) {
      return Optional.of(name + " " + operator + " " + text);
    }
    // Some metastores match against the escaped name, and others' databases have their own
    // collation.
    boolean quotable = field.dataType() instanceof StringType && text.matches("[A-Za-z0-9_.-]+");
    return quotable ? Optional.of(name + " " + operator + " \"" + text + "\"") : Optional.empty();
  }
}
