package dev.skep.files;

import static java.util.stream.Collectors.toList;

import dev.skep.spark.Rdds;
import dev.skep.spark.SharedConfiguration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Copies files in a Spark job, so that their bytes do not pass through the driver. */
public final class FileCopies {
  private FileCopies() {}

  /** Each new file gets the bytes of its sources, one after another, and the time of the first. */
  public static void run(SparkSession session, Map<Path, List<DataFile>> copies) {

    SharedConfiguration shared = SharedConfiguration.of(session);
    List<Tuple2<Path, List<DataFile>>> work =
        copies.entrySet().stream()
            .map(copy -> new Tuple2<>(copy.getKey(), copy.getValue()))
            .collect(toList());
    // Each attempt writes a hidden file of its own. The one that Spark accepts gets the name.
    List<Path> drafts =
        Rdds.mapInTasks(
            session,
            work,
            copy -> {
              Path draft = new Path(copy._1().getParent().getParent(), "." + UUID.randomUUID());
              DataFiles.join(
                  copy._2().stream().map(DataFile::path).collect(toList()), draft, shared.get());
              copy._2().forEach(source -> DataFiles.checkUnchanged(source, shared.get()));
              draft
                  .getFileSystem(shared.get())
                  .setTimes(draft, copy._2().get(0).modificationTime(), -1);
              return draft;
            });
    for (int i = 0; i < drafts.size(); i++) {
      FileOperations files = FileOperations.of(drafts.get(i), shared.get());
      files.mkdirs(work.get(i)._1().getParent());
      files.rename(drafts.get(i), work.get(i)._1());
    }
  }
}
