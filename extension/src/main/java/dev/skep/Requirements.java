package dev.skep;

import dev.skep.error.SessionErrors;
import dev.skep.error.SkepException;
import java.util.Optional;
import java.util.regex.Pattern;

/** What Skep needs of the Spark that loads it. This class itself needs nothing but Spark's core. */
final class Requirements {
  private static final Pattern SUPPORTED = Pattern.compile("3\\.5\\.([3-9]|\\d\\d)(\\D.*)?");

  private Requirements() {}

  static Optional<SkepException> ofClassPath() {
    if (Requirements.class
            .getClassLoader()
            .getResource("org/apache/spark/sql/hive/HiveExternalCatalog.class")
        == null) {
      return Optional.of(SessionErrors.noHiveSupport());
    }
    return ofVersions(
        org.apache.spark.package$.MODULE$.SPARK_VERSION(),
        scala.util.Properties.versionNumberString());
  }

  static Optional<SkepException> ofVersions(String spark, String scala) {
    return SUPPORTED.matcher(spark).matches() && scala.startsWith("2.12.")
        ? Optional.empty()
        : Optional.of(SessionErrors.noSparkSupport("Spark " + spark + " with Scala " + scala));
  }
}
