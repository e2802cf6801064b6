package dev.skep.bucket;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** A layout kept in table properties, for a kind of table that has no place of its own for one. */
public final class LayoutProperties {
  private static final String COUNT = "skep.buckets.count";
  private static final String KEYS = "skep.buckets.keys";
  private static final String ORDER = "skep.buckets.order";
  private static final String DESCENDING = " DESC";

  private LayoutProperties() {}

  public static Map<String, String> of(BucketLayout layout) {
    Map<String, String> properties = new HashMap<>();
    properties.put(BucketingVersion.PROPERTY, Integer.toString(layout.version().number()));
    properties.put(COUNT, Integer.toString(layout.count()));
    properties.put(KEYS, String.join(",", layout.keys()));
    properties.put(ORDER, layout.order().stream().map(SortColumn::toString).collect(joining(",")));
    return properties;
  }

  /** Empty unless the properties hold a whole layout. */
  public static Optional<BucketLayout> read(Map<String, String> properties) {
    int count = NumberUtils.toInt(properties.get(COUNT));
    List<String> keys = Arrays.asList(StringUtils.split(properties.getOrDefault(KEYS, ""), ','));
    String version = properties.getOrDefault(BucketingVersion.PROPERTY, "1");
    if (count <= 0 || keys.isEmpty() || !version.matches("[12]")) {
      return Optional.empty();
    }
    List<SortColumn> order =
        Arrays.stream(StringUtils.split(properties.getOrDefault(ORDER, ""), ','))
            .map(
                column ->
                    column.endsWith(DESCENDING)
                        ? SortColumn.descending(StringUtils.removeEnd(column, DESCENDING))
                        : SortColumn.ascending(column))
            .collect(toList());
    return Optional.of(new BucketLayout(BucketingVersion.parse(version), keys, count, order));
  }
}
