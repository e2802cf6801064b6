package dev.skep.read;

/** Why a scan does not read a bucketed table a bucket at a time, as EXPLAIN says it. */
public final class BucketReasons {
  public static final String NOT_NEEDED =
      "no shuffled join, aggregate or window is on the bucket key";
  public static final String TOO_FEW_BUCKETS =
      "its buckets are too few or too uneven to keep the cluster busy";
  public static final String OTHER_SIDE_DIFFERS =
      "the join's larger side has another hash, key or bucket count";
  static final String FLOATING_KEY = "0.0 and -0.0 are equal keys that hash to different buckets";
  static final String MIXED_LAYOUTS = "its partitions or files do not share one layout";
  static final String MISPLACED_ROWS =
      "its files hold rows of other buckets, as CHECK BUCKETS shows";

  private BucketReasons() {}
}
