package io.sstkit.core.row;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A row's cells as they are stored, not yet decoded. Most rows are only counted or written out
 * again, and for that the bytes are enough.
 *
 * <p>Invariant: each cell is the value of a simple column, and all have the same times. Those are
 * kept here, so a change to the row's liveness does not reach them. Unpacking uses the decoder, so
 * it is for the decoder's thread.
 */
public final class PackedCells {
    /** The decoder that left them packed. */
    public interface Source {
        /** One and the same object for all codecs that agree on these bytes. */
        Object encoding();

        /**
         * Adds the cells to the row. They were checked when they were packed, so it cannot fail.
         */
        void unpack(PackedCells cells, Row into);
    }

    private final Liveness times = new Liveness();
    private @Nullable Source source;
    private byte[] bytes = Bytes.EMPTY;
    private int offset;
    private int length;
    private boolean allColumns;

    PackedCells() {}

    void set(Source newSource, Liveness newTimes, ByteReader in, int start, boolean all) {
        if (source != newSource || bytes != in.array()) {
            source = newSource;
            bytes = in.array();
        }
        times.set(newTimes);
        offset = start;
        length = in.position() - start;
        allColumns = all;
    }

    void release() {
        bytes = Bytes.EMPTY;
    }

    void unpackInto(Row row) {
        requireNonNull(source).unpack(this, row);
    }

    /** Whether these bytes, after that liveness and in the wanted encoding, mean these cells. */
    public boolean fit(Liveness liveness, Object wanted) {
        return liveness.timestamp() == times.timestamp()
                && liveness.ttl() == times.ttl()
                && liveness.expiry() == times.expiry()
                && requireNonNull(source).encoding() == wanted;
    }

    /** The timestamp, TTL and expiry of every cell. Not to be changed. */
    public Liveness times() {
        return times;
    }

    public void setTimestamp(long timestamp) {
        times.set(timestamp, times.ttl(), times.expiry());
    }

    /** Whether every column of the encoding has a cell. */
    public boolean hasAllColumns() {
        return allColumns;
    }

    public int length() {
        return length;
    }

    public void openIn(ByteReader in) {
        in.wrap(bytes, offset, length);
    }

    public void writeTo(ByteWriter out) {
        out.write(bytes, offset, length);
    }
}
