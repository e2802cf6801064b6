package dev.skep.format.text;

import org.apache.hadoop.hive.serde2.objectinspector.StructField;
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
            Object value = ((PrimitiveObjectInspector) field.getFieldObjectInspector()).getPrimitiveJavaObject(inspector.getStructFieldData(row, field));
            values.add(value == null ? null : value.toString());
          }
          return values;
        });
  }
}
