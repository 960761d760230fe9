package io.sstkit.core.token;

import io.sstkit.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * MurmurHash3 x64 128 as Cassandra computes it: unlike the standard, it sign-extends the bytes
 * after the last whole block. An instance holds the two halves of the latest hash.
 */
public final class Murmur3 {
    private static final long C1 = 0x87c37b91114253d5L;
    private static final long C2 = 0x4cf5ad432745937fL;
    private static final int BLOCK = 16;
    private static final long ONES = 0x0101010101010101L;

    private long first;
    private long second;

    public Murmur3 hash(byte[] key, int offset, int length) {
        hash(key, offset, length, this);
        return this;
    }

    /** The {@link #first} half alone, which needs no instance. */
    static long firstOf(byte[] key, int offset, int length) {
        return hash(key, offset, length, null);
    }

    private static long hash(byte[] key, int offset, int length, @Nullable Murmur3 halves) {
        long h1 = 0;
        long h2 = 0;
        int tail = offset + (length & -BLOCK);
        for (int at = offset; at < tail; at += BLOCK) {
            h1 ^= scrambleFirst(Bytes.getLongLittleEndian(key, at));
            h1 = (Long.rotateLeft(h1, 27) + h2) * 5 + 0x52dce729;
            h2 ^= scrambleSecond(Bytes.getLongLittleEndian(key, at + Long.BYTES));
            h2 = (Long.rotateLeft(h2, 31) + h1) * 5 + 0x38495ab5;
        }
        int rest = length % BLOCK;
        h1 ^= scrambleFirst(signExtendedWord(key, tail, Math.min(rest, Long.BYTES))) ^ length;
        h2 ^= scrambleSecond(signExtendedWord(key, tail + Long.BYTES, rest - Long.BYTES)) ^ length;
        h1 += h2;
        h2 += h1;
        h1 = avalanche(h1);
        h2 = avalanche(h2);
        h1 += h2;
        if (halves != null) {
            halves.first = h1;
            halves.second = h1 + h2;
        }
        return h1;
    }

    /** h1, from which the token comes. */
    public long first() {
        return first;
    }

    /** h2, which Bloom filters and partition tries use. */
    public long second() {
        return second;
    }

    private static long signExtendedWord(byte[] key, int offset, int length) {
        if (length > 0 && key.length - offset >= Long.BYTES) {
            // A negative byte inverts all bytes above it. The product counts those below each byte.
            long bytes =
                    Bytes.getLongLittleEndian(key, offset)
                            & -1L >>> (Long.SIZE - Byte.SIZE * length);
            return bytes ^ ((bytes << 1 & ONES) * ONES & ONES) * 0xFF;
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word ^= (long) key[offset + i] << (Byte.SIZE * i);
        }
        return word;
    }

    private static long scrambleFirst(long word) {
        return Long.rotateLeft(word * C1, 31) * C2;
    }

    private static long scrambleSecond(long word) {
        return Long.rotateLeft(word * C2, 33) * C1;
    }

    private static long avalanche(long hash) {
        long mixed = (hash ^ (hash >>> 33)) * 0xff51afd7ed558ccdL;
        mixed = (mixed ^ (mixed >>> 33)) * 0xc4ceb9fe1a85ec53L;
        return mixed ^ (mixed >>> 33);
    }
}
