package dev.skep.testing;

import static java.util.stream.Collectors.joining;

import dev.skep.spark.Scala;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.HiveResult;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.slf4j.LoggerFactory;

/** Runs SQL in a session of this JVM. */
public final class SessionEngine extends SparkListener implements Engine, AutoCloseable {
  private final SparkSession session;
  private final AtomicLong read = new AtomicLong();
  private final AtomicLong shuffled = new AtomicLong();

  public SessionEngine(SparkSession session) {
    this.session = session;
    session.sparkContext().addSparkListener(this);
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd task) {
    if (task.taskMetrics() != null) {
      read.addAndGet(task.taskMetrics().inputMetrics().recordsRead());
      shuffled.addAndGet(task.taskMetrics().shuffleWriteMetrics().recordsWritten());
    }
  }

  @Override
  public Result run(String sql) {
    settle();
    read.set(0);
    shuffled.set(0);
    SparkSession.setActiveSession(session);
    try {
      QueryExecution query = session.sql(sql).queryExecution();
      List<String> rows =
          Scala.list(
              SQLExecution.withNewExecutionId(
                  query, Scala.none(), () -> HiveResult.hiveResultString(query.executedPlan())));
      settle();
      return new Result(rows, null, read.get(), shuffled.get());
    } catch (Exception failure) {
      LoggerFactory.getLogger(SessionEngine.class).warn("Failed: {}", sql, failure);
      return new Result(
          List.of(),
          ExceptionUtils.getThrowableList(failure).stream()
              .map(Throwable::toString)
              .collect(joining("\n")),
          0,
          0);
    }
  }

  private void settle() {
    Failable.run(() -> session.sparkContext().listenerBus().waitUntilEmpty());
  }

  @Override
  public void close() {
    session.sparkContext().removeSparkListener(this);
  }
}
