package dev.skep.statement.table;

import dev.skep.rule.SkepRule;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.PersistedView$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.command.CreateViewCommand;
import org.apache.spark.sql.types.Metadata;
import scala.Option;
import scala.Tuple2;

/**
 * Names a view's unnamed columns as Hive does. Spark refuses to store such a view.
 *
 * <pre>
 * CREATE VIEW v AS SELECT k, count(*) ...  =>  CREATE VIEW v (k, _c1) AS SELECT k, count(*) ...
 * </pre>
 */
public final class NameViewColumns extends SkepRule {
  public NameViewColumns(SparkSession session) {
    super(session);
  }

  @Override
  protected LogicalPlan rewrite(LogicalPlan plan) {
    if (!(plan instanceof CreateViewCommand)) {
      return plan;
    }
    CreateViewCommand view = (CreateViewCommand) plan;
    if (!view.viewType().equals(PersistedView$.MODULE$)
        || view.userSpecifiedColumns().nonEmpty()
        || !view.plan().resolved()
        || !view.plan().output().exists(ColumnNames::isMissing)) {
      return plan;
    }
    List<Tuple2<String, Option<String>>> columns = new ArrayList<>();
    List<NamedExpression> unmarked = new ArrayList<>();
    for (Attribute column : Scala.list(view.plan().output())) {
      unmarked.add(ColumnNames.isMissing(column) ? column.withMetadata(Metadata.empty()) : column);
      columns.add(
          Tuple2.apply(ColumnNames.of(column, column.name(), columns.size()), Scala.none()));
    }
    return view.copy(
        view.name(),
        Scala.seq(columns),
        view.comment(),
        view.properties(),
        view.originalText(),
        new Project(Scala.seq(unmarked), view.plan()),
        view.allowExisting(),
        view.replace(),
        view.viewType(),
        view.isAnalyzed(),
        view.referredTempFunctions());
  }
}
