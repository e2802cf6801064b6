package dev.skep.format.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.BiFunction;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;

/** Parses lines with whichever LazySimpleSerDe it is loaded beside. */
public final class ReferenceText implements BiFunction<Properties, byte[], List<String>> {
  @Override
  public List<String> apply(Properties properties, byte[] line) {
    return Failable.call(
        () -> {
          LazySimpleSerDe serde = new LazySimpleSerDe();
          serde.initialize(null, properties);
          StructObjectInspector inspector = (StructObjectInspector) serde.getObjectInspector();
          Object row = serde.deserialize(new Text(line));
          List<String> values = new ArrayList<>();
          for (StructField field : inspector.getAllStructFieldRefs()) {
            Object value =
                ((PrimitiveObjectInspector) field.getFieldObjectInspector())
                    .getPrimitiveJavaObject(inspector.getStructFieldData(row, field));
            values.add(value == null ? null : value.toString());
          }
          return values;
        });
  }
}
