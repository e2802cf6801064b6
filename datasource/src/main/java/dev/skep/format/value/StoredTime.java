package dev.skep.format.value;

import static org.apache.spark.sql.catalyst.util.DateTimeConstants.MICROS_PER_SECOND;

import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;

/**
 * Translates between Spark's timestamps and the numbers in one file. A Hive timestamp is a wall
 * clock: a file holds it as an instant in the writer's zone, and Spark as one in the session's
 * zone.
 */
public final class StoredTime implements Serializable {
  /** The footer key under which Hive names the writer's zone. */
  public static final String WRITER_ZONE_KEY = "writer.time.zone";

  private static final long serialVersionUID = 1;

  private final ZoneId sourceZone;
  private final ZoneId targetZone;
  private final ZoneId sessionZone;
  private final boolean shifted;

  private StoredTime(ZoneId sourceZone, ZoneId targetZone, ZoneId sessionZone) {
    this.sourceZone = sourceZone.normalized();
    this.targetZone = targetZone.normalized();
    this.sessionZone = sessionZone.normalized();
    this.shifted = !this.sourceZone.equals(this.targetZone);
  }

  public static ZoneId sessionZone(SparkSession session) {
    return DateTimeUtils.getZoneId(session.sessionState().conf().sessionLocalTimeZone());
  }

  /** For reading a file that was written in a zone. */
  public static StoredTime writtenIn(ZoneId writerZone, ZoneId sessionZone) {
    return new StoredTime(writerZone, sessionZone, sessionZone);
  }

  /** For handing the session's timestamps to a writer that works in another zone. */
  public static StoredTime writing(ZoneId sessionZone, ZoneId writerZone) {
    return new StoredTime(sessionZone, writerZone, sessionZone);
  }

  /** For files whose numbers are Spark's own. */
  public static StoredTime instants(ZoneId sessionZone) {
    return writtenIn(sessionZone, sessionZone);
  }

  /** For reading numbers that count from midnight of 1970 on the wall clock. */
  public static StoredTime wallClocks(ZoneId sessionZone) {
    return writtenIn(ZoneOffset.UTC, sessionZone);
  }

  public ZoneId sessionZone() {
    return sessionZone;
  }

  public boolean changesTimestamps() {
    return shifted;
  }

  /** The instant with the same wall clock in the target zone. */
  public long convert(long micros) {
    return shifted ? sameWallClock(micros, sourceZone, targetZone) : micros;
  }

  /** The reverse of {@link #convert}, except in the hour that repeats when summer time ends. */
  public long convertBack(long micros) {
    return shifted ? sameWallClock(micros, targetZone, sourceZone) : micros;
  }

  private static long sameWallClock(long micros, ZoneId from, ZoneId to) {
    long seconds = Math.floorDiv(micros, MICROS_PER_SECOND);
    long moved =
        Instant.ofEpochSecond(seconds).atZone(from).toLocalDateTime().atZone(to).toEpochSecond();
    return micros + (moved - seconds) * MICROS_PER_SECOND;
  }
}
