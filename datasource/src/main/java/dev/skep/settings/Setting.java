package dev.skep.settings;

import dev.skep.error.SessionErrors;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/**
 * One setting: its key, default and parser. A value comes from the session (SET or {@code --conf}),
 * then from {@code spark.hadoop.*} or {@code hive-site.xml}, then from the default.
 */
public final class Setting<T> {
  private final String key;
  private final String defaultText;
  private final String expected;
  private final Function<String, T> parser;

  /** The parser throws {@link IllegalArgumentException} for a value that is not as expected. */
  Setting(String key, String defaultText, String expected, Function<String, T> parser) {
    this.key = key;
    this.defaultText = defaultText;
    this.expected = expected;
    this.parser = parser;
  }

  static Setting<Boolean> flag(String key, String defaultText) {
    return new Setting<>(key, defaultText, "true or false", Setting::parseFlag);
  }

  static Setting<Long> number(String key, String defaultText) {
    return new Setting<>(key, defaultText, "a whole number", Long::valueOf);
  }

  static Setting<String> text(String key, String defaultText) {
    return new Setting<>(key, defaultText, "text", Function.identity());
  }

  public String key() {
    return key;
  }

  public String defaultText() {
    return defaultText;
  }

  /** The value that someone gave, or else the default. */
  public T in(SparkSession session) {
    return given(session).orElseGet(() -> parse(defaultText));
  }

  /** The value that someone gave; Hadoop's built-in defaults do not count. */
  public Optional<T> given(SparkSession session) {
    return givenText(session, key).map(this::parse);
  }

  public T parse(String text) {
    try {
      return parser.apply(text.trim());
    } catch (IllegalArgumentException invalid) {
      throw SessionErrors.invalidSetting(key, text, expected);
    }
  }

  public static Optional<String> givenText(SparkSession session, String key) {
    // Not SQLConf.get(), which inside a view has lost the keys that Spark does not register.
    SQLConf conf = session.sessionState().conf();
    String text = conf.getConfString(key, conf.getConfString("spark.hadoop." + key, null));
    if (text != null) {
      return Optional.of(text);
    }
    Configuration hadoop = session.sparkContext().hadoopConfiguration();
    String[] sources = hadoop.getPropertySources(key);
    // An old name for a key has no source of its own, and yet gives the new key's built-in default.
    boolean builtIn =
        sources == null || Arrays.stream(sources).anyMatch(name -> name.endsWith("-default.xml"));
    return builtIn ? Optional.empty() : Optional.ofNullable(hadoop.get(key));
  }

  private static boolean parseFlag(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException(text);
    }
    return Boolean.parseBoolean(text);
  }
}
