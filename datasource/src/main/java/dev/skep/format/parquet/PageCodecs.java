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
    private final Bytes input = new Bytes();
    private final Bytes output = new Bytes();

    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      input.load(page);
      output.truncate(0);
      byte[] target = output.room(Snappy.maxCompressedLength(input.size())).array();
      return BytesInput.from(target, 0, Snappy.compress(input.array(), 0, input.size(), target, 0));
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
