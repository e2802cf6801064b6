package dev.skep.format.value;

import org.jspecify.annotations.Nullable;

/** Turns one value into another. */
@FunctionalInterface
public interface Conversion {
  Conversion NONE = value -> value;

  @Nullable Object apply(Object value);

  default @Nullable Object orNull(@Nullable Object value) {
    return value == null ? null : apply(value);
  }

  default Conversion then(Conversion next) {
    if (this == NONE || next == NONE) {
      return this == NONE ? next : this;
    }
    return value -> next.orNull(apply(value));
  }
}
