package dev.skep.syntax;

import static java.util.Collections.singletonList;

import dev.skep.error.TableErrors;
import dev.skep.statement.table.TableConstraints;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.jspecify.annotations.Nullable;

/** Hive 3's constraints, on a column or on a table. */
final class ConstraintSyntax {
  private static final String[] AFTER_DEFAULT = {
    ",",
    ")",
    "ENABLE",
    "DISABLE",
    "ENFORCED",
    "NOT",
    "COMMENT",
    "CONSTRAINT",
    "CHECK",
    "FIRST",
    "AFTER",
    "CASCADE",
    "RESTRICT",
    ";"
  };

  private final Tokens tokens;
  private final TableConstraints constraints;

  ConstraintSyntax(Tokens tokens, TableConstraints constraints) {
    this.tokens = tokens;
    this.constraints = constraints;
  }

  boolean atTableConstraint() {
    boolean named =
        tokens.at("CONSTRAINT")
            && StringUtils.equalsAnyIgnoreCase(
                tokens.peek(2).getText(), "PRIMARY", "FOREIGN", "UNIQUE", "CHECK");
    return named
        || Stream.of("PRIMARY KEY", "FOREIGN KEY", "UNIQUE (", "CHECK (").anyMatch(tokens::at);
  }

  boolean atColumnConstraint() {
    return Stream.of(
            "CONSTRAINT", "NOT NULL", "PRIMARY KEY", "UNIQUE", "DEFAULT", "CHECK (", "REFERENCES")
        .anyMatch(tokens::at);
  }

  /** The column is null for a constraint on the table. */
  void parse(@Nullable String column) {
    String name = tokens.accept("CONSTRAINT") ? tokens.identifier() : null;
    if (column != null && tokens.accept("NOT NULL")) {
      addRule(name, "NOT NULL " + QuotingUtils.quoteIdentifier(column));
    } else if (column != null && tokens.accept("DEFAULT")) {
      addRule(
          name,
          "DEFAULT "
              + QuotingUtils.quoteIdentifier(column)
              + " "
              + tokens.textUntil(AFTER_DEFAULT));
    } else if (tokens.accept("CHECK")) {
      int start = tokens.position();
      tokens.skip();
      addRule(name, "CHECK " + tokens.textFrom(start));
    } else if (tokens.accept("PRIMARY KEY")) {
      constraints.primaryKey(name, columns(column), keyTrust());
    } else if (tokens.accept("UNIQUE")) {
      List<String> columns = columns(column);
      keyTrust();
      constraints.rule(name, "UNIQUE (" + String.join(", ", columns) + ")");
    } else {
      if (column == null) {
        tokens.expect("FOREIGN KEY");
      }
      List<String> columns = columns(column);
      tokens.expect("REFERENCES");
      constraints.foreignKey(
          name, columns, tokens.name(), tokens.list(tokens::identifier), keyTrust());
    }
  }

  private List<String> columns(@Nullable String column) {
    return column == null ? tokens.list(tokens::identifier) : singletonList(column);
  }

  private void addRule(@Nullable String name, String rule) {
    boolean disabled = isDisabled();
    trust();
    constraints.rule(name, disabled ? "DISABLED " + rule : rule);
  }

  private TableConstraints.Trust keyTrust() {
    if (!isDisabled()) {
      throw TableErrors.keyNotDisabled();
    }
    return trust();
  }

  private boolean isDisabled() {
    return !tokens.accept("ENABLE")
        && !tokens.accept("ENFORCED")
        && (tokens.accept("DISABLE") || tokens.accept("NOT ENFORCED"));
  }

  private TableConstraints.Trust trust() {
    tokens.skipAnyOf("NOVALIDATE");
    return !tokens.accept("NORELY") && tokens.accept("RELY")
        ? TableConstraints.Trust.RELY
        : TableConstraints.Trust.NORELY;
  }
}
