package dev.skep.bucket;

/** Which of Hive's two hashes places a table's rows. */
public enum BucketingVersion {
  V1(1),
  V2(2);

  /** The table property that names the version; a table without it has version 1. */
  public static final String PROPERTY = "bucketing_version";

  private final int number;

  BucketingVersion(int number) {
    this.number = number;
  }

  public static BucketingVersion parse(String text) {
    for (BucketingVersion version : values()) {
      if (text.trim().equals(Integer.toString(version.number))) {
        return version;
      }
    }
    throw new IllegalArgumentException("Unknown bucketing version: " + text);
  }

  public int number() {
    return number;
  }

  public HashFunction hash() {
    return this == V1 ? Version1Hash.INSTANCE : Version2Hash.INSTANCE;
  }
}
