package dev.skep;

import dev.skep.error.SkepException;
import java.util.Optional;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Switches Skep on: {@code spark.sql.extensions=dev.skep.SkepExtension}. */
public final class SkepExtension extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    Optional<SkepException> problem = Requirements.ofClassPath();
    if (problem.isPresent()) {
      // Spark only logs what an extension throws here, and would then run without it.
      extensions.injectParser(
          (session, next) -> {
            throw problem.get();
          });
    } else {
      SkepRules.addTo(extensions);
    }
    return BoxedUnit.UNIT;
  }
}
