package io.sstkit.format.filter;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.format.chunk.ChunkReader;
import io.sstkit.format.chunk.ChunkWriter;
import io.sstkit.format.chunk.ChunkedFile;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.WritableFile;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes Filter.db for keys whose number is known only at the end. For one thread at a time.
 *
 * <p>The hashes wait until then, in memory at first and in a scratch file beyond that. The bits are
 * set one bounded stretch at a time, so memory does not grow with the number of keys.
 */
public final class BloomFilterWriter implements AutoCloseable {
    private static final int HASH_SIZE = 2 * Long.BYTES;
    private static final int MAX_HELD_BYTES = 2 << 20;
    private static final int MAX_STRETCH_BYTES = 16 << 20;

    private final Descriptor sstable;
    private final double falsePositiveChance;
    private final int maxHeldBytes;
    private final int maxStretchBytes;
    private final ByteWriter held = new ByteWriter();
    private @Nullable ChunkWriter spill;
    private long keys;

    public BloomFilterWriter(Descriptor sstable, double falsePositiveChance) {
        this(sstable, falsePositiveChance, MAX_HELD_BYTES, MAX_STRETCH_BYTES);
    }

    BloomFilterWriter(
            Descriptor sstable, double falsePositiveChance, int maxHeldBytes, int maxStretchBytes) {
        this.sstable = sstable;
        this.falsePositiveChance = falsePositiveChance;
        this.maxHeldBytes = maxHeldBytes;
        this.maxStretchBytes = maxStretchBytes;
    }

    /** Adds the key whose Murmur3 hash has these halves. */
    public void add(long h1, long h2) {
        if (!isWanted()) {
            return;
        }
        if (held.size() >= maxHeldBytes) {
            spillHeld();
        }
        held.writeLong(h1);
        held.writeLong(h2);
        keys++;
    }

    private boolean isWanted() {
        return falsePositiveChance < 1;
    }

    private void spillHeld() {
        if (spill == null) {
            spill = ChunkWriter.forIncompressibleScratch(sstable.folder(), spillName());
        }
        spill.write(held.array(), 0, held.size());
        held.clear();
    }

    private String spillName() {
        return sstable.name() + "-hashes.tmp";
    }

    /**
     * Writes and syncs Filter.db.
     *
     * @return false if there is no such file because the chance is 1, as in Cassandra
     */
    public boolean finish() {
        if (!isWanted()) {
            return false;
        }
        FilterShape shape = FilterShape.sizedFor(keys, falsePositiveChance, sstable.version());
        try (ChunkedFile spilled = spill == null ? null : spill.finish();
                WritableFile file = sstable.create(Component.FILTER)) {
            shape.write(file);
            byte[] bits = new byte[(int) Math.min(shape.byteCount(), maxStretchBytes)];
            for (long start = 0; start < shape.byteCount(); start += bits.length) {
                Arrays.fill(bits, (byte) 0);
                Stretch stretch = new Stretch(shape, start, bits);
                stretch.add(held.array(), held.size());
                if (spilled != null) {
                    stretch.add(spilled);
                }
                file.write(bits, 0, (int) Math.min(bits.length, shape.byteCount() - start));
            }
            file.sync();
        }
        close();
        return true;
    }

    /** Removes the scratch file, if there is one. */
    @Override
    public void close() {
        if (spill != null) {
            spill.close();
            spill = null;
            sstable.folder().delete(spillName());
        }
    }

    /** The bytes of the filter from {@code start} on. It ignores the bits that fall elsewhere. */
    private static final class Stretch {
        private final FilterShape shape;
        private final long reciprocal;
        private final long start;
        private final byte[] bits;

        Stretch(FilterShape shape, long start, byte[] bits) {
            this.shape = shape;
            this.reciprocal = shape.reciprocal();
            this.start = start;
            this.bits = bits;
        }

        /** A chunk's length is a power of two, so no hash straddles two chunks. */
        void add(ChunkedFile hashes) {
            byte[] chunk = new byte[hashes.chunkLength()];
            ChunkReader reader = hashes.newReader(4 * chunk.length);
            for (long i = 0; i < hashes.chunkCount(); i++) {
                add(chunk, reader.read(i, chunk, 0));
            }
        }

        void add(byte[] hashes, int length) {
            for (int at = 0; at < length; at += HASH_SIZE) {
                add(Bytes.getLong(hashes, at), Bytes.getLong(hashes, at + Long.BYTES));
            }
        }

        private void add(long h1, long h2) {
            for (int i = 0; i < shape.hashCount(); i++) {
                long bit = shape.storedBit(h1, h2, i, reciprocal);
                long index = (bit >>> 3) - start;
                if (index >= 0 && index < bits.length) {
                    bits[(int) index] |= (byte) (1 << (bit & 7));
                }
            }
        }
    }
}
