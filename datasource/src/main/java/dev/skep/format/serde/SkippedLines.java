package dev.skep.format.serde;

import dev.skep.format.Storage;
import java.io.Serializable;

/** The header and footer lines of each file, which hold no rows. */
public final class SkippedLines implements Serializable {
  private static final long serialVersionUID = 1;

  private final int header;
  private final int footer;

  private SkippedLines(int header, int footer) {
    this.header = header;
    this.footer = footer;
  }

  public static SkippedLines of(Storage storage) {
    return new SkippedLines(
        storage.count("skip.header.line.count"), storage.count("skip.footer.line.count"));
  }

  public int header() {
    return header;
  }

  public int footer() {
    return footer;
  }

  /** The first line always belongs to the first split; no other is sure to. */
  public boolean allowSplits() {
    return header <= 1 && footer == 0;
  }
}
