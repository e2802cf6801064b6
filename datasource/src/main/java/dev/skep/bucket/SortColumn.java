package dev.skep.bucket;

import java.io.Serializable;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One column of SORTED BY. NULLs come first when it ascends and last when it descends. */
public final class SortColumn implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final boolean ascending;

  private SortColumn(String name, boolean ascending) {
    this.name = name.toLowerCase(Locale.ROOT);
    this.ascending = ascending;
  }

  public static SortColumn ascending(String name) {
    return new SortColumn(name, true);
  }

  public static SortColumn descending(String name) {
    return new SortColumn(name, false);
  }

  public String name() {
    return name;
  }

  public boolean isAscending() {
    return ascending;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SortColumn
        && name.equals(((SortColumn) other).name)
        && ascending == ((SortColumn) other).ascending;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, ascending);
  }

  @Override
  public String toString() {
    return ascending ? name : name + " DESC";
  }
}
