package dev.skep.syntax;

/** Hive's spellings of statements that Spark has under other words. */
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
    return edits.result();
  }
}
