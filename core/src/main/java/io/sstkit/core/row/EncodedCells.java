package io.sstkit.core.row;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The bytes from which a row's cells were decoded, so that an encoder can copy them instead of
 * encoding the cells again. They are noted only where no cell has times of its own.
 *
 * <p>Invariant: they are offered only while they still say what the cells say. The row forgets them
 * when it gains, loses or moves a cell, and times are checked on every offer. A decoded cell's
 * value must not be set in place.
 */
public final class EncodedCells {
    private @Nullable Object encoding;
    private byte[] bytes = Bytes.EMPTY;
    private int offset;
    private int length;
    private boolean expiring;
    private boolean allColumns;

    EncodedCells() {}

    /**
     * Notes the bytes from {@code start} up to the reader's position.
     *
     * @param newEncoding one and the same object for all codecs that agree on these bytes
     * @param expire whether the bytes say that every cell expires with the row, or that none does
     * @param all whether every column of the encoding has a cell
     */
    public void note(Object newEncoding, ByteReader in, int start, boolean expire, boolean all) {
        encoding = newEncoding;
        bytes = in.array();
        offset = start;
        length = in.position() - start;
        expiring = expire;
        allColumns = all;
    }

    void forget() {
        encoding = null;
    }

    void release() {
        forget();
        bytes = Bytes.EMPTY;
    }

    /** Whether the row's cells, in the wanted encoding, are just these bytes. */
    boolean standFor(Row row, Object wanted) {
        Liveness liveness = row.liveness();
        if (encoding != wanted || expiring != liveness.isExpiring()) {
            return false;
        }
        long differences = 0;
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            differences |= cell.timestamp() ^ liveness.timestamp();
            differences |= cell.localTime() ^ liveness.expiry();
            differences |= cell.ttl() ^ liveness.ttl();
        }
        return differences == 0;
    }

    /** Whether every column of the encoding has a cell. */
    public boolean hasAllColumns() {
        return allColumns;
    }

    public int length() {
        return length;
    }

    public void writeTo(ByteWriter out) {
        out.write(bytes, offset, length);
    }
}
