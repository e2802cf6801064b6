package dev.skep.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.skep.spark.SharedConfiguration;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.sql.SparkSession;

/** Writes a Hadoop archive, version 3: the files' bytes end to end in parts, and two indexes. */
public final class HadoopArchive {
  private static final long PART_BYTES = 1L << 30;

  private final SortedMap<String, SortedSet<String>> children = new TreeMap<>();
  private final Map<String, String> fileEntries = new HashMap<>();
  private final List<List<DataFile>> parts = new ArrayList<>();
  private final String owner =
      Failable.call(() -> UserGroupInformation.getCurrentUser().getShortUserName());
  private long bytesInPart = PART_BYTES;

  /** Adds a folder, and those above it, by its path inside the archive. */
  public void addFolder(String relative) {
    link(pathOf(relative));
    children.putIfAbsent(pathOf(relative), new TreeSet<>());
  }

  public void addFile(String relative, DataFile file) {
    if (bytesInPart >= PART_BYTES) {
      parts.add(new ArrayList<>());
      bytesInPart = 0;
    }
    link(pathOf(relative));
    fileEntries.put(
        pathOf(relative),
        String.format(
            Locale.ROOT,
            "file part-%d %d %d %s ",
            parts.size() - 1,
            bytesInPart,
            file.length(),
            properties(file.modificationTime(), "644")));
    parts.get(parts.size() - 1).add(file);
    bytesInPart += file.length();
  }

  private static String pathOf(String relative) {
    return "/" + relative;
  }

  private void link(String path) {
    if (!path.equals("/")) {
      String parent = StringUtils.defaultIfEmpty(StringUtils.substringBeforeLast(path, "/"), "/");
      children
          .computeIfAbsent(parent, folder -> new TreeSet<>())
          .add(StringUtils.substringAfterLast(path, "/"));
      link(parent);
    }
  }

  public void write(SparkSession session, Path archive) {
    Map<Path, List<DataFile>> copies = new HashMap<>();
    IntStream.range(0, parts.size())
        .forEach(part -> copies.put(new Path(archive, "part-" + part), parts.get(part)));
    FileCopies.run(session, copies);

    Map<String, String> entries = new HashMap<>(fileEntries);
    children.forEach(
        (folder, names) ->
            entries.put(
                folder,
                "dir "
                    + properties(System.currentTimeMillis(), "755")
                    + " 0 0 "
                    + names.stream().map(name -> encode(name) + " ").collect(joining())));
    List<String> paths =
        entries.keySet().stream()
            .sorted(Comparator.comparingInt(HadoopArchive::hashOf))
            .collect(toList());
    byte[] index =
        paths.stream()
            .map(path -> encode(path) + " " + entries.get(path) + "\n")
            .collect(joining())
            .getBytes(UTF_8);
    FileOperations files = FileOperations.of(archive, SharedConfiguration.onDriver(session));
    files.write(new Path(archive, "_index"), index);
    files.write(
        new Path(archive, "_masterindex"),
        ("3 \n0 " + hashOf(paths.get(paths.size() - 1)) + " 0 " + index.length + " \n")
            .getBytes(UTF_8));
    files.write(new Path(archive, "_SUCCESS"), new byte[0]);
  }

  private static int hashOf(String path) {
    return path.hashCode() & Integer.MAX_VALUE;
  }

  private String properties(long modified, String octalMode) {
    return encode(
        modified
            + " "
            + Integer.parseInt(octalMode, 8)
            + " "
            + encode(owner)
            + " "
            + encode(owner));
  }

  private static String encode(String text) {
    return Failable.call(() -> URLEncoder.encode(text, UTF_8.name()));
  }
}
