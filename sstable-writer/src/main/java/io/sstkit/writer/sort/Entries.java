package io.sstkit.writer.sort;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.token.PartitionKey;

/**
 * The layout of an entry: one partition head, row or marker, with all that sorting it needs.
 *
 * <pre>
 * i32 sizes: a zero bit, 15 bits for the whole entry, 8 for the key and 8 for the sort key
 * i64 token
 * key
 * sort key: the byte-comparable form of the item's place; empty for a head, which so comes first
 * the head or item, as Data.db has it
 * </pre>
 *
 * If the sizes do not fit, the first field is that of the whole entry, inverted. The entry then
 * ends in the size of the key as u16, and that of the sort key as i32.
 */
final class Entries {
    /** Enough that a bucket of a full buffer fits a core's cache. */
    private static final int BUCKET_BITS = 10;

    static final int BUCKETS = 1 << BUCKET_BITS;

    private static final int TOKEN = 4;
    private static final int KEY = 12;

    private Entries() {}

    /** Buckets ascend with the token. */
    static int bucketOf(long token) {
        return (int) ((token ^ Long.MIN_VALUE) >>> (Long.SIZE - BUCKET_BITS));
    }

    static long firstTokenOf(int bucket) {
        return ((long) bucket << (Long.SIZE - BUCKET_BITS)) ^ Long.MIN_VALUE;
    }

    /** Starts an entry and returns where. The sort key is to be written next. */
    static int start(PartitionKey key, ByteWriter out) {
        int entry = out.size();
        byte[] bytes = out.reserve(KEY + key.length() + Bytes.OVERRUN);
        Bytes.putLong(bytes, entry + TOKEN, key.token());
        out.setSize(Bytes.copyLoosely(key.bytes(), 0, key.length(), bytes, entry + KEY));
        return entry;
    }

    /** Ends an entry whose head or item starts at {@code body}. */
    static void end(int entry, PartitionKey key, int body, ByteWriter out) {
        int size = out.size() - entry;
        int sortKeySize = body - key(entry) - key.length();
        if ((size >> 15 | key.length() >> 8 | sortKeySize >> 8) == 0) {
            Bytes.putInt(out.array(), entry, size << 16 | key.length() << 8 | sortKeySize);
        } else {
            out.writeShort(key.length());
            out.writeInt(sortKeySize);
            Bytes.putInt(out.array(), entry, ~(out.size() - entry));
        }
    }

    static int size(byte[] bytes, int entry) {
        int sizes = Bytes.getInt(bytes, entry);
        return sizes >= 0 ? sizes >> 16 : ~sizes;
    }

    static long token(byte[] bytes, int entry) {
        return Bytes.getLong(bytes, entry + TOKEN);
    }

    static int key(int entry) {
        return entry + KEY;
    }

    static int keySize(byte[] bytes, int entry) {
        int sizes = Bytes.getInt(bytes, entry);
        return sizes >= 0
                ? sizes >> 8 & 0xFF
                : Bytes.getShort(bytes, entry + ~sizes - Short.BYTES - Integer.BYTES) & 0xFFFF;
    }

    static boolean hasKey(byte[] bytes, int entry, byte[] key, int offset, int size) {
        return Bytes.equal(bytes, key(entry), keySize(bytes, entry), key, offset, size);
    }

    static int sortKey(byte[] bytes, int entry) {
        return key(entry) + keySize(bytes, entry);
    }

    static int sortKeySize(byte[] bytes, int entry) {
        int sizes = Bytes.getInt(bytes, entry);
        return sizes >= 0 ? sizes & 0xFF : Bytes.getInt(bytes, entry + ~sizes - Integer.BYTES);
    }

    static int body(byte[] bytes, int entry) {
        return sortKey(bytes, entry) + sortKeySize(bytes, entry);
    }
}
