package dev.skep.error;

import java.util.Locale;

/**
 * A statement, setting or file that Skep refuses. The message starts with a stable code and says
 * what was found, what was expected and the way out. Skep's own bugs throw {@link
 * IllegalStateException} instead.
 */
public final class SkepException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;

  private SkepException(String code, String message) {
    super("[" + code + "] " + message);
    this.code = code;
  }

  static SkepException of(String code, String format, Object... values) {
    return new SkepException("SKEP_" + code, String.format(Locale.ROOT, format, values));
  }

  SkepException causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  public String code() {
    return code;
  }
}
