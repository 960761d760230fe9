package io.sstkit.format.chunk;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.CompressionOptions;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** The payload is the chunk's length as a little-endian i32, then one LZ4 block. */
final class Lz4Codec extends ChunkCodec {
    private static final int PREFIX = Integer.BYTES;

    private final CompressionOptions options;

    private Lz4Codec(CompressionOptions options) {
        this.options = options;
    }

    static ChunkCodec create(CompressionOptions options) {
        return new Lz4Codec(options);
    }

    @Override
    int compress(byte[] chunk, int offset, int length, byte[] target, int targetOffset) {
        LZ4Compressor compressor =
                options.isLz4High()
                        ? Fastest.FACTORY.highCompressor(options.lz4HighLevel())
                        : Fastest.FACTORY.fastCompressor();
        Bytes.putInt(target, targetOffset, Integer.reverseBytes(length));
        return PREFIX + compressor.compress(chunk, offset, length, target, targetOffset + PREFIX);
    }

    @Override
    int decompress(
            byte[] payload, int offset, int length, byte[] target, int targetOffset, int room) {
        if (length <= PREFIX) {
            throw new MalformedValueException("is too short to hold an LZ4 block");
        }
        int claimed = Integer.reverseBytes(Bytes.getInt(payload, offset));
        checkFits(claimed, room);
        try {
            // It checks every bound, whatever the block says.
            return Fastest.FACTORY
                    .safeDecompressor()
                    .decompress(
                            payload,
                            offset + PREFIX,
                            length - PREFIX,
                            target,
                            targetOffset,
                            claimed);
        } catch (LZ4Exception e) {
            throw undecodable(e);
        }
    }

    /** The native library, or Java code where that cannot be loaded. */
    private static final class Fastest {
        static final LZ4Factory FACTORY = LZ4Factory.fastestInstance();
    }
}
