package io.sstkit.format.row;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.VInts;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Times;
import io.sstkit.format.version.Version;

/**
 * Times within items: vints of the difference from the header's bases. A timestamp's difference
 * wraps in 64 bits; the others wrap in 32 and are then sign-extended. So any base is legal, and a
 * time below its base merely takes nine bytes.
 */
final class TimeCodec {
    /** The room that {@link #putSizesAndLiveness} needs. */
    static final int MAX_SIZES_AND_LIVENESS = 5 * VInts.MAX_SIZE;

    private final long timestampBase;
    private final int localTimeBase;
    private final int ttlBase;
    private final Version version;
    private final long maxLocalTime;

    TimeCodec(SerializationHeader header, Version version) {
        this.timestampBase = header.minTimestamp();
        this.localTimeBase = (int) header.minLocalTime();
        this.ttlBase = header.minTtl();
        this.version = version;
        this.maxLocalTime = version.maxDeletionTime();
    }

    long timestampDelta(long timestamp) {
        return timestamp - timestampBase;
    }

    long timestampOf(long delta) {
        return delta + timestampBase;
    }

    int localTimeDelta(long localTime) {
        if (localTime > maxLocalTime) {
            throw UnstorableException.lateExpiry(localTime, version);
        }
        return (int) localTime - localTimeBase;
    }

    long localTimeOf(long delta) {
        return DeletionCodec.localTime((int) delta + localTimeBase, maxLocalTime);
    }

    int ttlDelta(int ttl) {
        return ttl - ttlBase;
    }

    int ttlOf(long delta) {
        return (int) delta + ttlBase;
    }

    /**
     * Writes a row from its size to its liveness, and returns the index after that.
     *
     * @param rest how many bytes of the row are to follow
     */
    int putSizesAndLiveness(
            byte[] target, int start, long previousSize, Liveness liveness, int rest) {
        if (liveness.isExpiring() || previousSize >= 0x80 || rest >= 0x7F - VInts.MAX_SIZE) {
            return putLongSizesAndLiveness(target, start, previousSize, liveness, rest);
        }
        // Both sizes take one byte, so the timestamp can be written before its length is known.
        int end = VInts.put(target, start + 2, timestampDelta(liveness.timestamp()));
        target[start] = (byte) (end - start - 1 + rest);
        target[start + 1] = (byte) previousSize;
        return end;
    }

    private int putLongSizesAndLiveness(
            byte[] target, int start, long previousSize, Liveness liveness, int rest) {
        long timestamp = timestampDelta(liveness.timestamp());
        int size = VInts.sizeOf(previousSize) + VInts.sizeOf(timestamp) + rest;
        int ttl = 0;
        int expiry = 0;
        if (liveness.isExpiring()) {
            ttl = ttlDelta(liveness.ttl());
            expiry = localTimeDelta(liveness.expiry());
            size += VInts.sizeOf(ttl) + VInts.sizeOf(expiry);
        }
        int at = VInts.put(target, VInts.put(target, start, size), previousSize);
        at = VInts.put(target, at, timestamp);
        return liveness.isExpiring() ? VInts.put(target, VInts.put(target, at, ttl), expiry) : at;
    }

    void writeTimestamp(long timestamp, ByteWriter out) {
        out.writeVInt(timestampDelta(timestamp));
    }

    long readTimestamp(ByteReader in) {
        return timestampOf(in.readVInt());
    }

    void writeLocalTime(long localTime, ByteWriter out) {
        out.writeVInt(localTimeDelta(localTime));
    }

    long readLocalTime(ByteReader in) {
        return localTimeOf(in.readVInt());
    }

    void writeTtl(int ttl, ByteWriter out) {
        out.writeVInt(ttlDelta(ttl));
    }

    int readTtl(ByteReader in) {
        int ttl = ttlOf(in.readVInt());
        if (ttl <= 0) {
            throw new MalformedValueException("expected a positive TTL, found " + ttl);
        }
        return ttl;
    }

    void writeDeletion(long timestamp, long localTime, ByteWriter out) {
        writeTimestamp(timestamp, out);
        writeLocalTime(localTime, out);
    }

    /** Writes what stands for "not deleted" where the format has no way to leave a deletion out. */
    void writeNoDeletion(ByteWriter out) {
        writeTimestamp(Times.NO_TIMESTAMP, out);
        int none = version.hasUnsignedDeletionTime() ? 0xFFFF_FFFF : Integer.MAX_VALUE;
        int delta = none - localTimeBase;
        out.writeVInt(delta);
    }

    /**
     * Releases write different local times for "not deleted", so it is recognised by its timestamp.
     */
    void readDeletion(ByteReader in, Deletion deletion) {
        deletion.set(readTimestamp(in), readLocalTime(in));
        if (!deletion.exists()) {
            deletion.clear();
        }
    }
}
