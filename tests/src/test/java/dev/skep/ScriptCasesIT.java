package dev.skep;

import dev.skep.testing.ScriptCase;
import dev.skep.testing.SessionEngine;
import dev.skep.testing.SharedSpark;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ScriptCasesIT {
  @TestFactory
  Stream<DynamicTest> everyCaseGivesItsAnswers() throws IOException {
    Path scratch = new Path(SharedSpark.home().resolve("cases").toUri());
    return ScriptCase.all().stream()
        .map(
            script ->
                DynamicTest.dynamicTest(
                    script.name(),
                    () -> {
                      try (SessionEngine engine = new SessionEngine(SharedSpark.newSession())) {
                        script.check(engine, scratch, new Configuration());
                      }
                    }));
  }
}
