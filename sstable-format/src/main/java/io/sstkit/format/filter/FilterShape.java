package io.sstkit.format.filter;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.format.version.Version;
import io.sstkit.storage.ReadableFile;
import io.sstkit.storage.WritableFile;

/**
 * The header of Filter.db, and where it puts a key's bits.
 *
 * <pre>
 * i32  hash count
 * i32  word count
 * the bits, least significant first in each byte; before na, each word's bytes are reversed
 * </pre>
 */
record FilterShape(int hashCount, int wordCount, boolean reversedWords) {
    static final int HEADER_SIZE = 2 * Integer.BYTES;

    /** Far above what any false-positive chance calls for. */
    private static final int MAX_HASH_COUNT = 64;

    private static final int MIN_BITS_PER_KEY = 2;

    /** Reaches the lowest chance that Cassandra accepts, about 0.00007. */
    private static final int MAX_BITS_PER_KEY = 20;

    /** Keeps the filter of a handful of keys from filling up. */
    private static final int SPARE_BITS = 20;

    /** The fewest bits for each key, and then the fewest hashes, that meet the chance. */
    static FilterShape sizedFor(long keys, double falsePositiveChance, Version version) {
        int bitsPerKey = MIN_BITS_PER_KEY;
        while (bitsPerKey < MAX_BITS_PER_KEY
                && chance(bitsPerKey, bestHashCount(bitsPerKey)) > falsePositiveChance) {
            bitsPerKey++;
        }
        int hashes = bestHashCount(bitsPerKey);
        while (hashes > 1 && chance(bitsPerKey, hashes - 1) <= falsePositiveChance) {
            hashes--;
        }
        long words = (keys * bitsPerKey + SPARE_BITS + Long.SIZE - 1) / Long.SIZE;
        return new FilterShape(
                hashes, (int) Math.min(words, Integer.MAX_VALUE), version.hasOldFilterLayout());
    }

    private static int bestHashCount(int bitsPerKey) {
        return (int) Math.round(bitsPerKey * Math.log(2));
    }

    private static double chance(int bitsPerKey, int hashes) {
        return Math.pow(1 - Math.exp(-hashes / (double) bitsPerKey), hashes);
    }

    void write(WritableFile file) {
        ByteWriter header = new ByteWriter(HEADER_SIZE);
        header.writeInt(hashCount);
        header.writeInt(wordCount);
        file.write(header.array(), 0, header.size());
    }

    static FilterShape read(ReadableFile file, Version version) {
        byte[] header = new byte[HEADER_SIZE];
        file.read(0, header, 0, header.length);
        int hashes = Bytes.getInt(header, 0);
        int words = Bytes.getInt(header, Integer.BYTES);
        if (hashes < 1 || hashes > MAX_HASH_COUNT) {
            throw file.corruptAt(0, "expected 1 to " + MAX_HASH_COUNT + " hashes, found " + hashes);
        }
        FilterShape shape = new FilterShape(hashes, words, version.hasOldFilterLayout());
        long stored = file.size() - HEADER_SIZE;
        if (words < 1 || shape.byteCount() != stored) {
            throw file.corruptAt(
                    Integer.BYTES,
                    "expected " + words + " words of 8 bytes, found " + stored + " bytes");
        }
        return shape;
    }

    long byteCount() {
        return (long) wordCount * Long.BYTES;
    }

    /** 2^64 divided by the number of bits. */
    long reciprocal() {
        return Long.divideUnsigned(-1L, byteCount() * Byte.SIZE);
    }

    /**
     * The i-th bit of a key, counted through the bytes as they are stored. The reciprocal saves a
     * division, which would take longer than all else.
     */
    long storedBit(long h1, long h2, int i, long reciprocal) {
        long bits = byteCount() * Byte.SIZE;
        long hash = Math.abs(h2 + i * h1);
        if (hash < 0) {
            return stored(Math.abs(hash % bits));
        }
        // The quotient is exact or one too small.
        long over = hash - Math.multiplyHigh(hash, reciprocal) * bits - bits;
        return stored(over + (bits & (over >> 63)));
    }

    private long stored(long bit) {
        return reversedWords ? bit ^ (Long.SIZE - Byte.SIZE) : bit;
    }
}
