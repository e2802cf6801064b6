package dev.skep.testing;

import java.util.List;

/** Somewhere to run SQL: the shared session, or a driver in another process. */
public interface Engine {
  /**
   * A statement's rows as Hive prints them, or its error; and the rows that it read and shuffled.
   */
  record Result(List<String> rows, String error, long read, long shuffled) {}

  Result run(String sql);

  /** The rows of the last statement. Any error fails the test. */
  default List<String> must(String... statements) {
    List<String> rows = List.of();
    for (String sql : statements) {
      Result result = run(sql);
      if (result.error() != null) {
        throw new AssertionError(sql + ": " + result.error());
      }
      rows = result.rows();
    }
    return rows;
  }
}
