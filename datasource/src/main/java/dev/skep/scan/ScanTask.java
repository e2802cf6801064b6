package dev.skep.scan;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.read.InputPartition;

/** The splits that one task reads. */
final class ScanTask implements InputPartition {
  private static final long serialVersionUID = 1;
  private static final int MOST_HOSTS = 3;

  final List<Split> splits;

  ScanTask(List<Split> splits) {
    this.splits = splits;
  }

  @Override
  public String[] preferredLocations() {
    Map<String, Long> bytes = new HashMap<>();
    for (Split split : splits) {
      for (String host : split.file.hostsAt(split.start)) {
        bytes.merge(host, split.length, Long::sum);
      }
    }
    return bytes.keySet().stream()
        .sorted(Comparator.<String, Long>comparing(bytes::get).reversed())
        .limit(MOST_HOSTS)
        .toArray(String[]::new);
  }
}
