package dev.skep.format.serde;

import dev.skep.error.FileErrors;
import dev.skep.format.Storage;
import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.RowConverter;
import dev.skep.format.value.StoredTime;
import dev.skep.spark.HiveValues;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns Catalyst rows into a SerDe's records. */
public final class RowSerializer {
  private final Storage storage;
  private final Serde serde;
  private final StructObjectInspector inspector;
  private final RowConverter converter;
  private final DataType[] types;
  private final List<UnaryOperator<Object>> toHive = new ArrayList<>();
  private final @Nullable Object[] fields;

  public RowSerializer(Storage storage, ZoneId sessionZone, Configuration conf) {
    this.storage = storage;
    this.serde = new Serde(storage, conf);
    this.inspector =
        (StructObjectInspector)
            ObjectInspectorUtils.getStandardObjectInspector(
                serde.inspector(), ObjectInspectorUtils.ObjectInspectorCopyOption.JAVA);
    StructType stored =
        ColumnTypes.plain(
            (StructType) ColumnTypes.namedByPosition(serde.columns(), storage.columns()));
    this.converter =
        new RowConverter(
            storage.columns(), stored, StoredTime.writing(sessionZone, ZoneId.systemDefault()));
    this.types = Arrays.stream(stored.fields()).map(StructField::dataType).toArray(DataType[]::new);
    this.fields = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      toHive.add(
          HiveValues.toHive(
              inspector.getAllStructFieldRefs().get(i).getFieldObjectInspector(), types[i]));
    }
  }

  Serde serde() {
    return serde;
  }

  /** The record is valid until the next call. */
  public Writable serialize(InternalRow row) {
    InternalRow converted = converter.convert(row);
    for (int i = 0; i < fields.length; i++) {
      fields[i] = converted.isNullAt(i) ? null : toHive.get(i).apply(converted.get(i, types[i]));
    }
    try {
      return serde.serializer().serialize(fields, inspector);
    } catch (SerDeException failure) {
      throw FileErrors.serdeFailed(storage.serde(), failure);
    }
  }
}
