package dev.skep.syntax;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * Replaces stretches of a statement so that, where there is room, the rest keeps line and column.
 */
public final class TextEdits {
  private final Tokens tokens;
  private final StringBuilder edited = new StringBuilder();
  private final Map<String, String> originals = new LinkedHashMap<>();
  private int copied;

  public TextEdits(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Replaces the tokens from an earlier position up to the cursor. Edits go from left to right. */
  public void replace(int start, String replacement) {
    replace(start, replacement, "");
  }

  /** Replaces tokens that the cursor has left behind, up to but without the one at the end. */
  void replace(int start, int end, String replacement) {
    int cursor = tokens.position();
    tokens.moveTo(end);
    replace(start, replacement);
    tokens.moveTo(cursor);
  }

  /** Puts the padding between a head and a tail, where trimming cannot remove it. */
  void replace(int start, String head, String tail) {
    int from = tokens.offsetOf(start);
    String original = tokens.sql().substring(from, tokens.endOffset());
    String blank = original.replaceAll("[^\\n]", " ");
    int firstLine = blank.contains("\n") ? blank.indexOf('\n') : blank.length();
    String padded =
        head
            + StringUtils.removeEnd(
                blank.substring(Math.min(head.length(), firstLine)),
                StringUtils.repeat(' ', tail.length()))
            + tail;
    edited.append(tokens.sql(), copied, from).append(padded);
    copied = tokens.endOffset();
    if (!head.isEmpty()) {
      originals.put(padded, original);
    }
  }

  public String text() {
    return edited + tokens.sql().substring(copied);
  }

  /** The edited statement, with the cursor at its start. */
  Tokens result() {
    if (copied == 0) {
      tokens.moveTo(0);
      return tokens;
    }
    return new Tokens(text());
  }

  /** Takes the replacements, which must have been unique, out of a part of the text. Cuts stay. */
  public String restore(String part) {
    String restored = part;
    for (Map.Entry<String, String> edit : originals.entrySet()) {
      restored = restored.replace(edit.getKey(), edit.getValue());
    }
    return restored;
  }
}
