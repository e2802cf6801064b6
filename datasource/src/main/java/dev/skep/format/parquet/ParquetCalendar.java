package dev.skep.format.parquet;

import dev.skep.format.value.StoredTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;

/** What a file's footer says about the time zone and the calendar of its writer. */
final class ParquetCalendar {
  private static final String PROLEPTIC_KEY = "writer.date.proleptic";
  private static final String SPARK_VERSION_KEY = "org.apache.spark.version";

  private final Map<String, String> footer;
  private final String rebaseMode;

  /** The session's rebase mode counts only for a file whose footer is silent. */
  ParquetCalendar(Map<String, String> footer, String sessionRebaseMode) {
    this.footer = footer;
    boolean julian =
        footer.containsKey(PROLEPTIC_KEY)
            ? !Boolean.parseBoolean(footer.get(PROLEPTIC_KEY))
            : sessionRebaseMode.equals("LEGACY");
    this.rebaseMode = julian ? "LEGACY" : "CORRECTED";
  }

  /** The keys that make Hive 3, Hive 4 and Spark all read what the session wrote. */
  static Map<String, String> footerFor(ZoneId sessionZone, String sparkVersion) {
    Map<String, String> footer = new HashMap<>();
    footer.put(StoredTime.WRITER_ZONE_KEY, sessionZone.getId());
    footer.put(PROLEPTIC_KEY, "true");
    footer.put("writer.zone.conversion.legacy", "false");
    footer.put(SPARK_VERSION_KEY, sparkVersion);
    return footer;
  }

  RebaseDateTime.RebaseSpec dates() {
    return DataSourceUtils.datetimeRebaseSpec(footer::get, rebaseMode);
  }

  RebaseDateTime.RebaseSpec int96Timestamps() {
    return DataSourceUtils.int96RebaseSpec(footer::get, rebaseMode);
  }

  boolean isProleptic() {
    return Stream.of(dates(), int96Timestamps())
        .allMatch(spec -> spec.mode().toString().equals("CORRECTED"));
  }

  StoredTime time(ZoneId sessionZone) {
    String zone = footer.get(StoredTime.WRITER_ZONE_KEY);
    return zone == null
        ? StoredTime.instants(sessionZone)
        : StoredTime.writtenIn(DateTimeUtils.getZoneId(zone), sessionZone);
  }
}
