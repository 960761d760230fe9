package io.sstkit.core.token;

import io.sstkit.core.bytes.Bytes;
import java.util.HexFormat;

/** A serialized partition key with its token. It owns its bytes, and can be set again and again. */
public final class PartitionKey {
    private long token;
    private byte[] bytes = Bytes.EMPTY;
    private int length;

    public long token() {
        return token;
    }

    /** The key is the first {@link #length()} bytes of this array. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public void set(long newToken, byte[] source, int offset, int newLength) {
        if (newLength + Bytes.OVERRUN > bytes.length) {
            bytes = new byte[Math.max(newLength + Bytes.OVERRUN, 2 * bytes.length)];
        }
        Bytes.copyLoosely(source, offset, newLength, bytes, 0);
        token = newToken;
        length = newLength;
    }

    public void set(PartitionKey other) {
        set(other.token, other.bytes, 0, other.length);
    }

    public boolean sameAs(PartitionKey other) {
        return token == other.token && Bytes.equal(bytes, 0, length, other.bytes, 0, other.length);
    }

    public PartitionKey copy() {
        PartitionKey copy = new PartitionKey();
        copy.set(this);
        return copy;
    }

    public byte[] toByteArray() {
        return Bytes.copy(bytes, 0, length);
    }

    @Override
    public String toString() {
        return "0x" + HexFormat.of().formatHex(bytes, 0, length);
    }
}
