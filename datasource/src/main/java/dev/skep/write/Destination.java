package dev.skep.write;

import dev.skep.commit.Staging;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Where a job's files are to go. */
public interface Destination {
  /** As a plan shows it. */
  String name();

  /** The folder to stage the files in. Nothing is made before this is called. */
  Path stagingParent();

  /**
   * Checks and completes the files that the tasks wrote, and adds them to what will be committed.
   */
  void receive(List<StagedFile> files, int tasks, Staging staging, Publication publication);

  /** What the write would replace, as far as that is known before it runs. */
  List<String> preview();
}
