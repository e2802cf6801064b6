package dev.skep.error;

/** Errors in a session's settings and its metastore. */
public final class SessionErrors {
  private SessionErrors() {}

  public static SkepException invalidSetting(String key, String value, String expected) {
    return new SkepException(
        "INVALID_SETTING",
        String.format("%s is '%s', but must be %s. Change it with SET.", key, value, expected));
  }

  public static SkepException metastoreFailed(Throwable cause) {
    return new SkepException(
        "METASTORE_FAILED", "The Hive metastore refused a call or did not answer: " + cause, cause);
  }

  public static SkepException unknownBucketingVersion(String table, String version) {
    return new SkepException(
        "UNKNOWN_BUCKETING_VERSION",
        String.format(
            "Table %s has bucketing_version '%s', but Hive has only versions 1 and 2. "
                + "Correct it with ALTER TABLE ... SET TBLPROPERTIES.",
            table, version));
  }

  public static SkepException transactionalTable(String table) {
    return new SkepException(
        "TRANSACTIONAL_TABLE",
        String.format(
            "%s is a transactional (ACID) Hive table, which Spark cannot read or write correctly. "
                + "Copy it to a non-transactional table in Hive.",
            table));
  }
}
