package dev.skep.faults;

import java.io.File;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the steps that change files or the metastore, and fails from a chosen one. */
public final class Faults {
  /** How the chosen step fails. */
  public enum Kind {
    /** That step fails, and the next one works. */
    ONCE,
    /** No step works from then on, which to the files is the same as the driver's death. */
    DEATH,
    /** The JVM stops at once. */
    HALT
  }

  private static final AtomicInteger REMAINING = new AtomicInteger(Integer.MAX_VALUE);
  private static volatile Kind kind = Kind.ONCE;
  private static volatile boolean counting;

  private Faults() {}

  /** Steps count from the first touch of a table's lock. */
  public static String arm(String how, int step) {
    kind = Kind.valueOf(how);
    counting = false;
    REMAINING.set(step);
    return how;
  }

  /** Says whether the step was reached. */
  public static boolean disarm() {
    return REMAINING.getAndSet(Integer.MAX_VALUE) < 0;
  }

  static void step(Object subject) throws IOException {
    counting |= subject.toString().endsWith(".skep-lock");
    // Renewing a lease is no step of a commit, and comes at no fixed point.
    if (!counting || Thread.currentThread().getName().startsWith("skep-leases")) {
      return;
    }
    int left = REMAINING.getAndDecrement();
    if (left == 0 && kind == Kind.HALT) {
      Runtime.getRuntime().halt(1);
    }
    if (left == 0 || (left < 0 && kind == Kind.DEATH)) {
      throw new IOException("Injected fault at " + subject);
    }
  }

  /** For SQL's {@code java_method}: stops the first executor that calls it with this marker. */
  public static String haltOnce(String marker) throws IOException {
    if (new File(marker).createNewFile()) {
      Runtime.getRuntime().halt(1);
    }
    return "alive";
  }
}
