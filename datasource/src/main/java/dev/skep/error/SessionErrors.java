package dev.skep.error;

/** Errors in a session's Spark, its settings and its metastore. */
public final class SessionErrors {
  private SessionErrors() {}

  public static SkepException invalidSetting(String key, String value, String expected) {
    return SkepException.of(
        "INVALID_SETTING", "%s is '%s', but must be %s. Change it with SET.", key, value, expected);
  }

  public static SkepException metastoreFailed(Throwable cause) {
    return SkepException.of(
            "METASTORE_FAILED", "The Hive metastore refused a call or did not answer: %s", cause)
        .causedBy(cause);
  }

  public static SkepException noSparkSupport(String found) {
    return SkepException.of(
        "UNSUPPORTED_SPARK",
        "Skep needs Spark 3.5.3 or a later 3.5 release, with Scala 2.12, and this is %s.",
        found);
  }

  public static SkepException noHiveSupport() {
    return SkepException.of(
        "NO_HIVE_SUPPORT",
        "Skep needs Spark's Hive support. Call enableHiveSupport() on the session builder or set spark.sql.catalogImplementation=hive, on a Spark build that includes Hive.");
  }
}
