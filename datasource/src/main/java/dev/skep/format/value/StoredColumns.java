package dev.skep.format.value;

import dev.skep.format.BatchReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns to ask of one file, and how they become the columns that a query wants. */
public final class StoredColumns {
  private final StructType wanted;
  private final List<StructField> stored = new ArrayList<>();
  private final List<Integer> filePositions = new ArrayList<>();
  private final int[] sources;

  /**
   * @param matches for each wanted column, its position in the file or -1
   * @param fileColumn describes the file's column at a position
   */
  public StoredColumns(StructType wanted, int[] matches, IntFunction<StructField> fileColumn) {
    this.wanted = wanted;
    this.sources = new int[matches.length];
    for (int i = 0; i < matches.length; i++) {
      sources[i] = matches[i] < 0 ? -1 : stored.size();
      if (matches[i] >= 0) {
        stored.add(fileColumn.apply(matches[i]));
        filePositions.add(matches[i]);
      }
    }
  }

  /** Replaces each stored type with a function of it and of the wanted type. */
  public StoredColumns retype(BinaryOperator<DataType> type) {
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] >= 0) {
        StructField field = stored.get(sources[i]);
        stored.set(
            sources[i],
            ColumnTypes.field(
                field.name(), type.apply(field.dataType(), wanted.fields()[i].dataType())));
      }
    }
    return this;
  }

  public StructType schema() {
    return DataTypes.createStructType(stored);
  }

  public int[] filePositions() {
    return filePositions.stream().mapToInt(Integer::intValue).toArray();
  }

  /** The wanted columns whose values are the file's own, so that its statistics hold for them. */
  public Set<String> unconverted(StoredTime time) {
    Set<String> names = new HashSet<>();
    for (int i = 0; i < sources.length; i++) {
      StructField field = wanted.fields()[i];
      if (sources[i] >= 0
          && stored.get(sources[i]).name().equalsIgnoreCase(field.name())
          && conversion(i, time) == Conversion.NONE) {
        names.add(field.name());
      }
    }
    return names;
  }

  /** Gives the wanted columns from a reader of {@link #schema}. */
  public BatchReader convert(BatchReader reader, StoredTime time) {
    ConvertedReader.Column[] columns = new ConvertedReader.Column[sources.length];
    for (int i = 0; i < sources.length; i++) {
      StructField field = wanted.fields()[i];
      columns[i] =
          sources[i] < 0
              ? ConvertedReader.missing(field)
              : ConvertedReader.converted(
                  sources[i], stored.get(sources[i]).dataType(), field, conversion(i, time));
    }
    return new ConvertedReader(reader, columns);
  }

  private Conversion conversion(int column, StoredTime time) {
    StructField field = wanted.fields()[column];
    return new Conversions(time)
        .of(field.name(), stored.get(sources[column]).dataType(), field.dataType());
  }
}
