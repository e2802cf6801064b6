package dev.skep.syntax;

import dev.skep.insert.DynamicClauseMark;
import dev.skep.placement.ClauseMarker;
import dev.skep.sample.Sampling;
import dev.skep.sample.UnresolvedSample;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Plans;
import dev.skep.spark.Scala;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoStatement;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** The HiveQL clauses that can stand anywhere in a query. */
final class QueryClauses {
  private static final String SIZE_UNITS = "bkmg";

  private final Tokens tokens;
  private final Function<String, Expression> expressions;
  private final TextEdits edits;
  private final Map<String, UnaryOperator<LogicalPlan>> samples = new HashMap<>();
  private final Map<URI, RowFormat> directoryFormats = new HashMap<>();

  private QueryClauses(Tokens tokens, Function<String, Expression> expressions) {
    this.tokens = tokens;
    this.expressions = expressions;
    this.edits = new TextEdits(tokens);
  }

  static LogicalPlan parse(
      Tokens tokens, Function<String, LogicalPlan> next, Function<String, Expression> expressions) {
    if (!tokens.hasAny(
        SqlBaseLexer.PARTITION,
        SqlBaseLexer.TABLESAMPLE,
        SqlBaseLexer.DISTRIBUTE,
        SqlBaseLexer.CLUSTER,
        SqlBaseLexer.SORT,
        SqlBaseLexer.DIRECTORY)) {
      return next.apply(tokens.sql());
    }
    QueryClauses clauses = new QueryClauses(tokens, expressions);
    clauses.collect();
    return Plans.rewriteParsed(
        next.apply(clauses.edits.text()),
        node -> ClauseMarker.mark(clauses.putBack(node)),
        clauses.edits::restore);
  }

  private void collect() {
    boolean inQuery = false;
    for (tokens.moveTo(0); !tokens.atEnd(); ) {
      inQuery |= tokens.at("SELECT") || tokens.at("FROM");
      if (tokens.accept("TABLESAMPLE")) {
        sample();
      } else if (inQuery && tokens.at("CLUSTER BY (")) {
        unwrapClusterKeys();
      } else if (tokens.accept("DIRECTORY") && tokens.atString()) {
        String path = tokens.string();
        if (tokens.at("ROW FORMAT") && !path.isEmpty()) {
          directoryFormats.put(CatalogUtils.stringToURI(path), RowFormat.cut(tokens, edits));
        }
      } else {
        tokens.next();
      }
    }
  }

  /** Delta's parser takes {@code CLUSTER BY (names)} for its own clause, wherever that stands. */
  private void unwrapClusterKeys() {
    int start = tokens.position();
    tokens.expect("CLUSTER BY (");
    StringBuilder names = new StringBuilder("CLUSTER BY ");
    while (tokens.atIdentifier()
        && StringUtils.equalsAny(tokens.peek(1).getText(), ",", ".", ")")) {
      names.append(tokens.next().getText());
      if (tokens.accept(")")) {
        edits.replace(start, names + " ");
        return;
      }
      names.append(tokens.next().getText());
    }
  }

  /** Stands {@code (marker ROWS)} in for the sample, which Spark's parser makes a limit of. */
  private void sample() {
    int start = tokens.position();
    UnaryOperator<LogicalPlan> sample;
    if (tokens.accept("( BUCKET")) {
      sample = bucketSample();
    } else if (tokens.at("(")
        && tokens.peek(1).getText().matches("(?i)\\d{1,9}[" + SIZE_UNITS + "]")
        && tokens.peek(2).getText().equals(")")) {
      String size = tokens.peek(1).getText().toLowerCase(Locale.ROOT);
      long bytes =
          Long.parseLong(StringUtils.chop(size))
              << (10 * SIZE_UNITS.indexOf(size.charAt(size.length() - 1)));
      tokens.skip();
      sample = table -> new UnresolvedSample(Sampling.ofSize(bytes), Scala.seqOf(), table);
    } else {
      return;
    }
    String marker = "_skep" + samples.size();
    samples.put(marker, sample);
    edits.replace(start, "(" + marker + " ROWS", ")");
  }

  private UnaryOperator<LogicalPlan> bucketSample() {
    int bucket = tokens.integer();
    tokens.expect("OUT OF");
    int count = tokens.integer();
    List<Expression> keys = new ArrayList<>();
    for (boolean more = tokens.accept("ON"); more; more = tokens.accept(",")) {
      String key = tokens.textUntil(",", ")");
      if (key.isEmpty()) {
        throw tokens.error("an expression");
      }
      keys.add(expressions.apply(key));
    }
    tokens.expect(")");
    long seed =
        tokens.at("REPEATABLE (")
            ? NumberUtils.toLong(tokens.peek(2).getText())
            : ThreadLocalRandom.current().nextInt(1000);
    Sampling sampling = Sampling.ofBucket(bucket, count, seed);
    return table -> new UnresolvedSample(sampling, Scala.seq(keys), table);
  }

  private LogicalPlan putBack(LogicalPlan node) {
    if (node instanceof GlobalLimit
        && ((GlobalLimit) node).limitExpr() instanceof UnresolvedAttribute) {
      UnaryOperator<LogicalPlan> sample =
          samples.get(((UnresolvedAttribute) ((GlobalLimit) node).limitExpr()).name());
      return sample == null ? node : sample.apply(((GlobalLimit) node).child().children().head());
    }
    if (node instanceof InsertIntoStatement) {
      return DynamicClauseMark.add((InsertIntoStatement) node);
    }
    return node instanceof InsertIntoDir ? withRowFormat((InsertIntoDir) node) : node;
  }

  private LogicalPlan withRowFormat(InsertIntoDir insert) {
    CatalogStorageFormat storage = insert.storage();
    return Scala.optional(storage.locationUri())
        .map(directoryFormats::get)
        .map(format -> Catalyst.<LogicalPlan>copyWith(insert, storage, format.applyTo(storage)))
        .orElse(insert);
  }
}
