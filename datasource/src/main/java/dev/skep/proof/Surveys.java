package dev.skep.proof;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;

import dev.skep.files.DataFile;
import dev.skep.spark.Rdds;
import dev.skep.spark.SharedConfiguration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Surveys files in a Spark job, and remembers the results for as long as the driver lives. */
public final class Surveys {
  private static final int FILES_REMEMBERED = 200_000;

  private static final Map<List<?>, FileFacts> REMEMBERED =
      Collections.synchronizedMap(new LRUMap<>(FILES_REMEMBERED, 64));

  private Surveys() {}

  public static Optional<FileFacts> recall(DataFile file, LayoutClaim claim) {
    return Optional.ofNullable(REMEMBERED.get(key(file, claim)));
  }

  /** The facts about each file under its claim. Only files that are not remembered are read. */
  public static Map<DataFile, FileFacts> survey(
      SparkSession session, Map<DataFile, LayoutClaim> claims) {
    Map<DataFile, FileFacts> facts = new HashMap<>();
    Map<String, Surveyor> surveyors = new HashMap<>();
    List<Tuple2<DataFile, Surveyor>> work = new ArrayList<>();
    claims.forEach(
        (file, claim) -> {
          Optional<FileFacts> known = recall(file, claim);
          if (known.isPresent()) {
            facts.put(file, known.get());
          } else {
            work.add(
                new Tuple2<>(
                    file,
                    surveyors.computeIfAbsent(
                        claim.digest(), digest -> new Surveyor(session, claim))));
          }
        });
    List<FileFacts> found = work.isEmpty() ? emptyList() : run(session, work);
    for (int i = 0; i < work.size(); i++) {
      DataFile file = work.get(i)._1();
      facts.put(file, found.get(i));
      REMEMBERED.put(key(file, requireNonNull(claims.get(file))), found.get(i));
    }
    return facts;
  }

  private static List<FileFacts> run(SparkSession session, List<Tuple2<DataFile, Surveyor>> work) {
    SharedConfiguration conf = SharedConfiguration.of(session);
    return Rdds.mapInTasks(
        session,
        work,
        item -> {
          int named = item._1().namedBucket().orElse(-1);
          FileFacts facts = item._2().survey(item._1(), named, conf.get());
          TaskContext.get().taskMetrics().inputMetrics().incRecordsRead(facts.rows());
          return facts;
        });
  }

  private static List<?> key(DataFile file, LayoutClaim claim) {
    return Arrays.asList(
        file.path().toString(), file.length(), file.modificationTime(), claim.digest());
  }
}
