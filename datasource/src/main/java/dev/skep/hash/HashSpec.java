package dev.skep.hash;

import static java.util.stream.Collectors.joining;

import dev.skep.bucket.BucketingVersion;
import dev.skep.format.value.ColumnTypes;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides a key's hash besides its value: the version, the Hive types (char and
 * varchar hash unlike string) and, for timestamps, the driver's time zones. Under equal specs, the
 * same key has the same hash on any machine.
 */
public final class HashSpec implements Serializable {
  private static final long serialVersionUID = 1;

  private final BucketingVersion version;
  private final List<DataType> keyTypes;
  // A zone that no key depends on is kept as UTC, so that it cannot tell two specs apart.
  private final ZoneId sessionZone;
  private final ZoneId jvmZone;
  private final boolean reproducible;

  private HashSpec(
      BucketingVersion version, List<DataType> keyTypes, ZoneId sessionZone, ZoneId jvmZone) {
    ValueHashFactory hashes = new ValueHashFactory(sessionZone, jvmZone);
    keyTypes.forEach(type -> hashes.create(type, version));
    this.version = version;
    this.keyTypes = new ArrayList<>(keyTypes);
    this.sessionZone = hashes.usedSessionZone() ? sessionZone.normalized() : ZoneOffset.UTC;
    this.jvmZone = hashes.usedJvmZone() ? jvmZone.normalized() : ZoneOffset.UTC;
    this.reproducible = hashes.isReproducible();
  }

  /** Call it on the driver: version 1 hashes a timestamp in this JVM's default time zone. */
  public static HashSpec of(BucketingVersion version, List<DataType> keyTypes, ZoneId sessionZone) {
    return new HashSpec(version, keyTypes, sessionZone, ZoneId.systemDefault());
  }

  public BucketingVersion version() {
    return version;
  }

  public List<DataType> keyTypes() {
    return Collections.unmodifiableList(keyTypes);
  }

  /**
   * Whether Hive would give each key the same hash. It would not for binary under version 2, or for
   * a type that Hive lacks; equal keys still hash alike here.
   */
  public boolean isReproducible() {
    return reproducible;
  }

  /** Whether equal keys have equal hashes under both. The length of a varchar plays no part. */
  public boolean hashesLike(HashSpec other) {
    return withoutLengths().equals(other.withoutLengths());
  }

  private String withoutLengths() {
    return toString().replaceAll("char\\(\\d+\\)", "char");
  }

  /** Whether keys that Spark calls equal always hash alike. 0.0 and -0.0 do not. */
  public boolean agreesWithEquality() {
    return keyTypes.stream()
        .noneMatch(
            key ->
                ColumnTypes.contains(
                    key, type -> type instanceof FloatType || type instanceof DoubleType));
  }

  /** Builds the hash for the key at this position. Keep it: it is meant for many rows. */
  public ValueHash hashOfKey(int position) {
    return new ValueHashFactory(sessionZone, jvmZone).create(keyTypes.get(position), version);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HashSpec && toString().equals(other.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** Equal exactly when the specs are, and fit to be stored: {@code v1(int,varchar(8))}. */
  @Override
  public String toString() {
    return keyTypes.stream()
            .map(DataType::catalogString)
            .collect(joining(",", "v" + version.number() + "(", ")"))
        + (sessionZone.equals(ZoneOffset.UTC) ? "" : " session=" + sessionZone)
        + (jvmZone.equals(ZoneOffset.UTC) ? "" : " jvm=" + jvmZone);
  }
}
