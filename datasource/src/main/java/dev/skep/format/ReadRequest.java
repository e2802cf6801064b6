package dev.skep.format;

import static java.util.stream.Collectors.toList;

import dev.skep.format.value.ColumnTypes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The part of a table that a query wants from each file. */
public final class ReadRequest implements Serializable {
  private static final long serialVersionUID = 1;

  private final StructType columns;
  private final StructType tableColumns;
  private final List<Filter> filters;

  /**
   * @param columns the wanted columns with the table's types, char and varchar kept and unused
   *     struct fields left out. One that a file lacks is NULL, and one of another type is
   *     converted.
   * @param filters hints for skipping data; Spark still evaluates them on every row
   */
  public ReadRequest(StructType columns, StructType tableColumns, List<Filter> filters) {
    this.columns = columns;
    this.tableColumns = tableColumns;
    this.filters = new ArrayList<>(filters);
  }

  public StructType columns() {
    return columns;
  }

  /** For each wanted column, its place among a file's columns if they match by position, or -1. */
  public int[] matchByPosition(int storedColumns) {
    return Arrays.stream(matchByName(Arrays.asList(tableColumns.fieldNames())))
        .map(at -> at < storedColumns ? at : -1)
        .toArray();
  }

  /** A file's column, under the names that the table gives to it and to its struct fields. */
  public StructField namedAsInTable(StructType stored, int position) {
    StructField declared = tableColumns.fields()[position];
    return ColumnTypes.field(
        declared.name(),
        ColumnTypes.namedByPosition(stored.fields()[position].dataType(), declared.dataType()));
  }

  /** For each wanted column, the place of the file's column of that name, or -1. */
  public int[] matchByName(List<String> storedNames) {
    return Arrays.stream(columns.fieldNames())
        .mapToInt(name -> ColumnTypes.indexOf(storedNames, name))
        .toArray();
  }

  /** The filters that mention only the given columns. */
  public List<Filter> filtersOn(Set<String> names) {
    return filters.stream()
        .filter(
            filter ->
                Arrays.stream(filter.v2references()).allMatch(path -> names.contains(path[0])))
        .collect(toList());
  }
}
