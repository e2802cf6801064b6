package dev.skep.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;

/** Hive before 4 takes {@code `db.table`}, in one pair of backticks, for a database and a table. */
final class QuotedTableNames {
  private static final Pattern QUOTED_PAIR = Pattern.compile("`(\\w+)\\.(\\w+)`");
  private static final List<String> BEFORE_A_TABLE =
      Arrays.asList(
          "TABLE",
          "FROM",
          "JOIN",
          "INTO",
          "VIEW",
          "EXISTS",
          "LIKE",
          "TO",
          "DESC",
          "DESCRIBE",
          "FORMATTED",
          "EXTENDED",
          "PARTITIONS",
          "TBLPROPERTIES",
          "BUCKETS",
          "IN",
          "TRUNCATE",
          "REFERENCES");

  private QuotedTableNames() {}

  /** A column may have such a name too, so only one where a table can stand is split. */
  static Tokens split(SparkSession session, Tokens tokens) {
    if (!tokens.hasAny(SqlBaseLexer.BACKQUOTED_IDENTIFIER)) {
      return tokens;
    }
    TextEdits edits = new TextEdits(tokens);
    boolean inFrom = false;
    for (tokens.moveTo(0); !tokens.atEnd(); ) {
      String before = tokens.next().getText().toUpperCase(Locale.ROOT);
      inFrom =
          before.equals("FROM")
              || (inFrom
                  && !StringUtils.equalsAny(
                      before, "SELECT", "WHERE", "BY", "ON", "(", ")", "LATERAL", "HAVING"));
      Matcher pair = QUOTED_PAIR.matcher(tokens.peek(0).getText());
      if ((BEFORE_A_TABLE.contains(before) || (inFrom && before.equals(",")))
          && pair.matches()
          && !tokens.peek(1).getText().equals(".")
          && session.sessionState().catalog().databaseExists(pair.group(1))) {
        int start = tokens.position();
        tokens.next();
        edits.replace(start, "`" + pair.group(1) + "`.`" + pair.group(2) + "`");
      }
    }
    return edits.result();
  }
}
