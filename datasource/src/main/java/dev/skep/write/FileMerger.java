package dev.skep.write;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.skep.bucket.BucketFileName;
import dev.skep.commit.Staging;
import dev.skep.files.DataFiles;
import dev.skep.format.BatchReader;
import dev.skep.format.FileFormats;
import dev.skep.format.ReadRequest;
import dev.skep.format.ReaderFactory;
import dev.skep.format.Storage;
import dev.skep.format.WriterFactory;
import dev.skep.spark.Rdds;
import dev.skep.spark.SharedConfiguration;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Merges files of one format into fewer, in a Spark job, keeping the order of their rows. */
final class FileMerger {
  private final Output output;
  private final Staging staging;

  FileMerger(Output output, Staging staging) {
    this.output = output;
    this.staging = staging;
  }

  /** The files must be ones that this output wrote. */
  <K> Map<K, List<StagedFile>> merge(Map<K, List<StagedFile>> byFolder, long targetBytes) {
    return run(
        byFolder, targetBytes, output.storage(), FileFormats.of(output.storage()).isJoinable());
  }

  /** The files may have any writer and compression, so their rows are read and written again. */
  <K> Map<K, List<StagedFile>> rewrite(
      Map<K, List<StagedFile>> byFolder, Storage storage, long targetBytes) {
    return run(byFolder, targetBytes, storage, false);
  }

  private <K> Map<K, List<StagedFile>> run(
      Map<K, List<StagedFile>> byFolder, long targetBytes, Storage storage, boolean join) {
    List<K> owners = new ArrayList<>();
    List<List<StagedFile>> groups = new ArrayList<>();
    byFolder.forEach(
        (folder, files) ->
            group(files, targetBytes)
                .forEach(
                    group -> {
                      owners.add(folder);
                      groups.add(group);
                    }));
    Map<K, List<StagedFile>> merged = new LinkedHashMap<>();
    if (groups.isEmpty()) {
      return merged;
    }
    SparkSession session = output.session();
    StructType columns = output.storage().columns();
    ReaderFactory readers =
        FileFormats.of(storage).reader(session, new ReadRequest(columns, columns, emptyList()));
    Merge merge =
        new Merge(
            staging.folder(),
            join ? null : readers,
            output.writers(),
            SharedConfiguration.of(session));
    List<StagedFile> files = Rdds.mapInTasks(session, groups, merge::apply);
    for (int i = 0; i < files.size(); i++) {
      List<StagedFile> ofFolder =
          merged.computeIfAbsent(owners.get(i), folder -> new ArrayList<>());
      ofFolder.add(files.get(i).numbered(ofFolder.size()));
    }
    return merged;
  }

  static List<List<StagedFile>> group(List<StagedFile> files, long targetBytes) {
    List<List<StagedFile>> groups = new ArrayList<>();
    for (List<StagedFile> together :
        files.stream()
            .collect(groupingBy(StagedFile::subfolder, LinkedHashMap::new, toList()))
            .values()) {
      long bytes = targetBytes;
      for (StagedFile file : together) {
        if (bytes > targetBytes - file.file().length() || bytes == targetBytes) {
          groups.add(new ArrayList<>());
          bytes = 0;
        }
        groups.get(groups.size() - 1).add(file);
        bytes += file.file().length();
      }
    }
    return groups;
  }

  private static final class Merge implements Serializable {
    private static final long serialVersionUID = 1;

    private final Path folder;
    // Null to join the files byte for byte.
    private final @Nullable ReaderFactory readers;
    private final WriterFactory writers;
    private final SharedConfiguration conf;

    Merge(
        Path folder,
        @Nullable ReaderFactory readers,
        WriterFactory writers,
        SharedConfiguration conf) {
      this.folder = folder;
      this.readers = readers;
      this.writers = writers;
      this.conf = conf;
    }

    StagedFile apply(List<StagedFile> parts) throws IOException {
      String subfolder = parts.get(0).subfolder();
      String name = BucketFileName.of(0) + writers.extension();
      if (readers == null) {
        Path path = new Path(folder, UUID.randomUUID() + writers.extension());
        DataFiles.join(
            parts.stream().map(part -> part.file().path()).collect(toList()), path, conf.get());
        return new StagedFile(
            StagedFile.look(path, conf.get()),
            emptyList(),
            subfolder,
            name,
            StagedFile.rowsIn(parts).orElse(StagedFile.UNCOUNTED),
            null);
      }
      NewFile merged = new NewFile(folder, writers, conf.get());
      try {
        for (StagedFile part : parts) {
          try (BatchReader reader =
              readers.openUnchanged(part.file(), 0, part.file().length(), conf.get())) {
            for (ColumnarBatch batch = reader.next(); batch != null; batch = reader.next()) {
              batch.rowIterator().forEachRemaining(merged::write);
            }
          }
        }
      } catch (IOException | RuntimeException failure) {
        merged.abandon();
        throw failure;
      }
      return new StagedFile(merged.finish(), emptyList(), subfolder, name, merged.sureRows(), null);
    }
  }
}
