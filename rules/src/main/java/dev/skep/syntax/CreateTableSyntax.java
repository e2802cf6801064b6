package dev.skep.syntax;

import static java.util.stream.Collectors.joining;

import dev.skep.bucket.BucketLayout;
import dev.skep.delta.Delta;
import dev.skep.error.TableErrors;
import dev.skep.rule.TableNames;
import dev.skep.settings.HiveSettings;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import dev.skep.statement.table.TableCreation;
import dev.skep.statement.table.TableEdits;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAlias;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.CreateTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.internal.SQLConf;

/** Cuts from a CREATE TABLE what Spark refuses or drops, and has the table created with it. */
final class CreateTableSyntax {
  private final SparkSession session;
  private final Tokens tokens;
  private final ClauseSyntax clauses;
  private final TextEdits edits;
  private final TableCreation creation;

  private boolean namesFormat;

  CreateTableSyntax(SparkSession session, Tokens tokens) {
    this.session = session;
    this.tokens = tokens;
    this.clauses = new ClauseSyntax(tokens);
    this.edits = new TextEdits(tokens);
    this.creation = new TableCreation(session);
  }

  LogicalPlan parse(Function<Tokens, LogicalPlan> spark) {
    tokens.skipAnyOf("CREATE OR REPLACE", "CREATE", "REPLACE");
    int modifiers = tokens.position();
    boolean temporary = tokens.accept("TEMPORARY");
    boolean external = tokens.accept("EXTERNAL");
    if (!tokens.accept("TABLE")) {
      return spark.apply(tokens);
    }
    int name = tokens.position();
    tokens.skipUntil("USING", "AS SELECT", "AS WITH", "AS FROM", "AS (");
    if (tokens.accept("USING")) {
      return tokens.accept("delta") ? deltaTable(name, spark) : spark.apply(tokens);
    }
    tokens.moveTo(name);
    boolean ifMissing = tokens.accept("IF NOT EXISTS");
    if (!tokens.atIdentifier() || tokens.at("IDENTIFIER (")) {
      return spark.apply(tokens);
    }
    List<String> table = tokens.name();
    if (!TableNames.inSessionCatalog(session, table).isPresent()) {
      return spark.apply(tokens);
    }
    boolean like = tokens.at("LIKE");
    if (temporary || external) {
      // Spark takes EXTERNAL only with a LOCATION, and then has no need of it.
      edits.replace(modifiers, name - 1, "");
    }
    if (temporary) {
      creation.temporary();
      table = ifMissing ? table : renamed(name, table, creation.temporaryName(table));
    }
    if (external) {
      creation.edit(TableEdits::makeExternal);
    }
    if (tokens.accept("(")) {
      columns();
    }
    tableClauses();
    String managedFormat = HiveSettings.MANAGED_FILE_FORMAT.in(session);
    if (!namesFormat && !like && !external && !managedFormat.equalsIgnoreCase("none")) {
      Consumer<StorageDescriptor> format = TableEdits.fileFormat(managedFormat);
      creation.edit(created -> format.accept(created.getSd()));
    }
    SQLConf conf = session.sessionState().conf();
    boolean hiveByDefault =
        (Boolean) conf.getConf(SQLConf.LEGACY_CREATE_HIVE_TABLE_BY_DEFAULT())
            && !(tokens.at("AS") && conf.convertCTAS());
    if (!like
        && !hiveByDefault
        && !tokens.hasAny(SqlBaseLexer.STORED, SqlBaseLexer.SERDE, SqlBaseLexer.DELIMITED)) {
      return spark.apply(tokens);
    }
    return creation.around(table, withConstantsUnnamed(spark.apply(edits.result())));
  }

  private List<String> renamed(int start, List<String> written, List<String> name) {
    if (!name.equals(written)) {
      edits.replace(start, name.stream().map(QuotingUtils::quoteIdentifier).collect(joining(".")));
    }
    return name;
  }

  /**
   * Spark names a constant's column after its value. Any other expression is marked as having no
   * name.
   */
  private static LogicalPlan withConstantsUnnamed(LogicalPlan plan) {
    if (plan instanceof CreateTableAsSelect) {
      LogicalPlan query = ((CreateTableAsSelect) plan).query();
      return Catalyst.copyWith(plan, query, withConstantsUnnamed(query));
    }
    if (plan instanceof Project || plan instanceof Aggregate) {
      return plan.transformExpressionsUp(
          Scala.rewrite(
              column ->
                  column instanceof UnresolvedAlias && column.children().head() instanceof Literal
                      ? Catalyst.withChild(column, new Coalesce(column.children()))
                      : column));
    }
    return plan.children().isEmpty()
        ? plan
        : plan.mapChildren(CreateTableSyntax::withConstantsUnnamed);
  }

  private void columns() {
    ConstraintSyntax constraints = new ConstraintSyntax(tokens, creation.constraints());
    do {
      int start = tokens.position();
      if (constraints.atTableConstraint()) {
        constraints.parse(null);
        edits.replace(start - 1, "");
      } else if (tokens.atIdentifier()) {
        column(tokens.identifier(), constraints);
      }
    } while (tokens.accept(","));
    tokens.skipAnyOf(")");
  }

  private void column(String name, ConstraintSyntax constraints) {
    int angles = 0;
    while (!tokens.atEnd() && !tokens.at(")") && (angles > 0 || !tokens.at(","))) {
      int start = tokens.position();
      if (angles == 0 && constraints.atColumnConstraint()) {
        constraints.parse(name);
        edits.replace(start, "");
      } else {
        angles += tokens.at("<") ? 1 : tokens.at(">") ? -1 : 0;
        tokens.skip();
      }
    }
  }

  private void tableClauses() {
    while (!tokens.atEnd() && !tokens.at("AS")) {
      int start = tokens.position();
      if (tokens.accept("CLUSTERED BY")) {
        BucketLayout layout = clauses.buckets();
        creation.edit(table -> TableEdits.setBuckets(table.getSd(), layout));
        edits.replace(start, "");
      } else if (tokens.accept("SKEWED BY")) {
        creation.edit(clauses.skew());
        edits.replace(start, "");
      } else if (tokens.at("ROW FORMAT")) {
        RowFormat format = RowFormat.cut(tokens, edits);
        namesFormat |= format.namesFormat();
        creation.edit(table -> format.applyTo(table.getSd()));
      } else if (tokens.accept("TBLPROPERTIES")) {
        properties(start);
      } else if (tokens.at("STORED BY")) {
        throw TableErrors.storageHandler();
      } else if (tokens.accept("STORED AS")) {
        namesFormat = true;
      } else {
        tokens.skip();
      }
    }
  }

  private void properties(int start) {
    try {
      TableProperties properties = TableProperties.parse(tokens);
      if (!properties.suitsSpark()) {
        edits.replace(start, properties.clauseForSpark());
        creation.edit(table -> TableEdits.setProperties(table, properties.reserved()));
      }
    } catch (Tokens.ParseError notHiveQl) {
      // Spark also takes keys and values without quotes.
      tokens.moveTo(start + 1);
    }
  }

  private LogicalPlan deltaTable(int name, Function<Tokens, LogicalPlan> spark) {
    tokens.skipUntil("CLUSTERED BY", "AS");
    int start = tokens.position();
    if (!tokens.accept("CLUSTERED BY")) {
      return spark.apply(tokens);
    }
    BucketLayout layout = clauses.buckets();
    edits.replace(start, "");
    tokens.moveTo(name);
    tokens.skipAnyOf("IF NOT EXISTS");
    return Delta.createBucketed(session, tokens.name(), spark.apply(edits.result()), layout);
  }
}
