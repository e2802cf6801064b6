package dev.skep.hash;

import org.jspecify.annotations.Nullable;

/** Hive's hash for the values of one type, in the form that Catalyst holds them. */
@FunctionalInterface
public interface ValueHash {
  int of(Object value);

  default int ofNullable(@Nullable Object value) {
    return value == null ? 0 : of(value);
  }

  /** For a type that Catalyst holds as a byte, short, int or long. It needs no boxing. */
  @FunctionalInterface
  interface OfLong extends ValueHash {
    int ofLong(long value);

    @Override
    default int of(Object value) {
      return ofLong(((Number) value).longValue());
    }
  }

  /** For a float or a double. It needs no boxing. */
  @FunctionalInterface
  interface OfDouble extends ValueHash {
    int ofDouble(double value);

    @Override
    default int of(Object value) {
      return ofDouble(((Number) value).doubleValue());
    }
  }
}
