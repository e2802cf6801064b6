package dev.skep.error;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A statement, setting or file that Skep refuses. The message starts with a stable code and says
 * what was found, what was expected and the way out. Skep's own bugs throw {@link
 * IllegalStateException} instead.
 */
public final class SkepException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;

  SkepException(String code, String message) {
    this(code, message, null);
  }

  SkepException(String code, String message, @Nullable Throwable cause) {
    super("[SKEP_" + code + "] " + message, cause);
    this.code = "SKEP_" + code;
  }

  static SkepException of(String code, String format, Object... values) {
    return new SkepException(code, String.format(Locale.ROOT, format, values));
  }

  public String code() {
    return code;
  }
}
