package dev.skep.format.value;

import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.VarcharType;
import org.apache.spark.unsafe.types.UTF8String;

/** Holds text to a char or varchar type: Hive cuts what is too long, and pads a char. */
public final class TextLengths {
  private TextLengths() {}

  public static UTF8String fit(UTF8String text, DataType type) {
    if (type instanceof VarcharType) {
      int length = ((VarcharType) type).length();
      return text.numBytes() <= length ? text : text.substring(0, length);
    }
    if (type instanceof CharType) {
      int length = ((CharType) type).length();
      return text.numChars() == length ? text : text.rpad(length, UTF8String.blankString(1));
    }
    return text;
  }

  static Conversion enforcing(DataType type) {
    return isLimited(type) ? text -> fit((UTF8String) text, type) : Conversion.NONE;
  }

  public static boolean isLimited(DataType type) {
    return type instanceof VarcharType || type instanceof CharType;
  }
}
