package dev.skep.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.error.ScriptErrors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** HiveQL text, split into statements at the semicolons that are outside strings and comments. */
public final class Script {
  /** One statement, without its semicolon. */
  public static final class Statement {
    private final String text;
    private final int line;

    private Statement(String text, int line) {
      this.text = text;
      this.line = line;
    }

    public String text() {
      return text;
    }

    public int line() {
      return line;
    }
  }

  // These are not SQL: a lone quote starts no string in them, and a pattern's /* no comment.
  private static final Pattern RAW_STATEMENT =
      Pattern.compile("(?i)(set\\s+[\\w.:-]+\\s*=|source\\s|dfs\\s|!)[^;\\n]*;");

  private final String name;
  private final String text;
  private final List<Statement> statements = new ArrayList<>();
  private boolean complete = true;

  public Script(String name, String content) {
    this.name = name;
    this.text =
        StringUtils.removeStart(content, "\uFEFF").replace("\r\n", "\n").replace('\r', '\n');
    split();
  }

  public static Script read(Path file) {
    try {
      String content =
          UTF_8.newDecoder().decode(ByteBuffer.wrap(Files.readAllBytes(file))).toString();
      if (content.indexOf('\0') >= 0) {
        throw ScriptErrors.holdsNul(file);
      }
      return new Script(file.toString(), content);
    } catch (CharacterCodingException other) {
      throw ScriptErrors.notUtf8(file);
    } catch (IOException failure) {
      throw ScriptErrors.unreadable(file, failure);
    }
  }

  public String name() {
    return name;
  }

  public List<Statement> statements() {
    return statements;
  }

  /** Whether the last statement has its semicolon. */
  public boolean isComplete() {
    return complete;
  }

  private void split() {
    Matcher raw = RAW_STATEMENT.matcher(text);
    int line = 1;
    int counted = 0;
    for (int start = skipBlanks(0); start < text.length(); ) {
      line += StringUtils.countMatches(text.substring(counted, start), '\n');
      counted = start;
      int end =
          raw.region(start, text.length()).lookingAt()
                  && !StringUtils.containsAny(raw.group(), "=\"", "='")
              ? raw.end() - 1
              : endOf(start);
      complete = end < text.length();
      if (end > start) {
        statements.add(new Statement(withPlainSpaces(start, end).trim(), line));
      }
      start = skipBlanks(end + 1);
    }
  }

  /** Text pasted from a web page has no-break spaces. Only those in strings and names are meant. */
  private String withPlainSpaces(int start, int end) {
    StringBuilder plain = new StringBuilder(text.substring(start, end));
    for (int at = start; at < end; at = after(at)) {
      if (Character.isSpaceChar(text.charAt(at))) {
        plain.setCharAt(at - start, ' ');
      }
    }
    return plain.toString();
  }

  private int skipBlanks(int from) {
    int at = from;
    while (at < text.length()) {
      if (text.startsWith("--", at) || (text.startsWith("/*", at) && text.indexOf("*/", at) > 0)) {
        at = after(at);
      } else if (Character.isWhitespace(text.charAt(at))
          || Character.isSpaceChar(text.charAt(at))) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  private int endOf(int start) {
    int at = start;
    while (at < text.length() && text.charAt(at) != ';') {
      at = after(at);
    }
    return Math.min(at, text.length());
  }

  /** The position after the character, string, quoted name or comment that starts here. */
  private int after(int at) {
    char first = text.charAt(at);
    if (first == '\'' || first == '"' || first == '`') {
      int end = at + 1;
      while (end < text.length() && text.charAt(end) != first) {
        end += text.charAt(end) == '\\' && first != '`' ? 2 : 1;
      }
      return end + 1;
    }
    String closing = text.startsWith("--", at) ? "\n" : text.startsWith("/*", at) ? "*/" : null;
    if (closing == null) {
      return at + 1;
    }
    int found = text.indexOf(closing, at + 2);
    return found < 0 ? text.length() : found + closing.length();
  }
}
