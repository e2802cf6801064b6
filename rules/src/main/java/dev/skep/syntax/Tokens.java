package dev.skep.syntax;

import dev.skep.error.QueryErrors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserUtils;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.UpperCaseCharStream;
import scala.Option;

/** A cursor over a statement as Spark's own lexer splits it, without comments and spaces. */
public final class Tokens {
  private final String sql;
  private final List<Token> tokens = new ArrayList<>();
  private int position;

  public Tokens(String sql) {
    this.sql = sql;
    SqlBaseLexer lexer = new SqlBaseLexer(new UpperCaseCharStream(CharStreams.fromString(sql)));
    lexer.removeErrorListeners();
    Token token;
    do {
      token = lexer.nextToken();
      if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        tokens.add(token);
      }
    } while (token.getType() != Token.EOF);
  }

  public String sql() {
    return sql;
  }

  public int position() {
    return position;
  }

  public void moveTo(int place) {
    position = place;
  }

  public Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  public Token next() {
    Token token = peek(0);
    position = Math.min(position + 1, tokens.size() - 1);
    return token;
  }

  /** Whether nothing but semicolons is left. */
  public boolean atEnd() {
    int ahead = 0;
    while (peek(ahead).getType() == SqlBaseLexer.SEMICOLON) {
      ahead++;
    }
    return peek(ahead).getType() == Token.EOF;
  }

  /** Whether these words and marks, given with spaces between them, come next. */
  public boolean at(String phrase) {
    String[] words = StringUtils.split(phrase, ' ');
    return IntStream.range(0, words.length)
        .allMatch(i -> peek(i).getText().equalsIgnoreCase(words[i]));
  }

  /** Moves past the phrase if it comes next. */
  public boolean accept(String phrase) {
    boolean found = at(phrase);
    position += found ? StringUtils.countMatches(phrase, ' ') + 1 : 0;
    return found;
  }

  /** Moves past the first of these phrases that comes next, if one does. */
  public void skipAnyOf(String... phrases) {
    for (String phrase : phrases) {
      if (accept(phrase)) {
        return;
      }
    }
  }

  public void expect(String phrase) {
    for (String word : StringUtils.split(phrase, ' ')) {
      if (!accept(word)) {
        throw error(word);
      }
    }
  }

  public void expectEnd() {
    if (!atEnd()) {
      throw error("the end of the statement");
    }
  }

  public boolean hasAny(int... types) {
    return tokens.stream().anyMatch(token -> ArrayUtils.contains(types, token.getType()));
  }

  public boolean atIdentifier() {
    Token token = peek(0);
    return token.getType() == SqlBaseLexer.BACKQUOTED_IDENTIFIER
        || (token.getText().matches("\\w+") && token.getType() != SqlBaseLexer.INTEGER_VALUE);
  }

  public String identifier() {
    if (!atIdentifier()) {
      throw error("a name");
    }
    String text = next().getText();
    return text.startsWith("`") ? text.substring(1, text.length() - 1).replace("``", "`") : text;
  }

  /** A table's name in its parts. */
  public List<String> name() {
    List<String> parts = new ArrayList<>();
    do {
      parts.add(identifier());
    } while (accept("."));
    return parts;
  }

  public boolean atString() {
    return peek(0).getType() == SqlBaseLexer.STRING_LITERAL
        || peek(0).getType() == SqlBaseLexer.DOUBLEQUOTED_STRING;
  }

  public String string() {
    if (!atString()) {
      throw error("a quoted string");
    }
    return ParserUtils.unescapeSQLString(next().getText());
  }

  public int integer() {
    int value =
        peek(0).getType() == SqlBaseLexer.INTEGER_VALUE
            ? NumberUtils.toInt(peek(0).getText(), -1)
            : -1;
    if (value < 0) {
      throw error("a whole number below 2147483648");
    }
    next();
    return value;
  }

  /**
   * A literal as text: a string, a number, a boolean, or a typed one such as {@code DATE '...'}.
   */
  public String constant() {
    if (accept("DATE") || accept("TIMESTAMP") || atString()) {
      return string();
    }
    if (at("TRUE") || at("FALSE")) {
      return next().getText().toLowerCase(Locale.ROOT);
    }
    String sign = accept("-") ? "-" : "";
    if (!peek(0).getText().matches("\\.?\\d.*")) {
      throw error("a constant");
    }
    return sign + next().getText().replaceFirst("(?i)(BD|[LSYDF])$", "");
  }

  /** Items between commas, in parentheses. */
  public <T> List<T> list(Supplier<T> item) {
    expect("(");
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    expect(")");
    return items;
  }

  /** Moves past one token, or past a pair of parentheses or brackets with all between them. */
  public void skip() {
    int depth = 0;
    do {
      String text = next().getText();
      depth +=
          text.equals("(") || text.equals("[") ? 1 : text.equals(")") || text.equals("]") ? -1 : 0;
    } while (depth > 0 && !atEnd());
  }

  /** Moves to the next of these phrases that stands outside any parentheses, or to the end. */
  public void skipUntil(String... phrases) {
    while (!atEnd() && Arrays.stream(phrases).noneMatch(this::at)) {
      skip();
    }
  }

  /** The text that {@link #skipUntil} moves past. */
  public String textUntil(String... phrases) {
    int start = position;
    skipUntil(phrases);
    return textFrom(start);
  }

  /** The text from an earlier position up to here. */
  public String textFrom(int start) {
    return start == position ? "" : sql.substring(offsetOf(start), endOffset());
  }

  /**
   * Where the token at a position starts in the text. ANTLR counts code points, and Java does not.
   */
  int offsetOf(int place) {
    return sql.offsetByCodePoints(0, tokens.get(place).getStartIndex());
  }

  /** Where the last token that was passed ends. */
  int endOffset() {
    return sql.offsetByCodePoints(0, tokens.get(position - 1).getStopIndex() + 1);
  }

  public ParseError error(String expected) {
    return new ParseError(QueryErrors.syntax(sql, peek(0), expected));
  }

  /** Carries Spark's checked exception out through lambdas. */
  public static final class ParseError extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ParseException reported;

    private ParseError(ParseException reported) {
      super(reported);
      this.reported = reported;
    }

    boolean isAfter(ParseException other) {
      return Comparator.comparingInt((ParseException error) -> orZero(error.line()))
              .thenComparingInt(error -> orZero(error.startPosition()))
              .compare(reported, other)
          > 0;
    }

    private static int orZero(Option<Object> number) {
      return number.isDefined() ? (Integer) number.get() : 0;
    }

    ParseException reported() {
      return reported;
    }
  }
}
