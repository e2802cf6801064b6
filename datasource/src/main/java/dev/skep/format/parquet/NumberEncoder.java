package dev.skep.format.parquet;

import static org.apache.spark.sql.catalyst.util.DateTimeConstants.MICROS_PER_DAY;

import dev.skep.format.value.ColumnTypes;
import dev.skep.format.value.NumberVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.ShortType;

/** Encodes values that fit a long, in the form that a {@link NumberVector} holds them. */
final class NumberEncoder extends ColumnEncoder {
  private static final int MOST_BYTES = 12;

  private final FlatType flat;
  private final DataType type;
  private final PageBuffer encoded = new PageBuffer();
  private long[] values = new long[64];
  private int count;
  private EntryTable table = new EntryTable();
  private long[] entries = new long[64];

  NumberEncoder(ColumnDescriptor descriptor, FlatType flat, DataType type, boolean dictionaries) {
    // Parquet's own writer uses no dictionary for the other types, so not every reader expects one.
    super(descriptor, dictionaries && flat != FlatType.BOOLEAN && flat != FlatType.FIXED_DECIMAL);
    this.flat = flat;
    this.type = type;
  }

  @Override
  int addValue(InternalRow row, int column) {
    if (count == values.length) {
      values = Arrays.copyOf(values, 4 * count);
    }
    values[count++] = read(row, column);
    return count * Long.BYTES;
  }

  private long read(InternalRow row, int column) {
    switch (flat) {
      case INT:
        return type instanceof ByteType
            ? row.getByte(column)
            : type instanceof ShortType ? row.getShort(column) : row.getInt(column);
      case BOOLEAN:
        return row.getBoolean(column) ? 1 : 0;
      case FLOAT:
        return Float.floatToIntBits(row.getFloat(column));
      case DOUBLE:
        return Double.doubleToLongBits(row.getDouble(column));
      case FIXED_DECIMAL:
        return ColumnTypes.unscaled(row, column, (DecimalType) type);
      default:
        return row.getLong(column);
    }
  }

  @Override
  void addRange(Statistics<?> statistics) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      long rank = rank(values[i]);
      least = Math.min(least, rank);
      greatest = Math.max(greatest, rank);
    }
    update(statistics, rank(least));
    update(statistics, rank(greatest));
  }

  /** Orders the bits of a float or double as its value is ordered. It is its own inverse. */
  private long rank(long bits) {
    return bits >= 0
        ? bits
        : flat == FlatType.DOUBLE
            ? bits ^ Long.MAX_VALUE
            : flat == FlatType.FLOAT ? bits ^ Integer.MAX_VALUE : bits;
  }

  private void update(Statistics<?> statistics, long value) {
    switch (flat) {
      case BOOLEAN:
        statistics.updateStats(value != 0);
        break;
      case INT:
        statistics.updateStats((int) value);
        break;
      case LONG:
        statistics.updateStats(value);
        break;
      case FLOAT:
        statistics.updateStats(Float.intBitsToFloat((int) value));
        break;
      case DOUBLE:
        statistics.updateStats(Double.longBitsToDouble(value));
        break;
      default:
        encode(new long[] {value}, 1);
        statistics.updateStats(
            Binary.fromConstantByteArray(Arrays.copyOf(encoded.array(), encoded.size())));
    }
  }

  @Override
  int[] lookUp() {
    int[] ids = new int[count];
    for (int i = 0; i < count; i++) {
      ids[i] = i > 0 && values[i] == values[i - 1] ? ids[i - 1] : idOf(values[i]);
    }
    return ids;
  }

  private int idOf(long value) {
    int id = table.placeOf(EntryTable.spread(value), entry -> entries[entry] == value);
    if (id == entries.length) {
      entries = Arrays.copyOf(entries, 4 * id);
    }
    entries[id] = value;
    return id;
  }

  private BytesInput encode(long[] numbers, int size) {
    encoded.truncate(0);
    ByteBuffer out = encoded.room(size * MOST_BYTES + Long.BYTES);
    int width = descriptor.getPrimitiveType().getTypeLength();
    for (int i = 0; i < size; i++) {
      long value = numbers[i];
      switch (flat) {
        case INT:
        case FLOAT:
          out.putInt((int) value);
          break;
        case FIXED_DECIMAL:
          out.putLong(i * width, Long.reverseBytes(value << (Long.SIZE - width * Byte.SIZE)));
          encoded.truncate((i + 1) * width);
          break;
        case INT96_TIMESTAMP:
          out.putLong(Math.floorMod(value, MICROS_PER_DAY) * 1000)
              .putInt((int) Math.floorDiv(value, MICROS_PER_DAY) + FlatType.JULIAN_DAY_OF_1970);
          break;
        case BOOLEAN:
          if (i % Byte.SIZE == 0) {
            out.put((byte) 0);
          }
          encoded.array()[i / Byte.SIZE] |= (byte) (value << (i % Byte.SIZE));
          break;
        default:
          out.putLong(value);
      }
    }
    return encoded.input();
  }

  @Override
  int dictionarySize() {
    return table.size();
  }

  @Override
  int dictionaryBytes() {
    return table.size() * Long.BYTES;
  }

  @Override
  BytesInput dictionary(int size) {
    return encode(entries, size);
  }

  @Override
  BytesInput plain() {
    return encode(values, count);
  }

  @Override
  void clearPage() {
    count = 0;
  }

  @Override
  void clearDictionary() {
    table = new EntryTable();
  }
}
