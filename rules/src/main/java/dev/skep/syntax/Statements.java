package dev.skep.syntax;

import dev.skep.error.TableErrors;
import dev.skep.read.StrictMode;
import dev.skep.rule.TableNames;
import dev.skep.statement.DryRun;
import dev.skep.statement.SetStatement;
import dev.skep.statement.TableStatement;
import dev.skep.statement.table.DropStatements;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.AnalyzeColumn;
import org.apache.spark.sql.catalyst.plans.logical.AnalyzeTable;
import org.apache.spark.sql.catalyst.plans.logical.AnalyzeTables;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.execution.command.SetCommand;

/** Picks out the whole statements that Skep parses itself. */
final class Statements {
  private final SparkSession session;
  private final Function<Tokens, LogicalPlan> spark;
  private final ParserInterface parser;

  Statements(SparkSession session, Function<Tokens, LogicalPlan> spark, ParserInterface parser) {
    this.session = session;
    this.spark = spark;
    this.parser = parser;
  }

  LogicalPlan parse(Tokens written) {
    Tokens tokens = Spellings.inSparksWords(QuotedTableNames.split(session, written));
    if (tokens.accept("EXPLAIN")) {
      return explain(tokens);
    }
    if (tokens.at("CREATE") || tokens.at("REPLACE TABLE")) {
      return new CreateTableSyntax(session, tokens).parse(spark);
    }
    TableSyntax syntax = new TableSyntax(tokens, parser);
    Tokens.ParseError ownError = null;
    Optional<TableStatement> statement = Optional.empty();
    try {
      statement = syntax.parse();
    } catch (Tokens.ParseError error) {
      ownError = error;
    }
    Optional<LogicalPlan> own = statement.flatMap(parsed -> parsed.plan(session, syntax.table()));
    if (own.isPresent()) {
      return own.get();
    }
    try {
      return withHiveMeaning(spark.apply(tokens));
    } catch (Exception failure) {
      // Spark's grammar is wider in places, so its verdict stands unless ours got further.
      if (failure instanceof ParseException
          && statement.isPresent()
          && !TableNames.hiveTable(session, syntax.table()).isPresent()
          && (!TableNames.table(session, syntax.table()).isPresent()
              || "PARSE_SYNTAX_ERROR".equals(((ParseException) failure).getErrorClass()))) {
        throw TableErrors.needsHiveTable(String.join(".", syntax.table()));
      }
      throw failure instanceof ParseException
              && ownError != null
              && ownError.isAfter((ParseException) failure)
          ? ownError
          : ExceptionUtils.<RuntimeException>rethrow(failure);
    }
  }

  private LogicalPlan explain(Tokens tokens) {
    String mode =
        Stream.of("EXTENDED", "FORMATTED", "CODEGEN", "COST")
            .filter(tokens::accept)
            .findFirst()
            .orElse("simple");
    // Hive's other kinds of plan have no counterpart, and must not stop a script.
    tokens.skipAnyOf(
        "DEPENDENCY",
        "AUTHORIZATION",
        "LOGICAL",
        "AST",
        "CBO",
        "VECTORIZATION ONLY",
        "VECTORIZATION");
    tokens.skipAnyOf("SUMMARY", "OPERATOR", "EXPRESSION", "DETAIL");
    TextEdits edits = new TextEdits(tokens);
    edits.replace(0, "");
    return DryRun.explain(session, parse(edits.result()), ExplainMode.fromString(mode));
  }

  private LogicalPlan withHiveMeaning(LogicalPlan plan) {
    if (plan instanceof SetCommand) {
      return SetStatement.plan(session, (SetCommand) plan);
    }
    if (plan instanceof InsertIntoStatement) {
      return InsertValues.withHiveMeaning(session, (InsertIntoStatement) plan);
    }
    if (plan instanceof AnalyzeTable
        || plan instanceof AnalyzeColumn
        || plan instanceof AnalyzeTables) {
      return StrictMode.waivedFor(session, plan);
    }
    return DropStatements.withHiveMeaning(session, plan);
  }
}
