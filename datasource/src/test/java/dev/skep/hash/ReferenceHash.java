package dev.skep.hash;

import dev.skep.bucket.BucketingVersion;
import dev.skep.testing.Hive3;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;

/** The hash as Hive 3.1.3 itself computes it. */
public interface ReferenceHash {
  ReferenceHash HIVE = Hive3.load(ReferenceHash.class, OnHive.class);

  /** A scalar is given as text, binary as bytes, an array or struct as a list and a map as one. */
  int hash(BucketingVersion version, String hiveType, Object value);

  /** Runs in Hive 3's class loader. */
  final class OnHive implements ReferenceHash {
    @Override
    public int hash(BucketingVersion version, String hiveType, Object value) {
      ObjectInspector type =
          TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(
              TypeInfoUtils.getTypeInfoFromTypeString(hiveType));
      Object writable = toWritable(value, type);
      // From Hive 3 on, getBucketHashCode is version 2.
      return version == BucketingVersion.V1
          ? ObjectInspectorUtils.hashCode(writable, type)
          : ObjectInspectorUtils.getBucketHashCode(
              new Object[] {writable}, new ObjectInspector[] {type});
    }

    private static Object toWritable(Object value, ObjectInspector type) {
      if (value == null) {
        return null;
      } else if (value instanceof byte[] bytes) {
        return new BytesWritable(bytes);
      } else if (type instanceof ListObjectInspector array) {
        ObjectInspector element = array.getListElementObjectInspector();
        return ((List<?>) value).stream().map(item -> toWritable(item, element)).toList();
      } else if (type instanceof MapObjectInspector map) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          entries.put(
              toWritable(entry.getKey(), map.getMapKeyObjectInspector()),
              toWritable(entry.getValue(), map.getMapValueObjectInspector()));
        }
        return entries;
      } else if (type instanceof StructObjectInspector struct) {
        List<Object> fields = new ArrayList<>();
        for (var field : struct.getAllStructFieldRefs()) {
          Object next = ((List<?>) value).get(fields.size());
          fields.add(toWritable(next, field.getFieldObjectInspector()));
        }
        return fields;
      }
      ObjectInspector text = PrimitiveObjectInspectorFactory.javaStringObjectInspector;
      return ObjectInspectorConverters.getConverter(text, type).convert(value);
    }
  }
}
