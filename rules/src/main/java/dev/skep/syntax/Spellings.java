package dev.skep.syntax;

import static java.util.Collections.emptyList;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;

/** Hive's spellings of what Spark has under other words. */
final class Spellings {
  private static final List<String> AFTER_SORT_KEYS =
      Arrays.asList(")", "LIMIT", "INSERT", "SELECT", "UNION", "WINDOW", "ROWS", "RANGE");

  private Spellings() {}

  static Tokens inSparksWords(Tokens tokens) {
    TextEdits edits = new TextEdits(tokens);
    tokens.moveTo(0);
    if (tokens.accept("ANALYZE TABLE")) {
      tokens.skipUntil("FOR COLUMNS");
      int start = tokens.position();
      if (tokens.accept("FOR COLUMNS") && tokens.atEnd()) {
        edits.replace(start, "FOR ALL COLUMNS");
      }
    } else if (tokens.accept("SHOW TABLE EXTENDED") || tokens.accept("SHOW TABLES")) {
      tokens.skipUntil("LIKE");
      if (tokens.accept("LIKE") && tokens.atIdentifier()) {
        edits.replace(
            tokens.position(), "'" + tokens.identifier().replaceAll("['\\\\]", "\\\\$0") + "'");
      }
    }
    // What follows SET is a value, and no SQL.
    boolean isSql = !tokens.at("SET");
    Set<Integer> needlessParentheses = new HashSet<>();
    while (isSql && !tokens.atEnd()) {
      int start = tokens.position();
      if (needlessParentheses.contains(start)) {
        tokens.next();
        edits.replace(start, "");
      } else if (tokens.accept("SORT BY") || tokens.accept("ORDER BY")) {
        needlessParentheses.addAll(aroundSortKeys(tokens));
      } else if (tokens.at("LIMIT")
          && isNumber(tokens.peek(1))
          && tokens.peek(2).getText().equals(",")
          && isNumber(tokens.peek(3))) {
        String limit = "LIMIT " + tokens.peek(3).getText() + " OFFSET " + tokens.peek(1).getText();
        tokens.moveTo(start + 4);
        edits.replace(start, limit);
      } else if (tokens.accept("DOUBLE PRECISION")) {
        // Unless it is a column of that name, with an alias.
        if (start > 0
            && !StringUtils.equalsAnyIgnoreCase(
                tokens.peek(-3).getText(), "SELECT", "DISTINCT", ",", ".")) {
          edits.replace(start, "DOUBLE");
        }
      } else {
        tokens.next();
      }
    }
    return edits.result();
  }

  /**
   * The places of the parentheses in {@code SORT BY (a DESC, b)}, where Spark would take DESC for
   * an alias and sort upwards. It leaves the cursor where it was.
   */
  private static List<Integer> aroundSortKeys(Tokens tokens) {
    int open = tokens.position();
    if (!tokens.accept("(")) {
      return emptyList();
    }
    boolean isQuery = Stream.of("SELECT", "WITH", "FROM").anyMatch(tokens::at);
    tokens.skipUntil("ASC", "DESC", "NULLS", ")");
    boolean hasDirection = !tokens.at(")");
    tokens.moveTo(open);
    tokens.skip();
    int close = tokens.position() - 1;
    boolean isWholeList = tokens.atEnd() || AFTER_SORT_KEYS.stream().anyMatch(tokens::at);
    tokens.moveTo(open);
    return hasDirection && isWholeList && !isQuery ? Arrays.asList(open, close) : emptyList();
  }

  private static boolean isNumber(Token token) {
    return token.getType() == SqlBaseLexer.INTEGER_VALUE;
  }
}
