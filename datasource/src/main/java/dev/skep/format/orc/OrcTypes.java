package dev.skep.format.orc;

import dev.skep.format.value.ColumnTypes;
import java.util.List;
import org.apache.orc.TypeDescription;
import org.apache.spark.sql.execution.datasources.orc.OrcUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Translates between ORC's types and Spark's, keeping char and varchar. */
final class OrcTypes {
  private OrcTypes() {}

  static TypeDescription describe(DataType type) {
    if (type instanceof StructType) {
      TypeDescription struct = TypeDescription.createStruct();
      for (StructField field : ((StructType) type).fields()) {
        struct.addField(field.name(), describe(field.dataType()));
      }
      return struct;
    }
    if (type instanceof ArrayType) {
      return TypeDescription.createList(describe(((ArrayType) type).elementType()));
    }
    if (type instanceof MapType) {
      return TypeDescription.createMap(
          describe(((MapType) type).keyType()), describe(((MapType) type).valueType()));
    }
    return TypeDescription.fromString(OrcUtils.getOrcSchemaString(type));
  }

  static DataType sparkType(TypeDescription type) {
    List<TypeDescription> children = type.getChildren();
    switch (type.getCategory()) {
      case STRUCT:
        StructType struct = new StructType();
        for (int i = 0; i < children.size(); i++) {
          struct = struct.add(type.getFieldNames().get(i), sparkType(children.get(i)));
        }
        return struct;
      case LIST:
        return DataTypes.createArrayType(sparkType(children.get(0)));
      case MAP:
        return DataTypes.createMapType(sparkType(children.get(0)), sparkType(children.get(1)));
      case STRING:
        return DataTypes.StringType;
      default:
        return ColumnTypes.parse(type.toString());
    }
  }
}
