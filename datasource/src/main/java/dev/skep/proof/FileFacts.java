package dev.skep.proof;

import dev.skep.bucket.HashFunction;
import java.io.Serializable;
import java.util.OptionalInt;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * What is known about the keys in one file: every hash leaves the same remainder under a modulus.
 * That answers for any bucket count, whatever the file's name or the metastore claims.
 */
public final class FileFacts implements Serializable {
  private static final long serialVersionUID = 1;
  private static final long UNCOUNTED = -1;

  // 0 when all the hashes are equal, and then the remainder is the hash.
  private final int modulus;
  private final int remainder;
  private final boolean sorted;
  private final long rows;
  private final long misplacedRows;

  FileFacts(int modulus, int remainder, boolean sorted, long rows, long misplacedRows) {
    this.modulus = modulus;
    this.remainder = remainder;
    this.sorted = sorted;
    this.rows = rows;
    this.misplacedRows = misplacedRows;
  }

  /** A file that was written as, or is proven to be, one bucket of a layout. */
  public static FileFacts ofBucket(int bucket, int count) {
    return new FileFacts(count, bucket, true, UNCOUNTED, 0);
  }

  public FileFacts unsorted() {
    return new FileFacts(modulus, remainder, false, rows, misplacedRows);
  }

  public boolean isEmpty() {
    return rows == 0;
  }

  /** Whether the rows are in the layout's order; true if it has none. */
  public boolean isSorted() {
    return sorted;
  }

  /** Known only for a file that was surveyed. */
  public long rows() {
    return rows;
  }

  /** The rows that do not belong to the bucket that the file's name claims. */
  public long misplacedRows() {
    return misplacedRows;
  }

  /** The largest bucket count under which the file is a single bucket; 0 if it is under any. */
  public int modulus() {
    return modulus;
  }

  /** The one bucket, out of this many, that all the rows belong to. */
  public OptionalInt bucket(int count) {
    return modulus % count == 0 ? OptionalInt.of(remainder % count) : OptionalInt.empty();
  }

  public int remainder() {
    return remainder;
  }

  /** The file can hold a key only if this, for the key's hash, is its {@link #remainder}. */
  public int remainderOf(int hash) {
    return modulus == 0 ? hash & Integer.MAX_VALUE : HashFunction.bucket(hash, modulus);
  }

  public boolean mayHoldBucket(int bucket, int count) {
    return !isEmpty() && (remainder - bucket) % ArithmeticUtils.gcd(modulus, count) == 0;
  }
}
