package dev.skep.write;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.skep.commit.Staging;
import dev.skep.files.DataFile;
import dev.skep.files.FileOperations;
import dev.skep.format.WriterFactory;
import dev.skep.proof.FileFacts;
import dev.skep.settings.HiveSettings;
import dev.skep.settings.Setting;
import dev.skep.spark.Concurrently;
import dev.skep.spark.Plans;
import dev.skep.spark.SharedConfiguration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import scala.Tuple2;

/**
 * Turns the files that tasks wrote into those that a folder gets: merged, numbered and complete.
 */
public final class FileShaping {
  private final boolean keepsTaskNumbers;
  private final boolean merges;

  private FileShaping(boolean keepsTaskNumbers, boolean merges) {
    this.keepsTaskNumbers = keepsTaskNumbers;
    this.merges = merges;
  }

  /** The shaping that suits the query that fills the files. */
  public static FileShaping of(SparkSession session, LogicalPlan query) {
    LogicalPlan top = Plans.underProjections(query);
    boolean placed =
        top instanceof RepartitionOperation || (top instanceof Sort && !((Sort) top).global());
    boolean reduces =
        query.exists(
            node ->
                node instanceof Aggregate
                    || node instanceof Join
                    || node instanceof Window
                    || node instanceof Sort
                    || node instanceof Distinct
                    || node instanceof RepartitionOperation);
    Stream<Setting<Boolean>> switches =
        Stream.of(
            reduces ? HiveSettings.MERGE_AFTER_REDUCE : HiveSettings.MERGE_AFTER_MAP,
            HiveSettings.MERGE_ON_TEZ,
            HiveSettings.MERGE_ON_SPARK);
    // Merging would undo a SORT BY, which holds within each file.
    boolean merges =
        switches.anyMatch(setting -> setting.given(session).orElse(false))
            && !(placed && top instanceof Sort);
    return new FileShaping(placed, merges);
  }

  static FileShaping none() {
    return new FileShaping(false, false);
  }

  /** Whether the query says which reducer, and so which file, each row belongs to. */
  boolean keepsTaskNumbers() {
    return keepsTaskNumbers;
  }

  <K> Map<K, List<StagedFile>> shape(
      Output output, Map<K, List<StagedFile>> byFolder, Staging staging) {
    if (output.claim().isPresent()) {
      return withEmptyFiles(output, byFolder, output.claim().get().layout().count(), staging);
    }
    Map<K, List<StagedFile>> shaped = new LinkedHashMap<>(byFolder);
    if (!keepsTaskNumbers) {
      shaped.replaceAll(
          (folder, files) ->
              IntStream.range(0, files.size())
                  .mapToObj(i -> files.get(i).numbered(i))
                  .collect(toList()));
    }
    if (merges) {
      long small = HiveSettings.SMALL_FILE_BYTES.in(output.session());
      Map<K, List<StagedFile>> scattered = new LinkedHashMap<>(shaped);
      scattered
          .values()
          .removeIf(
              files ->
                  files.size() < 2
                      || files.stream().mapToLong(file -> file.file().length()).sum() / files.size()
                          >= small);
      shaped.putAll(
          new FileMerger(output, staging)
              .merge(scattered, HiveSettings.MERGED_FILE_BYTES.in(output.session())));
    }
    return shaped;
  }

  /** Adds an empty file for each number below the count that has none. */
  static <K> Map<K, List<StagedFile>> withEmptyFiles(
      Output output, Map<K, List<StagedFile>> byFolder, int count, Staging staging) {
    Map<K, List<StagedFile>> complete = new LinkedHashMap<>();
    List<Tuple2<List<StagedFile>, Integer>> gaps = new ArrayList<>();
    byFolder.forEach(
        (folder, files) -> {
          List<StagedFile> copy = new ArrayList<>(files);
          complete.put(folder, copy);
          Set<Integer> present = files.stream().map(StagedFile::number).collect(toSet());
          IntStream.range(0, count)
              .filter(number -> !present.contains(number))
              .forEach(number -> gaps.add(new Tuple2<>(copy, number)));
        });
    if (!gaps.isEmpty()) {
      WriterFactory writers = output.writers();
      Configuration conf = SharedConfiguration.onDriver(output.session());
      NewFile model = new NewFile(staging.folder(), writers, conf);
      // Empty files are all alike, and copying a few bytes is much quicker than starting a writer.
      Path modelPath = model.finish().path();
      byte[] content = FileOperations.of(modelPath, conf).read(modelPath).get();
      List<StagedFile> empties =
          Concurrently.map(
              gaps,
              gap -> {
                Path path = new Path(staging.folder(), UUID.randomUUID() + writers.extension());
                FileOperations.of(path, conf).write(path, content);
                return new StagedFile(
                    new DataFile(path, content.length, 0),
                    emptyList(),
                    "",
                    model.nameFor(gap._2()),
                    0,
                    FileFacts.ofBucket(gap._2(), count));
              });
      IntStream.range(0, gaps.size()).forEach(i -> gaps.get(i)._1().add(empties.get(i)));
    }
    return complete;
  }
}
