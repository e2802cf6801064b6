package dev.skep.syntax;

import org.antlr.v4.runtime.Token;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;

/** Hive's spellings of what Spark has under other words. */
final class Spellings {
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
    } else if (tokens.accept("SHOW TABLE EXTENDED")) {
      tokens.skipUntil("LIKE");
      if (tokens.accept("LIKE") && tokens.atIdentifier()) {
        edits.replace(
            tokens.position(), "'" + tokens.identifier().replaceAll("['\\\\]", "\\\\$0") + "'");
      }
    }
    // What follows SET is a value, and no SQL.
    boolean isSql = !tokens.at("SET");
    while (isSql && !tokens.atEnd()) {
      int start = tokens.position();
      if (tokens.at("LIMIT")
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

  private static boolean isNumber(Token token) {
    return token.getType() == SqlBaseLexer.INTEGER_VALUE;
  }
}
