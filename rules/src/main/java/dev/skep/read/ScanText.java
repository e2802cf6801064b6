package dev.skep.read;

import static java.util.stream.Collectors.joining;

import dev.skep.scan.ScanFile;
import dev.skep.scan.TableScan;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** What EXPLAIN says about a scan. */
final class ScanText {
  private ScanText() {}

  static List<String> of(TableScan scan, List<Expression> runtimeFilters, BucketUse use) {
    List<String> lines = new ArrayList<>();
    if (!scan.source().partitionColumns().isEmpty()) {
      lines.add(
          "PartitionFilters: " + named(scan, scan.filters().stream().filter(scan::isOnPartitions)));
    }
    lines.add("PushedFilters: " + StringUtils.abbreviate(scan.dataFilters().toString(), 200));
    if (!runtimeFilters.isEmpty()) {
      lines.add("RuntimeFilters: " + named(scan, runtimeFilters.stream()));
    }
    List<ScanFile> listed = scan.listed();
    List<ScanFile> selected = scan.selected();
    lines.add(
        String.format(
            "Files: %d of %d (%d skipped)",
            selected.size(), listed.size(), listed.size() - selected.size()));
    if (scan.source().declaredLayout().isPresent()) {
      long buckets = bucketsIn(listed);
      lines.add(
          String.format(
              "Buckets: %d of %d (%d skipped)",
              bucketsIn(selected), buckets, buckets - bucketsIn(selected)));
      long unproven = selected.stream().filter(file -> !file.facts().isPresent()).count();
      if (unproven > 0) {
        lines.add(
            "Unproven: "
                + unproven
                + (use.layout().isPresent()
                    ? " files, whose keys are checked first"
                    : " files, which no filter can skip until CHECK BUCKETS proves them"));
      }
      lines.add("Layout: " + use);
    }
    return lines;
  }

  /** The number of different buckets that some files are, or claim to be. */
  static long bucketsIn(List<ScanFile> files) {
    return files.stream()
        .filter(file -> file.claim().isPresent())
        .map(file -> BucketedFiles.bucketOf(file, file.claim().get().layout().count()))
        .filter(OptionalInt::isPresent)
        .distinct()
        .count();
  }

  private static String named(TableScan scan, Stream<Expression> filters) {
    return filters.map(filter -> scan.named(filter).toString()).collect(joining(", ", "[", "]"));
  }
}
