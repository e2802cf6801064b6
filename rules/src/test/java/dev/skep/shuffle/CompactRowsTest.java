package dev.skep.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompactRowsTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 7, 64, 65})
  void rowsComeBackByteForByteWithinTheRoomThatTheyAskFor(int columns) {
    Random random = new Random(columns);
    CompactRows compact = new CompactRows(columns);
    int fixedBytes = UnsafeRow.calculateBitSetWidthInBytes(columns) + columns * Long.BYTES;
    for (int round = 0; round < 500; round++) {
      ByteBuffer bytes =
          ByteBuffer.allocate(fixedBytes + Long.BYTES * random.nextInt(4))
              .order(ByteOrder.nativeOrder());
      while (bytes.hasRemaining()) {
        bytes.putLong(round % 9 == 0 ? -1 : random.nextLong() >>> 1 >>> random.nextInt(Long.SIZE));
      }
      UnsafeRow row = new UnsafeRow(columns);
      row.pointTo(bytes.array(), bytes.capacity());
      byte[] block = new byte[3 + compact.mostBytes(row)];
      random.nextBytes(block);

      int end = compact.write(row, block, 3);

      assertThat(end + 2 * Long.BYTES).isLessThanOrEqualTo(block.length);
      assertThat(compact.read(block, 3)).isEqualTo(end);
      assertThat(compact.row().getBytes()).isEqualTo(bytes.array());
    }
  }
}
