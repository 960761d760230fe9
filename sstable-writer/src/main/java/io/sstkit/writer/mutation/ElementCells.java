package io.sstkit.writer.mutation;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.SetType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.writer.mutation.ColumnChange.Action;

/**
 * Breaks the value of a complex column into a cell for each element.
 *
 * <p>A list's paths are time UUIDs made from the write time and the element's place. So a record
 * that is replayed overwrites its own elements, where Cassandra would double them.
 */
final class ElementCells {
    private static final int INDEX_BITS = 24;

    /** Cassandra prepends with times before 2010. */
    private static final long EARLIEST_APPEND_MICROS = 1_262_304_000_000_001L;

    /** Time UUIDs compare their last eight bytes as signed. */
    private static final long SIGN_BITS = 0x8080_8080_8080_8080L;

    private static final CqlType PATHS = new SetType(Types.BLOB, true);

    private static final CqlType LIST_PATHS = new ListType(Types.TIMEUUID, true);
    private static final int UUID_BYTES = 16;

    private final ElementCursor elements = new ElementCursor();
    private final ElementCursor givenPaths = new ElementCursor();
    private final WriteClock clock;

    ElementCells(WriteClock clock) {
        this.clock = clock;
    }

    /**
     * Appends a live cell for each element or field that is not null. Paths that the value does not
     * hold are appended to {@code values}; earlier cells keep its old array if it grows.
     */
    void addLive(ColumnChange change, ByteWriter values, Stamp stamp, long sequence, Row row) {
        Column column = change.column;
        CqlType.Kind kind = column.type().kind();
        elements.open(column.type(), values.array(), change.offset(), change.length());
        byte[] listPaths = change.listPaths;
        if (listPaths != null) {
            openPaths(listPaths, column);
        }
        while (elements.next()) {
            if (elements.length() < 0) {
                continue;
            }
            Cell cell = row.addCell(column).setTimes(stamp.timestamp, stamp.ttl, stamp.expiry);
            if (kind == CqlType.Kind.SET || kind == CqlType.Kind.MAP) {
                cell.setPath(values.array(), elements.offset(), elements.length());
                if (kind == CqlType.Kind.MAP && elements.next()) {
                    cell.setValue(values.array(), elements.offset(), elements.length());
                }
                continue;
            }
            int pathOffset = values.size();
            if (listPaths != null && givenPaths.next()) {
                values.write(listPaths, givenPaths.offset(), UUID_BYTES);
            } else if (kind == CqlType.Kind.LIST) {
                // Two loads may append at one write time, but never have the same load time.
                long time = clock.settleWrite(stamp.timestamp);
                boolean appends = change.action() == Action.ADD_ELEMENTS;
                writeListPath(
                        appends ? Math.max(time, clock.loadTime()) : time,
                        appends ? sequence + 1 : 0,
                        values);
            } else {
                values.writeShort(elements.index());
            }
            cell.setPath(values.array(), pathOffset, values.size() - pathOffset);
            cell.setValue(values.array(), elements.offset(), elements.length());
        }
    }

    /** Appends a tombstone for each path of the value, which is a set of them. */
    void addRemovals(ColumnChange change, ByteWriter values, Stamp stamp, Row row) {
        elements.open(PATHS, values.array(), change.offset(), change.length());
        while (elements.next()) {
            row.addCell(change.column)
                    .setPath(values.array(), elements.offset(), elements.length())
                    .delete(stamp.timestamp, stamp.deletedAt);
        }
    }

    /** Cells are stored in the order of their paths, so other paths would reorder the list. */
    private void openPaths(byte[] paths, Column column) {
        givenPaths.open(LIST_PATHS, paths, 0, paths.length);
        boolean fit = givenPaths.count() == elements.count();
        for (int previous = -1; fit && givenPaths.next(); previous = givenPaths.offset()) {
            fit =
                    givenPaths.length() == UUID_BYTES
                            && (previous < 0
                                    || Types.TIMEUUID.compare(
                                                    paths,
                                                    previous,
                                                    UUID_BYTES,
                                                    paths,
                                                    givenPaths.offset(),
                                                    UUID_BYTES)
                                            < 0);
        }
        if (!fit) {
            throw new MalformedValueException(
                    "column "
                            + column
                            + " needs one cell path for each element, in ascending order. If the list was edited, leave its cellpaths empty");
        }
        givenPaths.open(LIST_PATHS, paths, 0, paths.length);
    }

    /** The round puts the elements of each append after those that came before it. */
    private void writeListPath(long writeTime, long round, ByteWriter out) {
        if (elements.index() >>> INDEX_BITS != 0) {
            throw new MalformedValueException(
                    "expected a list of at most "
                            + (1 << INDEX_BITS)
                            + " elements, found "
                            + elements.count());
        }
        long micros = Math.min(Math.max(writeTime, EARLIEST_APPEND_MICROS), Times.MAX_UUID_MICROS);
        out.writeLong(Times.toUuidHighBits(micros));
        out.writeLong((round << INDEX_BITS | elements.index()) ^ SIGN_BITS);
    }
}
