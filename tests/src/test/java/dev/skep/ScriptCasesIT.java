package dev.skep;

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
