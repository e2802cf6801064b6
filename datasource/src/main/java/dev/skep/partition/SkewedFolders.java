package dev.skep.partition;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.skep.commit.FolderFiles;
import dev.skep.files.DataFile;
import dev.skep.files.FilePaths;
import dev.skep.format.value.ColumnTypes;
import dev.skep.metastore.Folder;
import dev.skep.spark.Catalyst;
import dev.skep.spark.Scala;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/**
 * The subfolders of SKEWED BY ... STORED AS DIRECTORIES: one for each listed value, one for the
 * rest.
 */
public final class SkewedFolders {
  private static final String UNLISTED = "HIVE_DEFAULT_LIST_BUCKETING_DIR_NAME";

  private final int[] positions;
  // Each listed combination of values, by the name of its subfolder.
  private final Map<String, InternalRow> listed = new LinkedHashMap<>();
  private final StructType columns;
  // The subfolder for every other row. Like a listed one, it has a level for each column.
  private final String others;

  private SkewedFolders(SparkSession session, SkewedInfo skew, StructType tableColumns) {
    this.positions =
        skew.getSkewedColNames().stream()
            .mapToInt(name -> ColumnTypes.indexOf(tableColumns, name))
            .toArray();
    this.columns =
        new StructType(
            Arrays.stream(positions)
                .mapToObj(at -> tableColumns.fields()[at])
                .toArray(StructField[]::new));
    this.others = FileUtils.makeDefaultListBucketingDirName(skew.getSkewedColNames(), UNLISTED);
    PartitionValues values = new PartitionValues(session, columns);
    for (List<String> texts : skew.getSkewedColValues()) {
      InternalRow row = values.parse(texts);
      if (!row.anyNull()) {
        listed.put(FileUtils.makeListBucketingDirName(skew.getSkewedColNames(), texts), row);
      }
    }
  }

  /** Empty unless the folder is stored so. Buckets take precedence: Hive cannot have both. */
  public static Optional<SkewedFolders> of(SparkSession session, Folder folder) {
    StorageDescriptor descriptor = folder.descriptor();
    SkewedInfo skew = descriptor.getSkewedInfo();
    StructType columns = folder.table().dataColumns();
    boolean stored =
        descriptor.isStoredAsSubDirectories()
            && descriptor.getNumBuckets() <= 0
            && skew != null
            && skew.getSkewedColNamesSize() > 0
            && skew.getSkewedColNames().stream()
                .allMatch(name -> ColumnTypes.indexOf(columns, name) >= 0);
    return stored ? Optional.of(new SkewedFolders(session, skew, columns)) : Optional.empty();
  }

  public static String subfolderOf(DataFile file, Folder folder) {
    return FilePaths.relative(file.path().getParent(), folder.location());
  }

  public static Set<String> subfoldersOf(FolderFiles listed) {
    return listed.files().stream().map(file -> subfolderOf(file, listed.folder())).collect(toSet());
  }

  /** The subfolder for a row with the table's columns. */
  public Expression subfolder(List<Attribute> tableColumns) {
    List<Tuple2<Expression, Expression>> branches = new ArrayList<>();
    listed.forEach(
        (name, row) -> {
          Expression matches = Literal.TrueLiteral();
          for (int i = 0; i < positions.length; i++) {
            Attribute column = tableColumns.get(positions[i]);
            matches =
                new And(
                    matches,
                    new EqualTo(
                        column, new Literal(row.get(i, column.dataType()), column.dataType())));
          }
          branches.add(new Tuple2<>(matches, Catalyst.literal(name)));
        });
    return branches.isEmpty()
        ? Catalyst.literal(others)
        : new CaseWhen(Scala.seq(branches), Scala.some(Catalyst.literal(others)));
  }

  /**
   * Where appended rows go. The list can change between inserts, and this keeps true what {@link
   * #mayPass} relies on: no value with a subfolder of its own is also among the others.
   */
  public String appendedTo(String subfolder, Set<String> existing) {
    if (subfolder.equals(others)) {
      return existing.stream()
              .allMatch(name -> name.isEmpty() || name.equals(others) || listed.containsKey(name))
          ? others
          : "";
    }
    return existing.contains(subfolder) || !existing.contains(others) ? subfolder : others;
  }

  /** Whether a subfolder can hold a row that passes filters on the table's columns, by position. */
  public boolean mayPass(String subfolder, Set<String> existing, List<Expression> filters) {
    if (Arrays.stream(columns.fields()).anyMatch(field -> !comparesByEquals(field.dataType()))) {
      return true;
    }
    List<Optional<Set<Object>>> wanted =
        Arrays.stream(positions).mapToObj(at -> PossibleValues.of(filters, at)).collect(toList());
    if (!subfolder.equals(others)) {
      InternalRow values = listed.get(subfolder);
      return values == null || isWanted(values, wanted);
    }
    double combinations =
        wanted.stream()
            .mapToDouble(values -> values.isPresent() ? values.get().size() : Double.MAX_VALUE)
            .reduce(1, (a, b) -> a * b);
    return combinations
        > listed.entrySet().stream()
            .filter(
                entry -> existing.contains(entry.getKey()) && isWanted(entry.getValue(), wanted))
            .map(Map.Entry::getValue)
            .distinct()
            .count();
  }

  private boolean isWanted(InternalRow values, List<Optional<Set<Object>>> wanted) {
    return IntStream.range(0, positions.length)
        .allMatch(
            i ->
                !wanted.get(i).isPresent()
                    || wanted.get(i).get().contains(values.get(i, columns.fields()[i].dataType())));
  }

  private static boolean comparesByEquals(DataType type) {
    return type instanceof IntegralType
        || type instanceof DateType
        || type instanceof BooleanType
        || ColumnTypes.isText(type);
  }

  /**
   * What the metastore records: each listed combination that has a subfolder, with its location.
   */
  public static Map<List<String>, String> locations(SkewedInfo skew, FolderFiles listed) {
    Set<String> existing = subfoldersOf(listed);
    Map<List<String>, String> locations = new HashMap<>();
    for (List<String> texts : skew.getSkewedColValues()) {
      String name = FileUtils.makeListBucketingDirName(skew.getSkewedColNames(), texts);
      if (existing.contains(name)) {
        locations.put(texts, FilePaths.child(listed.folder().location(), name).toString());
      }
    }
    return locations;
  }
}
