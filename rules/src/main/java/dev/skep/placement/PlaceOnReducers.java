package dev.skep.placement;

import static java.util.Collections.singletonList;

import dev.skep.format.value.StoredTime;
import dev.skep.hash.HiveHash;
import dev.skep.hash.ReducerToken;
import dev.skep.settings.SkepSettings;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import java.util.List;
import java.util.OptionalInt;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RebalancePartitions;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * Sends each row of a DISTRIBUTE BY, CLUSTER BY or SORT BY to the reducer that Hive would.
 *
 * <pre>
 * Repartition(k, marker)    =>  Repartition(token(hive_hash(k)), n)
 * Sort(k, marker)           =>  Sort(k, Repartition(token(random sequence), n))
 * </pre>
 */
public final class PlaceOnReducers extends Rule<LogicalPlan> {
  private final SparkSession session;

  public PlaceOnReducers(SparkSession session) {
    this.session = session;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return place(plan, Position.TOP);
  }

  /** Whether a node's tasks are those that give the query's result or write its files. */
  private enum Position {
    TOP,
    INSIDE
  }

  private LogicalPlan place(LogicalPlan node, Position position) {
    boolean passes =
        node instanceof Project
            || node instanceof Sort
            || node instanceof Filter
            || node instanceof Command
            || node instanceof WithCTE;
    LogicalPlan placed =
        node.mapChildren(child -> place(child, passes ? position : Position.INSIDE));
    if (placed instanceof RepartitionByExpression
        && ClauseMarker.isAmong(((RepartitionByExpression) placed).partitionExpressions())) {
      return distribute(
          ClauseMarker.without(((RepartitionByExpression) placed).partitionExpressions()),
          placed.children().head(),
          position);
    }
    if (placed instanceof Sort && ClauseMarker.isAmong(((Sort) placed).order())) {
      List<SortOrder> order = ClauseMarker.without(((Sort) placed).order());
      LogicalPlan scattered = scatter(((Sort) placed).child());
      return order.isEmpty() ? scattered : new Sort(Scala.seq(order), false, scattered);
    }
    return placed;
  }

  private LogicalPlan distribute(List<Expression> keys, LogicalPlan child, Position position) {
    Expression hash =
        HiveHash.of(
            keys, SkepSettings.BUCKETING_VERSION.in(session), StoredTime.sessionZone(session));
    OptionalInt count = Reducers.given(session, child);
    if (count.isPresent()) {
      return ReducerToken.shuffle(child, hash, count.getAsInt());
    }
    // Spark picks the number, and may combine reducers. Inside a query nobody sees which row went
    // where, and Spark's own hash lets a later operator use the combined reducers as they are.
    List<Expression> placement =
        position == Position.TOP
            ? singletonList(
                new ReducerToken(hash, session.sessionState().conf().numShufflePartitions()))
            : keys;
    return new RepartitionByExpression(Scala.seq(placement), child, Scala.none(), Scala.none());
  }

  private LogicalPlan scatter(LogicalPlan child) {
    LogicalPlan top = Plans.underProjections(child);
    OptionalInt count =
        top instanceof RepartitionOperation || top instanceof RebalancePartitions
            ? OptionalInt.empty()
            : Reducers.given(session, child);
    if (!count.isPresent()) {
      return child;
    }
    LogicalPlan numbered = Plans.addColumn(child, new RandomSequence(), "hive_random");
    return new Project(
        Scala.seq(Scala.list(child.output())),
        ReducerToken.shuffle(numbered, numbered.output().last(), count.getAsInt()));
  }
}
