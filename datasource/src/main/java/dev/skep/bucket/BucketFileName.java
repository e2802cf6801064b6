package dev.skep.bucket;

import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hive's names for the file of a bucket or reducer. A name is a claim, never a proof. */
public final class BucketFileName {
  private static final Pattern NUMBERED =
      Pattern.compile("(\\d{1,9})_\\d|bucket_(\\d{1,9})(?!\\d)");

  private BucketFileName() {}

  /** {@code 000003_0} for bucket 3. */
  public static String of(int bucket) {
    return String.format(Locale.ROOT, "%06d_0", bucket);
  }

  /** The bucket that Hive takes a file to hold, if its name says. */
  public static OptionalInt bucketOf(String fileName) {
    Matcher name = NUMBERED.matcher(fileName);
    if (!name.lookingAt()) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(Integer.parseInt(name.group(name.group(1) == null ? 2 : 1)));
  }
}
