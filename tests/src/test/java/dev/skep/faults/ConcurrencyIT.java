package dev.skep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.proof.LayoutProof;
import dev.skep.testing.Engine;
import dev.skep.testing.SessionEngine;
import dev.skep.testing.SharedSpark;
import dev.skep.testing.SparkTest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Writers and readers side by side on the local disk, whose rename would replace its target. */
class ConcurrencyIT extends SparkTest {
  private static final int WRITERS = 8;

  private List<CompletableFuture<Void>> start(int threads, IntFunction<String> statement) {
    return IntStream.range(0, threads)
        .mapToObj(
            writer ->
                CompletableFuture.runAsync(
                    () -> {
                      SparkSession session = SharedSpark.newSession();
                      session.sql("USE " + database);
                      for (int round = 0; round < 2 * repetitions(); round++) {
                        session.sql(statement.apply(writer));
                      }
                    },
                    work -> new Thread(work).start()))
        .toList();
  }

  @BeforeEach
  void createTable() {
    run(
        "CREATE TABLE t (k int, writer int) PARTITIONED BY (p int) CLUSTERED BY (k) INTO 3 BUCKETS");
  }

  @Test
  void everyAppendToOneBucketLands() {
    start(WRITERS, writer -> "INSERT INTO t PARTITION (p=1) VALUES (0, " + writer + ")")
        .forEach(CompletableFuture::join);
    assertThat(rows("SELECT count(*), count(DISTINCT writer) FROM t WHERE k = 0"))
        .containsExactly(WRITERS * 2 * repetitions() + "\t" + WRITERS);
    assertThat(partition("t", "p=1").getParameters())
        .containsKey(LayoutProof.PARAMETER)
        .containsEntry("numRows", Integer.toString(WRITERS * 2 * repetitions()));
  }

  @Test
  void aReaderSeesOneWritersRowsOrAClearError() {
    IntFunction<String> overwrite =
        writer ->
            "INSERT OVERWRITE TABLE t PARTITION (p=1) SELECT id, " + writer + " FROM range(30)";
    run(overwrite.apply(9));
    List<CompletableFuture<Void>> writers = start(WRITERS, overwrite);
    String query = "SELECT count(*), max(writer) - min(writer) FROM t";
    try (SessionEngine reader = new SessionEngine(spark)) {
      while (!writers.stream().allMatch(CompletableFuture::isDone)) {
        Engine.Result result = reader.run(query);
        if (result.error() == null) {
          assertThat(result.rows()).containsExactly("30\t0");
        } else {
          assertThat(result.error()).containsAnyOf("SKEP_FILE_CHANGED", "SKEP_TABLE_BUSY");
        }
      }
    }
    writers.forEach(CompletableFuture::join);
    assertThat(rows(query)).containsExactly("30\t0");
  }
}
