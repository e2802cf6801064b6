package dev.skep.sample;

import dev.skep.error.QueryErrors;

/** What a TABLESAMPLE clause asks for, apart from its ON expressions. */
public final class Sampling {
  private static final long BY_BUCKET = -1;

  final int bucket;
  final int count;
  final long seed;
  final long bytes;

  private Sampling(int bucket, int count, long seed, long bytes) {
    this.bucket = bucket;
    this.count = count;
    this.seed = seed;
    this.bytes = bytes;
  }

  /**
   * Buckets count from 1. The seed is for a table on which Spark's random sample keeps its meaning.
   */
  public static Sampling ofBucket(int bucket, int count, long seed) {
    if (count < 1 || bucket > count) {
      throw QueryErrors.bucketOutOfRange(bucket, count);
    }
    return new Sampling(bucket, count, seed, BY_BUCKET);
  }

  public static Sampling ofSize(long bytes) {
    return new Sampling(0, 0, 0, bytes);
  }

  boolean isBySize() {
    return bytes != BY_BUCKET;
  }

  @Override
  public String toString() {
    return isBySize() ? bytes + "B" : "BUCKET " + bucket + " OUT OF " + count;
  }
}
