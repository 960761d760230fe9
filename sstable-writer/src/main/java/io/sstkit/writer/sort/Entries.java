package io.sstkit.writer.sort;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.token.PartitionKey;

/**
 * The layout of an entry: one partition head, row or marker, with all that sorting it needs.
 *
 * <pre>
 * i32 size of the whole entry
 * i64 token
 * u16 size of the key, i32 size of the sort key
 * key
 * sort key: the byte-comparable form of the item's place; empty for a head, which so comes first
 * the head or item, as Data.db has it
 * </pre>
 */
final class Entries {
    /** Enough that a bucket of a full buffer fits a core's cache. */
    private static final int BUCKET_BITS = 10;

    static final int BUCKETS = 1 << BUCKET_BITS;

    private static final int TOKEN = 4;
    private static final int KEY_SIZE = 12;
    private static final int SORT_KEY_SIZE = 14;
    private static final int KEY = 18;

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
        Bytes.putShort(bytes, entry + KEY_SIZE, key.length());
        out.setSize(Bytes.copyLoosely(key.bytes(), 0, key.length(), bytes, entry + KEY));
        return entry;
    }

    static void endSortKey(int entry, ByteWriter out) {
        Bytes.putInt(out.array(), entry + SORT_KEY_SIZE, out.size() - sortKey(out.array(), entry));
    }

    static void end(int entry, ByteWriter out) {
        Bytes.putInt(out.array(), entry, out.size() - entry);
    }

    static int size(byte[] bytes, int entry) {
        return Bytes.getInt(bytes, entry);
    }

    static long token(byte[] bytes, int entry) {
        return Bytes.getLong(bytes, entry + TOKEN);
    }

    static int key(int entry) {
        return entry + KEY;
    }

    static int keySize(byte[] bytes, int entry) {
        return Bytes.getShort(bytes, entry + KEY_SIZE) & 0xFFFF;
    }

    static boolean hasKey(byte[] bytes, int entry, byte[] key, int offset, int size) {
        return Bytes.equal(bytes, key(entry), keySize(bytes, entry), key, offset, size);
    }

    static int sortKey(byte[] bytes, int entry) {
        return key(entry) + keySize(bytes, entry);
    }

    static int sortKeySize(byte[] bytes, int entry) {
        return Bytes.getInt(bytes, entry + SORT_KEY_SIZE);
    }

    static int body(byte[] bytes, int entry) {
        return sortKey(bytes, entry) + sortKeySize(bytes, entry);
    }
}
