package dev.skep.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.NullsLast$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.planning.PhysicalOperation$;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.collection.Seq;

/**
 * Catalyst's constructors and walks that need Scala's default arguments or its pattern matching.
 */
public final class Catalyst {
  private Catalyst() {}

  public static SortOrder ascending(Expression key) {
    return new SortOrder(key, Ascending$.MODULE$, NullsFirst$.MODULE$, Scala.seqOf());
  }

  public static SortOrder descending(Expression key) {
    return new SortOrder(key, Descending$.MODULE$, NullsLast$.MODULE$, Scala.seqOf());
  }

  public static Literal literal(Object value) {
    return Literal$.MODULE$.apply(value);
  }

  public static Alias alias(Expression value, String name) {
    return new Alias(
        value, name, NamedExpression.newExprId(), Scala.seqOf(), Scala.none(), Scala.seqOf());
  }

  public static AttributeReference attribute(String name, DataType type) {
    return DataTypeUtils.toAttribute(DataTypes.createStructField(name, type, true));
  }

  public static Expression bind(Expression expression, List<? extends Attribute> input) {
    Map<ExprId, Integer> positions = new HashMap<>();
    for (int i = 0; i < input.size(); i++) {
      positions.put(input.get(i).exprId(), i);
    }
    return expression.transformUp(
        Scala.rewrite(
            node ->
                node instanceof Attribute
                    ? new BoundReference(
                        requireNonNull(positions.get(((Attribute) node).exprId())),
                        node.dataType(),
                        true)
                    : node));
  }

  public static List<SortOrder> bindOrder(Seq<SortOrder> order, Seq<Attribute> input) {
    return bindAll(Scala.list(order), Scala.list(input)).stream()
        .map(SortOrder.class::cast)
        .collect(toList());
  }

  public static List<Expression> bindAll(
      List<? extends Expression> expressions, List<? extends Attribute> input) {
    return expressions.stream().map(expression -> bind(expression, input)).collect(toList());
  }

  /** The parts of {@code a AND b AND c}. */
  public static List<Expression> conjuncts(Expression condition) {
    return Scala.list(PhysicalOperation$.MODULE$.splitConjunctivePredicates(condition));
  }

  /** A tree's nodes, parents first. */
  public static <T extends TreeNode<T>> List<T> nodes(T tree) {
    return Scala.list(tree.map(node -> node));
  }

  /** A copy of a node with one of its constructor's arguments, found by identity, replaced. */
  public static <T extends TreeNode<T>> T copyWith(
      TreeNode<T> node, Object old, Object replacement) {
    return node.makeCopy(Scala.fieldsWith(node, old, replacement));
  }

  public static <T extends TreeNode<T>> T withChild(T node, T child) {
    return node.withNewChildren(Scala.seqOf(child));
  }
}
