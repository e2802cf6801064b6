package dev.skep.hash;

import static dev.skep.bucket.BucketingVersion.V1;
import static org.apache.spark.sql.catalyst.util.DateTimeConstants.MICROS_PER_SECOND;

import dev.skep.bucket.BucketingVersion;
import dev.skep.bucket.ByteReader;
import dev.skep.bucket.HashFunction;
import dev.skep.hash.ValueHash.OfDouble;
import dev.skep.hash.ValueHash.OfLong;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Picks the hash for each type, and remembers what the hashes that it picked depend on. */
final class ValueHashFactory {
  private static final int NANOS_PER_MICRO = 1000;
  private static final ByteReader<UTF8String> TEXT =
      (text, index) -> Platform.getByte(text.getBaseObject(), text.getBaseOffset() + index);

  private final ZoneId sessionZone;
  private final ZoneId jvmZone;
  private boolean usedSessionZone;
  private boolean usedJvmZone;
  private boolean reproducible = true;

  ValueHashFactory(ZoneId sessionZone, ZoneId jvmZone) {
    this.sessionZone = sessionZone;
    this.jvmZone = jvmZone;
  }

  boolean usedSessionZone() {
    return usedSessionZone;
  }

  boolean usedJvmZone() {
    return usedJvmZone;
  }

  boolean isReproducible() {
    return reproducible;
  }

  ValueHash create(DataType type, BucketingVersion version) {
    HashFunction hash = version.hash();
    if (type instanceof NullType) {
      return value -> 0;
    } else if (type instanceof BooleanType) {
      return value -> (Boolean) value ? 1 : 0;
    } else if (type instanceof ByteType) {
      return (OfLong) value -> (int) value;
    } else if (type instanceof ShortType) {
      return (OfLong) value -> hash.ofSmallint((short) value);
    } else if (type instanceof IntegerType
        || type instanceof DateType
        || type instanceof YearMonthIntervalType) {
      return (OfLong) value -> hash.ofInt((int) value);
    } else if (type instanceof LongType) {
      return (OfLong) hash::ofBigint;
    } else if (type instanceof FloatType) {
      return (OfDouble) value -> hash.ofFloat((float) value);
    } else if (type instanceof DoubleType) {
      return (OfDouble) hash::ofDouble;
    } else if (type instanceof DecimalType) {
      return value -> ofDecimal((Decimal) value, hash);
    } else if (type instanceof StringType) {
      return value -> hash.ofString((UTF8String) value, ((UTF8String) value).numBytes(), TEXT);
    } else if (type instanceof VarcharType) {
      return value -> hash.ofVarchar((UTF8String) value, ((UTF8String) value).numBytes(), TEXT);
    } else if (type instanceof CharType) {
      return value -> hash.ofVarchar((UTF8String) value, unpaddedLength((UTF8String) value), TEXT);
    } else if (type instanceof BinaryType) {
      // In version 2 Hive hashes its whole reused buffer, with what earlier rows left in it.
      reproducible &= version == V1;
      return value -> hash.ofVarchar((byte[]) value, ((byte[]) value).length, ByteReader.ARRAY);
    } else if (type instanceof TimestampNTZType) {
      return wallClock(version);
    } else if (type instanceof TimestampType) {
      return instant(version);
    } else if (type instanceof DayTimeIntervalType) {
      return (OfLong) micros -> ofInterval(micros, hash);
    } else if (type instanceof ArrayType) {
      return array((ArrayType) type, version);
    } else if (type instanceof MapType) {
      return map((MapType) type, version);
    } else if (type instanceof StructType) {
      return struct((StructType) type, version);
    } else if (type instanceof UserDefinedType) {
      return create(((UserDefinedType<?>) type).sqlType(), version);
    }
    // Hive has no such type, so any hash that keeps equal values together will do.
    reproducible = false;
    return Object::hashCode;
  }

  private OfLong wallClock(BucketingVersion version) {
    usedJvmZone |= version == V1;
    HashFunction hash = version.hash();
    return micros ->
        hash.ofTimestamp(
            Math.floorDiv(micros, MICROS_PER_SECOND),
            (int) Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO,
            jvmZone);
  }

  /** Hive's timestamp is a wall clock: the one that the session shows for Spark's instant. */
  private OfLong instant(BucketingVersion version) {
    usedSessionZone = true;
    OfLong wallClock = wallClock(version);
    ZoneRules rules = sessionZone.getRules();
    return micros -> {
      Instant second = Instant.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND));
      long offset = rules.getOffset(second).getTotalSeconds() * MICROS_PER_SECOND;
      return wallClock.ofLong(micros + offset);
    };
  }

  private ValueHash array(ArrayType type, BucketingVersion version) {
    ValueHash element = create(type.elementType(), version);
    DataType stored = storedAs(type.elementType());
    return value -> {
      ArrayData array = (ArrayData) value;
      int hash = 0;
      for (int index = 0; index < array.numElements(); index++) {
        int next = array.isNullAt(index) ? 0 : element.of(array.get(index, stored));
        hash = HashFunction.combine(hash, next);
      }
      return hash;
    };
  }

  private ValueHash map(MapType type, BucketingVersion version) {
    ValueHash keyHash = create(type.keyType(), version);
    // Hive hashes a map's values with version 1, whatever the table's version.
    ValueHash valueHash = create(type.valueType(), V1);
    DataType keyType = storedAs(type.keyType());
    DataType valueType = storedAs(type.valueType());
    return value -> {
      ArrayData keys = ((MapData) value).keyArray();
      ArrayData values = ((MapData) value).valueArray();
      int hash = 0;
      for (int index = 0; index < keys.numElements(); index++) {
        int ofValue = values.isNullAt(index) ? 0 : valueHash.of(values.get(index, valueType));
        hash += keyHash.ofNullable(keys.get(index, keyType)) ^ ofValue;
      }
      return hash;
    };
  }

  private ValueHash struct(StructType type, BucketingVersion version) {
    DataType[] types =
        Arrays.stream(type.fields()).map(StructField::dataType).toArray(DataType[]::new);
    ValueHash[] fields =
        Arrays.stream(types).map(field -> create(field, version)).toArray(ValueHash[]::new);
    Arrays.setAll(types, index -> storedAs(types[index]));
    return value -> {
      InternalRow row = (InternalRow) value;
      int hash = 0;
      for (int index = 0; index < fields.length; index++) {
        int next = row.isNullAt(index) ? 0 : fields[index].of(row.get(index, types[index]));
        hash = HashFunction.combine(hash, next);
      }
      return hash;
    };
  }

  private static DataType storedAs(DataType type) {
    return type instanceof CharType || type instanceof VarcharType ? DataTypes.StringType : type;
  }

  private static int ofDecimal(Decimal value, HashFunction hash) {
    return value.precision() <= Decimal.MAX_LONG_DIGITS() && value.scale() >= 0
        ? hash.ofDecimal(value.toUnscaledLong(), value.scale())
        : hash.ofDecimal(value.toJavaBigDecimal());
  }

  private static int ofInterval(long micros, HashFunction hash) {
    int nanos = (int) (micros % MICROS_PER_SECOND) * NANOS_PER_MICRO;
    return hash.ofInterval(micros / MICROS_PER_SECOND, nanos);
  }

  private static int unpaddedLength(UTF8String text) {
    int length = text.numBytes();
    while (length > 0 && TEXT.byteAt(text, length - 1) == ' ') {
      length--;
    }
    return length;
  }
}
