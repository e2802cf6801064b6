package dev.skep.format.text;

import dev.skep.format.value.NumberVector;

/** Parses a field that is not empty into the bits that a {@link NumberVector} holds. */
interface FieldParser {
  /** False if the field is NULL. The array must reach a word past the field. */
  boolean parse(byte[] bytes, int start, int length, long[] values, int row);
}
