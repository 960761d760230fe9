package io.sstkit.format.filter;

import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.ReadableFile;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Answers probes from Filter.db. The first ones read single bytes, so that one look-up costs the
 * same in a filter of any size; a filter that is probed often moves into memory. Thread-safe.
 */
public final class BloomFilter implements AutoCloseable {
    /** A probe by position costs about as much as loading this many bytes. */
    private static final int BYTES_PER_PROBE = 8 << 10;

    /** Larger filters, of some 50 million keys, stay in the operating system's cache. */
    private static final int MAX_LOADED_BYTES = 64 << 20;

    private final @Nullable StoredBits bits;

    private BloomFilter(@Nullable StoredBits bits) {
        this.bits = bits;
    }

    public static BloomFilter open(Descriptor sstable) {
        if (!sstable.has(Component.FILTER)) {
            return new BloomFilter(null);
        }
        ReadableFile file = sstable.open(Component.FILTER);
        if (file.size() == 0) {
            file.close();
            return new BloomFilter(null);
        }
        try {
            return new BloomFilter(new StoredBits(file, FilterShape.read(file, sstable.version())));
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** False if Filter.db is missing or empty, so that every probe answers "maybe". */
    public boolean exists() {
        return bits != null;
    }

    /** Whether probes have stopped reading the file. */
    public boolean isInMemory() {
        return bits != null && bits.loaded != null;
    }

    /**
     * False means that the SSTable lacks the key with this hash, provided that the file is not
     * damaged.
     */
    public boolean mayContain(long h1, long h2) {
        return bits == null || bits.allSet(h1, h2);
    }

    /**
     * Whether it may contain all the keys whose h1 and h2 fill an array up to an index. That is
     * quicker than asking for each, because their reads from memory overlap.
     */
    public boolean mayContainAll(long[] hashes, int end) {
        boolean all = true;
        for (int at = 0; at < end; at += 2) {
            all &= mayContain(hashes[at], hashes[at + 1]);
        }
        return all;
    }

    @Override
    public void close() {
        if (bits != null) {
            bits.file.close();
        }
    }

    private static final class StoredBits {
        private final ReadableFile file;
        private final FilterShape shape;
        private final long reciprocal;
        private final AtomicLong probes = new AtomicLong();
        private volatile byte @Nullable [] loaded;

        StoredBits(ReadableFile file, FilterShape shape) {
            this.file = file;
            this.shape = shape;
            this.reciprocal = shape.reciprocal();
        }

        boolean allSet(long h1, long h2) {
            byte[] whole = loadedIfWorthIt();
            if (whole == null) {
                return allSetInFile(h1, h2);
            }
            int all = 1;
            for (int i = 0; i < shape.hashCount(); i++) {
                long bit = shape.storedBit(h1, h2, i, reciprocal);
                all &= whole[FilterShape.HEADER_SIZE + (int) (bit >>> 3)] >> (bit & 7);
            }
            return all != 0;
        }

        private boolean allSetInFile(long h1, long h2) {
            for (int i = 0; i < shape.hashCount(); i++) {
                long bit = shape.storedBit(h1, h2, i, reciprocal);
                if ((readByte(FilterShape.HEADER_SIZE + (bit >>> 3)) & (1 << (bit & 7))) == 0) {
                    return false;
                }
                if (i == 0) {
                    prefetchLaterBits(h1, h2);
                }
            }
            return true;
        }

        /** The first bit rules out half of the absent keys. The others are fetched side by side. */
        private void prefetchLaterBits(long h1, long h2) {
            for (int i = 1; i < shape.hashCount(); i++) {
                file.prefetch(
                        FilterShape.HEADER_SIZE + (shape.storedBit(h1, h2, i, reciprocal) >>> 3),
                        1);
            }
        }

        /** Exactly one probe sees the count at the threshold, and it does the loading. */
        private byte @Nullable [] loadedIfWorthIt() {
            if (loaded == null
                    && file.size() <= MAX_LOADED_BYTES
                    && probes.getAndIncrement() == file.size() / BYTES_PER_PROBE) {
                loaded = file.readAll();
            }
            return loaded;
        }

        private byte readByte(long position) {
            byte[] one = new byte[1];
            file.read(position, one, 0, 1);
            return one[0];
        }
    }
}
