package dev.skep.bucket;

/** Reads a value's bytes where they lie, so that hashing it needs no copy. */
@FunctionalInterface
public interface ByteReader<T> {
  ByteReader<byte[]> ARRAY = (bytes, index) -> bytes[index];

  byte byteAt(T value, int index);
}
