package io.sstkit.format.chunk;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.CorruptFileException;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.ForwardingFolder;
import io.sstkit.storage.ForwardingReadableFile;
import io.sstkit.storage.ReadableFile;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** Digest.crc32: the CRC of all of Data.db as stored, in decimal digits. */
public final class Digest {
    private static final int BLOCK_SIZE = 256 << 10;

    /** Ten digits, and room for the line end that an editor may have added. */
    private static final int MAX_SIZE = 12;

    private final CRC32 crc = new CRC32();
    private long summedBytes;

    static void write(Descriptor sstable, long crc) {
        sstable.write(Component.DIGEST, Long.toString(crc).getBytes(StandardCharsets.US_ASCII));
    }

    /** Opens Data.db. Reads that go through it in order, from its start, are summed here. */
    public ChunkedFile open(Descriptor sstable) {
        return ChunkedFile.open(
                sstable.in(
                        new ForwardingFolder(sstable.folder()) {
                            @Override
                            public ReadableFile open(String name) {
                                ReadableFile file = super.open(name);
                                return name.equals(sstable.fileName(Component.DATA))
                                        ? watch(file)
                                        : file;
                            }
                        }));
    }

    private ReadableFile watch(ReadableFile data) {
        return new ForwardingReadableFile(data) {
            @Override
            public void read(long position, byte[] target, int offset, int length) {
                super.read(position, target, offset, length);
                if (position == summedBytes) {
                    crc.update(target, offset, length);
                    summedBytes += length;
                }
            }
        };
    }

    /**
     * Reads all of Data.db and compares it with its digest.
     *
     * @return false if there is no digest to compare with
     * @throws CorruptFileException if the two disagree
     */
    public static boolean check(Descriptor sstable) {
        if (!sstable.has(Component.DIGEST)) {
            return false;
        }
        new Digest().finish(sstable);
        return true;
    }

    /** Sums what is left of Data.db, and throws unless the SSTable has that digest. */
    public void finish(Descriptor sstable) {
        long stored = read(sstable);
        try (ReadableFile data = watch(sstable.open(Component.DATA))) {
            byte[] block = new byte[(int) Math.min(BLOCK_SIZE, data.size() - summedBytes)];
            while (summedBytes < data.size()) {
                data.read(
                        summedBytes,
                        block,
                        0,
                        (int) Math.min(block.length, data.size() - summedBytes));
            }
        }
        if (stored != crc.getValue()) {
            throw new CorruptFileException(
                    sstable.location(Component.DIGEST),
                    0,
                    "the digest is " + stored + ", but Data.db has the checksum " + crc.getValue());
        }
    }

    private static long read(Descriptor sstable) {
        try (ReadableFile file = sstable.open(Component.DIGEST)) {
            byte[] digits = file.size() > MAX_SIZE ? Bytes.EMPTY : file.readAll();
            return Long.parseLong(new String(digits, StandardCharsets.US_ASCII).strip());
        } catch (NumberFormatException e) {
            throw new CorruptFileException(
                    sstable.location(Component.DIGEST),
                    0,
                    "expected a checksum in decimal digits",
                    e);
        }
    }
}
