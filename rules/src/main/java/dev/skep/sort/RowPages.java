package dev.skep.sort;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** Copies of rows in pages of memory, and a radix sort of the pointers to them. */
final class RowPages {
  /** A pointer and a word, and a second of each while sorting. */
  static final int OVERHEAD_PER_ROW = 5 * Long.BYTES;

  private static final int PAGE_BYTES = 256 << 10;
  private static final int FEW_ROWS = 48;
  private static final int LOOK_AHEAD = 32;
  private static final int CACHE_LINE = 64;

  private final SortKey[] keys;
  private final UnsafeRow row;
  private byte[][] pages = new byte[16][];
  private int pageCount;
  private byte[] page = new byte[0];
  private int used;
  private long[] pointers = new long[256];
  private long[] words = new long[0];
  private long[] sparePointers = new long[0];
  private long[] spareWords = new long[0];
  private int count;

  @SuppressWarnings("unused") // Keeps the reads that only warm the cache from being optimised away.
  private int touched;

  RowPages(SortKey[] keys, int columns) {
    this.keys = keys;
    this.row = new UnsafeRow(columns);
  }

  int size() {
    return count;
  }

  void add(UnsafeRow added) {
    int bytes = Long.BYTES + added.getSizeInBytes();
    if (page.length - CACHE_LINE - used < bytes) {
      page = new byte[Math.max(bytes, Math.min(PAGE_BYTES, 4096 + 2 * page.length)) + CACHE_LINE];
      pages = pageCount == pages.length ? Arrays.copyOf(pages, 2 * pageCount) : pages;
      pages[pageCount++] = page;
      used = 0;
    }
    pointers = count == pointers.length ? Arrays.copyOf(pointers, count + count / 2) : pointers;
    pointers[count++] = (long) (pageCount - 1) << Integer.SIZE | used;
    Platform.putInt(page, (long) Platform.BYTE_ARRAY_OFFSET + used, added.getSizeInBytes());
    added.writeToMemory(page, (long) Platform.BYTE_ARRAY_OFFSET + used + Long.BYTES);
    used += bytes;
  }

  /** The row at a place in the present order. It is valid until the next call. */
  UnsafeRow get(int place) {
    // Sorted rows lie all over memory. Asking for many at once lets their cache misses overlap.
    if (place % LOOK_AHEAD == 0) {
      int sum = 0;
      for (int ahead = place; ahead < Math.min(count, place + LOOK_AHEAD); ahead++) {
        byte[] bytes = pages[(int) (pointers[ahead] >>> Integer.SIZE)];
        sum += bytes[(int) pointers[ahead]] + bytes[(int) pointers[ahead] + CACHE_LINE];
      }
      touched = sum;
    }
    byte[] bytes = pages[(int) (pointers[place] >>> Integer.SIZE)];
    long at = (long) Platform.BYTE_ARRAY_OFFSET + (int) pointers[place];
    row.pointTo(bytes, at + Long.BYTES, Platform.getInt(bytes, at));
    return row;
  }

  /** Sorts by one word of the key, and then each run of equal words by the next. It is stable. */
  void sort() {
    words = new long[count];
    sparePointers = new long[count];
    spareWords = new long[count];
    Deque<int[]> runs = new ArrayDeque<>();
    addRun(runs, 0, count, 0, 0);
    for (int[] run = runs.poll(); run != null; run = runs.poll()) {
      sort(run[0], run[1], run[2], run[3], runs);
    }
  }

  private void addRun(Deque<int[]> runs, int from, int to, int key, int depth) {
    if (to - from > 1 && key < keys.length) {
      runs.push(new int[] {from, to, key, depth});
    }
  }

  private void sort(int from, int to, int keyIndex, int depth, Deque<int[]> runs) {
    SortKey key = keys[keyIndex];
    int nulls = 0;
    long differing = 0;
    for (int place = from; place < to; place++) {
      UnsafeRow next = get(place);
      if (key.isNull(next)) {
        sparePointers[nulls++] = pointers[place];
      } else {
        pointers[place - nulls] = pointers[place];
        words[place - nulls] = key.word(next, depth);
        differing |= words[place - nulls] ^ words[from];
      }
    }
    int start = key.nullsFirst ? from + nulls : from;
    int end = start + to - from - nulls;
    int nullStart = key.nullsFirst ? from : end;
    if (nulls > 0) {
      System.arraycopy(pointers, from, pointers, start, end - start);
      System.arraycopy(words, from, words, start, end - start);
      System.arraycopy(sparePointers, 0, pointers, nullStart, nulls);
      addRun(runs, nullStart, nullStart + nulls, keyIndex + 1, 0);
    }
    if (end - start <= FEW_ROWS) {
      insertionSort(start, end);
    } else {
      radixSort(start, end, differing);
    }
    for (int first = start, next = start + 1; first < end; next++) {
      if (next == end || words[next] != words[first]) {
        boolean deeper = key.continuesAfter(words[first]);
        addRun(runs, first, next, deeper ? keyIndex : keyIndex + 1, deeper ? depth + 1 : 0);
        first = next;
      }
    }
  }

  private void insertionSort(int from, int to) {
    for (int next = from + 1; next < to; next++) {
      long word = words[next];
      long pointer = pointers[next];
      int place = next;
      for (; place > from && Long.compareUnsigned(words[place - 1], word) > 0; place--) {
        words[place] = words[place - 1];
        pointers[place] = pointers[place - 1];
      }
      words[place] = word;
      pointers[place] = pointer;
    }
  }

  /** A byte at a time from the lowest, skipping those in which no word differs. */
  private void radixSort(int from, int to, long differing) {
    boolean inSpare = false;
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      if ((differing >>> shift & 0xff) != 0) {
        distribute(
            inSpare ? spareWords : words,
            inSpare ? sparePointers : pointers,
            inSpare ? words : spareWords,
            inSpare ? pointers : sparePointers,
            from,
            to,
            shift);
        inSpare = !inSpare;
      }
    }
    if (inSpare) {
      System.arraycopy(spareWords, from, words, from, to - from);
      System.arraycopy(sparePointers, from, pointers, from, to - from);
    }
  }

  private static void distribute(
      long[] words,
      long[] pointers,
      long[] toWords,
      long[] toPointers,
      int from,
      int to,
      int shift) {
    int[] places = new int[257];
    places[0] = from;
    for (int i = from; i < to; i++) {
      places[1 + ((int) (words[i] >>> shift) & 0xff)]++;
    }
    for (int digit = 1; digit < places.length; digit++) {
      places[digit] += places[digit - 1];
    }
    for (int i = from; i < to; i++) {
      int place = places[(int) (words[i] >>> shift) & 0xff]++;
      toWords[place] = words[i];
      toPointers[place] = pointers[i];
    }
  }
}
