package dev.skep.bucket;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CLUSTERED BY (keys) SORTED BY (order) INTO count BUCKETS, under one hash version. */
public final class BucketLayout implements Serializable {
  private static final long serialVersionUID = 1;

  private final BucketingVersion version;
  private final List<String> keys;
  private final int count;
  private final List<SortColumn> order;

  public BucketLayout(
      BucketingVersion version, List<String> keys, int count, List<SortColumn> order) {
    this.version = version;
    this.keys = keys.stream().map(key -> key.toLowerCase(Locale.ROOT)).collect(toList());
    this.count = count;
    this.order = new ArrayList<>(order);
  }

  public BucketingVersion version() {
    return version;
  }

  /** The key columns' names, in lower case as Hive keeps them. */
  public List<String> keys() {
    return Collections.unmodifiableList(keys);
  }

  public int count() {
    return count;
  }

  /** The order within each file; empty if the files are not sorted. */
  public List<SortColumn> order() {
    return Collections.unmodifiableList(order);
  }

  public BucketLayout with(BucketingVersion other) {
    return new BucketLayout(other, keys, count, order);
  }

  /** The keys, then the sort columns that are not keys. */
  public List<String> columns() {
    return Stream.concat(keys.stream(), order.stream().map(SortColumn::name))
        .distinct()
        .collect(toList());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof BucketLayout)) {
      return false;
    }
    BucketLayout that = (BucketLayout) other;
    return version == that.version
        && keys.equals(that.keys)
        && count == that.count
        && order.equals(that.order);
  }

  @Override
  public int hashCode() {
    return Objects.hash(version.number(), keys, count, order);
  }

  @Override
  public String toString() {
    String sorted = order.stream().map(SortColumn::toString).collect(joining(", "));
    return String.format(
        "%d buckets by (%s)%s, version %d hash",
        count,
        String.join(", ", keys),
        order.isEmpty() ? "" : " sorted by (" + sorted + ")",
        version.number());
  }
}
