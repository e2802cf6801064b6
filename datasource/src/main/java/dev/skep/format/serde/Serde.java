package dev.skep.format.serde;

import static java.util.stream.Collectors.joining;

import dev.skep.error.FileErrors;
import dev.skep.format.Storage;
import dev.skep.format.value.ColumnTypes;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.Serializer;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/** A table's SerDe, set up as Hive sets it up, with the types that it says it has. */
public final class Serde {
  public static final String LAZY_SIMPLE = LazySimpleSerDe.class.getName();

  /** Hive 3 and 4 read this key. */
  public static final String COLLECTION_DELIMITER = "collection.delim";

  /** Hive 2 and Spark read this one. */
  public static final String OLD_COLLECTION_DELIMITER = "colelction.delim";

  public static final String TIMESTAMP_FORMATS = "timestamp.formats";

  private final Storage storage;
  private final Properties properties;
  private final Deserializer deserializer;
  private final StructObjectInspector inspector;

  public Serde(Storage storage, Configuration conf) {
    this.storage = storage;
    this.properties = propertiesOf(storage);
    this.deserializer = instantiate(storage.serde(), Deserializer.class, conf);
    try {
      deserializer.initialize(conf, properties);
      this.inspector = (StructObjectInspector) deserializer.getObjectInspector();
    } catch (SerDeException failure) {
      throw FileErrors.serdeFailed(storage.serde(), failure);
    }
  }

  static <T> T instantiate(String className, Class<T> type, Configuration conf) {
    try {
      return type.cast(ReflectionUtils.newInstance(ClassUtils.getClass(className), conf));
    } catch (ClassNotFoundException missing) {
      throw FileErrors.missingClass(className, missing);
    }
  }

  Properties properties() {
    return properties;
  }

  StructObjectInspector inspector() {
    return inspector;
  }

  StructField field(int position) {
    return inspector.getAllStructFieldRefs().get(position);
  }

  /** The SerDe has the last word: OpenCSV's columns are all strings, whatever the table says. */
  StructType columns() {
    return (StructType) sparkType(TypeInfoUtils.getTypeInfoFromObjectInspector(inspector));
  }

  Object deserialize(Writable record) {
    try {
      return deserializer.deserialize(record);
    } catch (SerDeException failure) {
      throw FileErrors.serdeFailed(storage.serde(), failure);
    }
  }

  Serializer serializer() {
    return (Serializer) deserializer;
  }

  private static Properties propertiesOf(Storage storage) {
    StructType columns = storage.columns();
    if (storage.serde().equals(LAZY_SIMPLE)) {
      // Skep spells and parses these itself, since the Hive 2.3 inside Spark has other rules.
      boolean ownTimestamps = !storage.properties().containsKey(TIMESTAMP_FORMATS);
      columns =
          (StructType)
              ColumnTypes.replaceLeaves(
                  columns,
                  type ->
                      type instanceof DateType || (ownTimestamps && type instanceof TimestampType)
                          ? DataTypes.StringType
                          : type);
    }
    Properties properties = storage.javaProperties();
    properties.setProperty(
        "columns", String.join(",", columns.fieldNames()).toLowerCase(Locale.ROOT));
    properties.setProperty(
        "columns.types",
        Arrays.stream(columns.fields())
            .map(field -> field.dataType().catalogString())
            .collect(joining(":")));
    properties.setProperty("columns.comments", StringUtils.repeat('\0', columns.size() - 1));
    Optional.ofNullable(properties.getProperty(COLLECTION_DELIMITER))
        .ifPresent(delimiter -> properties.setProperty(OLD_COLLECTION_DELIMITER, delimiter));
    return properties;
  }

  private static DataType sparkType(TypeInfo type) {
    if (type instanceof StructTypeInfo) {
      StructTypeInfo fields = (StructTypeInfo) type;
      StructType struct = new StructType();
      for (int i = 0; i < fields.getAllStructFieldNames().size(); i++) {
        struct =
            struct.add(
                fields.getAllStructFieldNames().get(i),
                sparkType(fields.getAllStructFieldTypeInfos().get(i)));
      }
      return struct;
    }
    if (type instanceof ListTypeInfo) {
      return DataTypes.createArrayType(sparkType(((ListTypeInfo) type).getListElementTypeInfo()));
    }
    if (type instanceof MapTypeInfo) {
      MapTypeInfo map = (MapTypeInfo) type;
      return DataTypes.createMapType(
          sparkType(map.getMapKeyTypeInfo()), sparkType(map.getMapValueTypeInfo()));
    }
    return ColumnTypes.parse(type.getTypeName());
  }
}
