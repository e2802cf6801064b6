package dev.skep.bucket;

/**
 * Murmur3 (x86, 32 bits) as Hive has it. Hive sign-extends the one to three bytes after the last
 * whole block, so no library's Murmur3 gives the same result.
 */
final class HiveMurmur3 {
  private static final int SEED = 104_729;

  private HiveMurmur3() {}

  static <T> int ofBytes(T value, int length, ByteReader<T> bytes) {
    int hash = SEED;
    int index = 0;
    for (; index + 4 <= length; index += 4) {
      int block =
          (bytes.byteAt(value, index) & 0xff)
              | (bytes.byteAt(value, index + 1) & 0xff) << 8
              | (bytes.byteAt(value, index + 2) & 0xff) << 16
              | bytes.byteAt(value, index + 3) << 24;
      hash = addBlock(hash, block);
    }
    int tail = 0;
    for (int shift = 0; index < length; index++, shift += 8) {
      tail ^= bytes.byteAt(value, index) << shift;
    }
    return finish(hash, tail, length);
  }

  /** The hash of a number's last {@code length} bytes, from 1 to 8, most significant first. */
  static int ofBigEndian(long value, int length) {
    long unread = Long.reverseBytes(value << (Long.SIZE - 8 * length));
    int hash = SEED;
    for (int block = 0; block < length / 4; block++, unread >>>= 32) {
      hash = addBlock(hash, (int) unread);
    }
    int tail = 0;
    for (int shift = 0; shift < 8 * (length % 4); shift += 8) {
      tail ^= (byte) (unread >>> shift) << shift;
    }
    return finish(hash, tail, length);
  }

  private static int addBlock(int hash, int block) {
    return Integer.rotateLeft(hash ^ scramble(block), 13) * 5 + 0xe6546b64;
  }

  private static int scramble(int block) {
    return Integer.rotateLeft(block * 0xcc9e2d51, 15) * 0x1b873593;
  }

  private static int finish(int blocks, int tail, int length) {
    int hash = blocks ^ scramble(tail) ^ length;
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash ^ (hash >>> 16);
  }
}
