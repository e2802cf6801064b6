package dev.skep.format.parquet;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Finds a dictionary's entries by their hash. */
final class EntryTable {
  // One more than each entry's place; 0 for a free slot.
  private int[] slots = new int[64];
  private int[] hashes = new int[32];
  private int size;

  int size() {
    return size;
  }

  /** The place of the entry that passes the test. If there is none, it is added, at the end. */
  int placeOf(int hash, IntPredicate isEntry) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      if (isEntry.test(slots[slot] - 1)) {
        return slots[slot] - 1;
      }
    }
    hashes[size] = hash;
    slots[slot] = ++size;
    if (size == hashes.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    hashes = Arrays.copyOf(hashes, 4 * size);
    slots = new int[8 * size];
    for (int entry = 0; entry < size; entry++) {
      int slot = hashes[entry] & (slots.length - 1);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = entry + 1;
    }
  }

  static int spread(long bits) {
    return (int) (((bits ^ (bits >>> 32)) * 0x9e3779b97f4a7c15L) >>> 32);
  }
}
