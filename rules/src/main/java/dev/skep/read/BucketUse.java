package dev.skep.read;

import static java.util.Objects.requireNonNull;

import dev.skep.bucket.BucketLayout;
import dev.skep.hash.HashSpec;
import java.io.Serializable;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a scan uses its table's buckets: one task for each, or not at all, and then why not. */
public final class BucketUse implements Serializable {
  private static final long serialVersionUID = 1;

  private final @Nullable BucketLayout layout;
  private final @Nullable HashSpec spec;
  private final String reason;

  private BucketUse(@Nullable BucketLayout layout, @Nullable HashSpec spec, String reason) {
    this.layout = layout;
    this.spec = spec;
    this.reason = reason;
  }

  public static BucketUse none(String reason) {
    return new BucketUse(null, null, reason);
  }

  /** The count may divide that of the files, and the order may be left out. */
  static BucketUse of(BucketLayout layout, HashSpec spec) {
    return new BucketUse(layout, spec, "");
  }

  public Optional<BucketLayout> layout() {
    return Optional.ofNullable(layout);
  }

  HashSpec spec() {
    return requireNonNull(spec);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BucketUse && Objects.equals(layout, ((BucketUse) other).layout);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(layout);
  }

  @Override
  public String toString() {
    return layout == null ? "not used, because " + reason : layout.toString();
  }
}
