package dev.skep.format.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/**
 * Parquet's codecs, except that Snappy is called directly. Parquet's own path copies each page
 * twice more, through native buffers that it allocates for every file.
 */
final class PageCodecs implements CompressionCodecFactory {
  private final CodecFactory others;
  private final DirectSnappy snappy = new DirectSnappy();

  PageCodecs(Configuration conf) {
    this.others = new CodecFactory(conf, 0);
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    return codec == CompressionCodecName.SNAPPY ? snappy : others.getCompressor(codec);
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return codec == CompressionCodecName.SNAPPY ? snappy : others.getDecompressor(codec);
  }

  @Override
  public void release() {
    others.release();
  }

  /** Each result is valid until the next call, as with Parquet's own. */
  private static final class DirectSnappy implements BytesInputCompressor, BytesInputDecompressor {
    // Many tiny matches take longer to decode than a sixth of the page takes to read.
    private static final int LEAST_SAVING = 6;
    private static final int SMALL_PAGE_BYTES = 4096;
    // The tag of a literal whose length, less one, follows in four bytes.
    private static final byte LONG_LITERAL = (byte) 0xfc;

    private final PageBuffer input = new PageBuffer();
    private final PageBuffer output = new PageBuffer();

    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      input.load(page);
      output.truncate(0);
      byte[] target = output.room(Snappy.maxCompressedLength(input.size())).array();
      int size = Snappy.compress(input.array(), 0, input.size(), target, 0);
      boolean worthwhile =
          input.size() < SMALL_PAGE_BYTES || size <= input.size() - input.size() / LEAST_SAVING;
      return worthwhile ? BytesInput.from(target, 0, size) : asOneLiteral();
    }

    /** Snappy's form for bytes that are stored as they are, which any reader merely copies. */
    private BytesInput asOneLiteral() {
      return BytesInput.concat(
          BytesInput.fromUnsignedVarInt(input.size()),
          BytesInput.from(new byte[] {LONG_LITERAL}),
          BytesInput.fromInt(input.size() - 1),
          input.input());
    }

    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      input.load(page);
      // Snappy's native code trusts the length inside the page.
      if (Snappy.uncompressedLength(input.array(), 0, input.size()) != size) {
        throw new IOException("A page's size differs from that in its header");
      }
      output.truncate(0);
      byte[] target = output.room(size).array();
      return BytesInput.from(
          target, 0, Snappy.uncompress(input.array(), 0, input.size(), target, 0));
    }

    @Override
    public void decompress(ByteBuffer page, int compressedSize, ByteBuffer target, int size) {
      throw new UnsupportedOperationException("Pages are read on the heap");
    }

    @Override
    public CompressionCodecName getCodecName() {
      return CompressionCodecName.SNAPPY;
    }

    @Override
    public void release() {}
  }
}
