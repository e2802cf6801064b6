package dev.skep.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.files.DataFile;
import dev.skep.files.DataFiles;
import dev.skep.files.FileOperations;
import dev.skep.files.FilePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The directives of a script case that look at files, or change them behind the engine's back. */
final class CaseFiles {
  private final FileSystem fs;

  CaseFiles(FileSystem fs) {
    this.fs = fs;
  }

  List<String> run(String verb, String first, String last) throws IOException {
    Path folder = new Path(first);
    switch (verb) {
      case "put" ->
          FileOperations.of(fs)
              .write(new Path(last), Files.readAllBytes(java.nio.file.Path.of(first)));
      case "remove" -> fs.delete(folder, true);
      case "names" -> {
        return Arrays.stream(fs.listStatus(folder))
            .map(entry -> entry.getPath().getName())
            .filter(name -> !DataFiles.isHidden(name))
            .sorted()
            .toList();
      }
      default -> {
        return describe(verb, contents(folder));
      }
    }
    return List.of();
  }

  private static List<String> describe(String verb, SortedMap<String, List<String>> files) {
    return switch (verb) {
      case "files" -> List.of(Integer.toString(files.size()));
      case "folders" ->
          files.keySet().stream()
              .map(name -> name.contains("/") ? StringUtils.substringBeforeLast(name, "/") : ".")
              .distinct()
              .sorted()
              .toList();
      case "lines" ->
          files.entrySet().stream()
              .map(file -> file.getKey() + ": " + String.join(" | ", file.getValue()))
              .toList();
      case "buckets" -> {
        SortedMap<String, List<String>> buckets = new TreeMap<>();
        files.forEach(
            (name, lines) ->
                buckets
                    .computeIfAbsent(
                        name.replaceFirst("(^|/)0*(\\d+)[^/]*$", "$1#$2"),
                        bucket -> new ArrayList<>())
                    .addAll(lines));
        buckets
            .values()
            .forEach(
                lines ->
                    lines.sort(
                        Comparator.comparing(
                            line -> line.codePoints().toArray(), Arrays::compare)));
        yield describe("lines", buckets);
      }
      default -> throw new IllegalArgumentException("Unknown directive: " + verb);
    };
  }

  /**
   * The lines of each file that holds data. A LOCAL directory has the same path on this machine.
   */
  private SortedMap<String, List<String>> contents(Path path) throws IOException {
    FileSystem holder = fs.exists(path) ? fs : FileSystem.getLocal(fs.getConf());
    Path folder = holder.makeQualified(path);
    SortedMap<String, List<String>> files = new TreeMap<>();
    for (DataFile file : DataFiles.under(folder, fs.getConf())) {
      if (file.length() > 0) {
        String text = new String(FileOperations.of(holder).read(file.path()).get(), UTF_8);
        files.put(
            FilePaths.relative(file.path(), folder),
            text.replace("\1", "^A").replace("\2", "^B").replace("\3", "^C").lines().toList());
      }
    }
    return files;
  }
}
