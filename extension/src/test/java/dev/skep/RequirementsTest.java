package dev.skep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequirementsTest {
  @ParameterizedTest
  @CsvSource({"3.5.3, 2.12.18", "3.5.10, 2.12.18", "3.5.5-amzn-1, 2.12.20"})
  void acceptsSpark35(String spark, String scala) {
    assertThat(Requirements.ofVersions(spark, scala)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"3.5.2, 2.12.18", "3.4.4, 2.12.17", "4.0.0, 2.13.16", "3.5.5, 2.13.8"})
  void namesBothVersionsOfAnyOther(String spark, String scala) {
    assertThat(Requirements.ofVersions(spark, scala).get())
        .hasMessageContainingAll(
            "SKEP_UNSUPPORTED_SPARK", "Spark " + spark + " with Scala " + scala);
  }
}
