package dev.skep;

import static java.util.stream.Collectors.toList;

import dev.skep.error.FunctionErrors;
import dev.skep.error.QueryErrors;
import dev.skep.format.value.StoredTime;
import dev.skep.hash.HiveHash;
import dev.skep.hash.ReducerToken;
import dev.skep.sample.Sampling;
import dev.skep.sample.UnresolvedSample;
import dev.skep.script.Script;
import dev.skep.script.ScriptRunner;
import dev.skep.settings.SkepSettings;
import dev.skep.spark.Scala;
import dev.skep.write.WriteLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * HiveQL's placement and sampling for Datasets, and a way to run HiveQL scripts. The session must
 * have {@link SkepExtension}. The hash is that of {@code spark.sql.skep.bucketingVersion}.
 */
public final class Skep {
  private Skep() {}

  /**
   * DISTRIBUTE BY: puts each row in the partition that Hive's reducer for it would be.
   *
   * @param data the rows to place
   * @param reducers the number of partitions
   * @param keys the columns to hash, in order
   * @param <T> the type of a row
   * @return the same rows in exactly that many partitions
   */
  public static <T> Dataset<T> distributeBy(Dataset<T> data, int reducers, String... keys) {
    if (reducers < 1) {
      throw QueryErrors.noReducers(reducers);
    }
    WriteLimits.checkParts("reducers", reducers);
    return new Dataset<>(
        data.sparkSession(),
        ReducerToken.shuffle(data.queryExecution().analyzed(), hash(data, keys), reducers),
        data.encoder());
  }

  /**
   * CLUSTER BY: {@link #distributeBy}, and then a sort of each partition by the same keys.
   *
   * @param data the rows to place
   * @param reducers the number of partitions
   * @param keys the columns to hash and sort by, in order
   * @param <T> the type of a row
   * @return the same rows in exactly that many sorted partitions
   */
  public static <T> Dataset<T> clusterBy(Dataset<T> data, int reducers, String... keys) {
    return distributeBy(data, reducers, keys)
        .sortWithinPartitions(Arrays.stream(keys).map(data::col).toArray(Column[]::new));
  }

  /**
   * TABLESAMPLE (BUCKET bucket OUT OF buckets ON keys). On a whole table it uses that table's hash,
   * and reads only the files that it needs.
   *
   * @param data the rows to sample
   * @param bucket the bucket to keep, from 1
   * @param buckets the number of buckets
   * @param keys the columns to hash; none for a bucketed table's own
   * @param <T> the type of a row
   * @return the rows of that bucket
   */
  public static <T> Dataset<T> sampleBucket(
      Dataset<T> data, int bucket, int buckets, String... keys) {
    Sampling sampling = Sampling.ofBucket(bucket, buckets, ThreadLocalRandom.current().nextLong());
    return new Dataset<>(
        data.sparkSession(),
        new UnresolvedSample(
            sampling, Scala.seq(columns(data, keys)), data.queryExecution().analyzed()),
        data.encoder());
  }

  /**
   * Runs a HiveQL script, and stops at the first statement that fails. Like the Hive CLI, it also
   * runs the script's {@code source}, {@code dfs} and {@code !} commands, on the driver.
   *
   * @param session the session to run it in, which keeps the settings that the script makes
   * @param script statements with semicolons between them
   * @return the result of each statement; as with {@code sql}, a query runs when it is used
   */
  public static List<Dataset<Row>> runScript(SparkSession session, String script) {
    List<Dataset<Row>> results = new ArrayList<>();
    new ScriptRunner(session, System.out, statement -> results.add(session.sql(statement)))
        .run(new Script("The script", script));
    return results;
  }

  private static Expression hash(Dataset<?> data, String... keys) {
    if (keys.length == 0) {
      throw FunctionErrors.noKeys("distributeBy");
    }
    SparkSession session = data.sparkSession();
    return HiveHash.of(
        columns(data, keys),
        SkepSettings.BUCKETING_VERSION.in(session),
        StoredTime.sessionZone(session));
  }

  private static List<Expression> columns(Dataset<?> data, String... names) {
    return Arrays.stream(names)
        .map(name -> (Expression) data.resolve(name))
        .map(column -> column instanceof Alias ? ((Alias) column).child() : column)
        .collect(toList());
  }
}
