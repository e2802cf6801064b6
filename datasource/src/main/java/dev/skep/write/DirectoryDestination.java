package dev.skep.write;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.skep.commit.Commit;
import dev.skep.commit.Disposal;
import dev.skep.commit.Staging;
import dev.skep.error.CommitErrors;
import dev.skep.files.FileOperations;
import dev.skep.files.FilePaths;
import dev.skep.spark.Plans;
import dev.skep.spark.SharedConfiguration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Sort;

/** The folder of an INSERT OVERWRITE [LOCAL] DIRECTORY. */
public final class DirectoryDestination implements Destination, Publication.Part {
  private final Output output;
  private final SparkSession session;
  private final Configuration conf;
  private final Path directory;
  private final FileShaping shaping;
  private final boolean totallyOrdered;
  private List<StagedFile> files = emptyList();

  public DirectoryDestination(Output output, Path directory, LogicalPlan query) {
    this.output = output;
    this.session = output.session();
    this.conf = SharedConfiguration.onDriver(session);
    this.directory = FilePaths.qualified(directory, conf);
    this.shaping = FileShaping.of(session, query);
    this.totallyOrdered = Plans.topSort(query).filter(Sort::global).isPresent();
  }

  @Override
  public String name() {
    return "overwrite " + directory;
  }

  @Override
  public Path stagingParent() {
    if (FileOperations.of(directory, conf)
        .status(directory)
        .filter(FileStatus::isFile)
        .isPresent()) {
      throw CommitErrors.protectedFolder(directory, "a file's content, and is no folder");
    }
    ProtectedFolders.check(session, directory);
    // Executors on other machines cannot reach the driver's disk, but they all reach the warehouse.
    boolean outOfReach =
        "file".equals(directory.toUri().getScheme()) && !session.sparkContext().isLocal();
    return outOfReach ? new Path(session.sessionState().conf().warehousePath()) : directory;
  }

  @Override
  public List<String> preview() {
    return singletonList("Replaces everything in " + directory);
  }

  @Override
  public void receive(
      List<StagedFile> written, int tasks, Staging staging, Publication publication) {
    WriteLimits.given(session).checkFiles(written.size());
    Map<Path, List<StagedFile>> shaped = Collections.singletonMap(directory, written);
    shaped =
        totallyOrdered && written.size() > 1
            ? new FileMerger(output, staging).merge(shaped, Long.MAX_VALUE)
            : shaping.shape(output, shaped, staging);
    boolean fileForEachTask =
        shaping.keepsTaskNumbers()
            && requireNonNull(shaped.get(directory)).size() == written.size();
    files =
        requireNonNull(
            FileShaping.withEmptyFiles(output, shaped, fileForEachTask ? tasks : 1, staging)
                .get(directory));
    publication.stagingIn(directory);
    publication.add(directory, this);
  }

  @Override
  public void addTo(Commit commit) {
    commit.removeFrom(
        directory,
        FileOperations.of(directory, conf).list(directory).stream()
            .map(FileStatus::getPath)
            .filter(path -> !Commit.isOwnFile(path))
            .collect(toList()));
    FileNames names = new FileNames(emptyList());
    files.forEach(file -> commit.move(file.file().path(), names.free(directory, file.name())));
  }

  @Override
  public void announce() {
    session.catalog().refreshByPath(directory.toString());
  }

  @Override
  public Disposal disposal() {
    return Disposal.TRASH;
  }
}
