package dev.skep.syntax;

import dev.skep.insert.WriteToNames;
import dev.skep.settings.SkepSettings;
import dev.skep.spark.DelegatingParser;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.FailableSupplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.internal.VariableSubstitution;
import scala.collection.Seq;

/**
 * Recognises HiveQL by its tokens. Whole statements that Spark lacks are parsed here; clauses that
 * it lacks are cut out, the next parser gets the rest, and they are put back into its plan.
 */
public final class HiveQlParser extends DelegatingParser {
  private final SparkSession session;

  public HiveQlParser(SparkSession session, ParserInterface next) {
    super(next);
    this.session = session;
  }

  @Override
  public LogicalPlan parsePlan(String sql) throws ParseException {
    if (!SkepSettings.ENABLED.in(session)) {
      return super.parsePlan(sql);
    }
    try {
      return new Statements(session, this::parseWithClauses, this).parse(substituted(sql));
    } catch (Tokens.ParseError error) {
      throw error.reported();
    }
  }

  @Override
  public LogicalPlan parseQuery(String sql) throws ParseException {
    if (!SkepSettings.ENABLED.in(session)) {
      return super.parseQuery(sql);
    }
    try {
      return QueryClauses.parse(
          Spellings.inSparksWords(QuotedTableNames.split(session, substituted(sql))),
          text -> unchecked(() -> super.parseQuery(text)),
          this::expression);
    } catch (Tokens.ParseError error) {
      throw error.reported();
    }
  }

  @Override
  public Seq<String> parseMultipartIdentifier(String name) throws ParseException {
    Seq<String> parts = super.parseMultipartIdentifier(name);
    return SkepSettings.ENABLED.in(session) ? WriteToNames.mark(session, parts) : parts;
  }

  private LogicalPlan parseWithClauses(Tokens tokens) {
    return QueryClauses.parse(
        tokens, text -> unchecked(() -> super.parsePlan(text)), this::expression);
  }

  private Expression expression(String sql) {
    return unchecked(() -> parseExpression(sql));
  }

  private static Tokens substituted(String sql) {
    return new Tokens(new VariableSubstitution().substitute(sql));
  }

  /** Lets Spark's own exception pass through lambdas as it is. */
  public static <T> T unchecked(FailableSupplier<T, ParseException> parse) {
    try {
      return parse.get();
    } catch (ParseException failure) {
      return ExceptionUtils.rethrow(failure);
    }
  }
}
