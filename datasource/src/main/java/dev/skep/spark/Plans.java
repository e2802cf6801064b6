package dev.skep.spark;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.collection.Seq;

/** Small operations on logical plans. */
public final class Plans {
  private Plans() {}

  public static LogicalPlan addColumn(LogicalPlan plan, Expression value, String name) {
    List<NamedExpression> columns = Scala.list(plan.output());
    columns.add(Catalyst.alias(value, name));
    return new Project(Scala.seq(columns), plan);
  }

  /** The first operator that does more than pick, rename or filter rows and columns. */
  public static LogicalPlan underProjections(LogicalPlan plan) {
    if (plan instanceof WithCTE) {
      return underProjections(((WithCTE) plan).plan());
    }
    boolean passes =
        plan instanceof Project
            || plan instanceof Filter
            || plan instanceof SubqueryAlias
            || plan instanceof ResolvedHint
            || plan instanceof View;
    return passes ? underProjections(plan.children().head()) : plan;
  }

  /** The ORDER BY or SORT BY whose order a query's rows come in. */
  public static Optional<Sort> topSort(LogicalPlan plan) {
    LogicalPlan top = underProjections(plan);
    if (top instanceof GlobalLimit || top instanceof LocalLimit) {
      return topSort(top.children().head());
    }
    return top instanceof Sort ? Optional.of((Sort) top) : Optional.empty();
  }

  /** Analyses a command and runs it. */
  public static void run(SparkSession session, LogicalPlan command) {
    session.sessionState().executePlan(command, CommandExecutionMode.ALL()).assertCommandExecuted();
  }

  public static LogicalPlan analyze(SparkSession session, LogicalPlan plan) {
    return session.sessionState().executePlan(plan, CommandExecutionMode.SKIP()).analyzed();
  }

  /**
   * Rewrites a parsed statement from the leaves up, also where Catalyst's own transforms do not go:
   * into WITH clauses, and into the queries that commands hold. It rewrites a view's text too.
   */
  public static LogicalPlan rewriteParsed(
      LogicalPlan statement, UnaryOperator<LogicalPlan> nodes, UnaryOperator<String> texts) {
    return (LogicalPlan) requireNonNull(rewrite(statement, nodes, texts));
  }

  private static @Nullable Object rewrite(
      @Nullable Object part, UnaryOperator<LogicalPlan> nodes, UnaryOperator<String> texts) {
    if (part instanceof TreeNode && !(part instanceof Literal)) {
      TreeNode<?> node = (TreeNode<?>) part;
      Object[] fields = Scala.fields(node).toArray();
      Object[] rewritten =
          Arrays.stream(fields).map(field -> rewrite(field, nodes, texts)).toArray();
      Object result = same(fields, rewritten) ? node : node.makeCopy(rewritten);
      return result instanceof LogicalPlan ? nodes.apply((LogicalPlan) result) : result;
    } else if (part instanceof Seq) {
      Object[] items = Scala.list((Seq<?>) part).toArray();
      Object[] rewritten = Arrays.stream(items).map(item -> rewrite(item, nodes, texts)).toArray();
      return same(items, rewritten) ? part : Scala.seqOf(rewritten);
    } else if (part instanceof scala.Some) {
      Object value = ((Option<?>) part).get();
      Object rewritten = rewrite(value, nodes, texts);
      return rewritten == value ? part : Scala.option(rewritten);
    } else if (part instanceof Tuple2) {
      Object[] pair = {((Tuple2<?, ?>) part)._1(), ((Tuple2<?, ?>) part)._2()};
      Object[] rewritten = {rewrite(pair[0], nodes, texts), rewrite(pair[1], nodes, texts)};
      return same(pair, rewritten) ? part : new Tuple2<>(rewritten[0], rewritten[1]);
    }
    return part instanceof String ? texts.apply((String) part) : part;
  }

  private static boolean same(Object[] before, Object[] after) {
    return IntStream.range(0, before.length).allMatch(i -> before[i] == after[i]);
  }
}
