package io.sstkit.inspector.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.Numbers;
import io.sstkit.format.row.StoredValues;
import io.sstkit.inspector.dump.JsonSyntax.CellStart;
import io.sstkit.inspector.dump.JsonSyntax.CellSyntax;
import org.jspecify.annotations.Nullable;

/** Prints partitions as sstabledump's JSON. */
final class JsonPrinter implements Printer {
    private final CqlType[] clusteringTypes;
    private final JsonSyntax syntax;
    private final long now;
    private final @Nullable String sstable;
    private final ByteWriter out;
    private final KeyPrinter keys;
    private final ValuePrinter values;
    private final TimePrinter writeTimes;
    private final TimePrinter localTimes;
    private boolean hasItems;

    /** Each partition names the SSTable, if one is given. */
    JsonPrinter(
            TableSchema schema,
            JsonSyntax syntax,
            DumpOptions options,
            @Nullable String sstable,
            ByteWriter out) {
        this.clusteringTypes =
                schema.clustering().stream().map(Column::type).toArray(CqlType[]::new);
        this.syntax = syntax;
        this.now = options.now().getEpochSecond();
        this.sstable = sstable;
        this.out = out;
        this.keys = new KeyPrinter(schema, syntax, out);
        this.values = new ValuePrinter(out);
        this.writeTimes = new TimePrinter(options.rawTimes(), out);
        this.localTimes = new TimePrinter(options.rawTimes(), out);
    }

    @Override
    public void startPartition(Partition partition, long position) {
        out.write(syntax.partition);
        if (sstable != null) {
            out.write(syntax.sstable);
            out.writeByte('"');
            Ascii.write(sstable, out);
            Ascii.write("\",", out);
        }
        out.write(syntax.key);
        keys.columnsAndEnd(partition.key());
        position(syntax.partitionPosition, position);
        deletion(syntax.partitionDeletion, partition.deletion());
        out.write(syntax.rows);
        hasItems = !partition.staticRow().isEmpty();
        if (hasItems) {
            out.write(syntax.staticRow);
            position(syntax.rowPosition, position);
            row(partition.staticRow());
        }
    }

    @Override
    public void item(Row item, long position) {
        if (item.isMarker()) {
            if (hasItems) {
                out.writeByte(',');
            }
            marker(item);
        } else {
            if (hasItems && position != NO_POSITION) {
                position(syntax.laterRowAtPosition, position);
            } else {
                out.write(hasItems ? syntax.laterRow : syntax.firstRow);
                position(syntax.rowPosition, position);
            }
            row(item);
        }
        hasItems = true;
    }

    @Override
    public void endPartition() {
        out.write(hasItems ? syntax.endOfRows : syntax.endOfNoRows);
    }

    /** Prints what follows a row's position. */
    private void row(Row row) {
        boolean hasPlace = clusteringUnclosed(syntax.rowClustering, row.clustering());
        Liveness liveness = row.liveness();
        if (liveness.exists()) {
            out.write(hasPlace ? syntax.livenessAfterClustering : syntax.liveness);
            writeTimes.micros(liveness.timestamp());
            if (liveness.isExpiring()) {
                expiry(liveness.ttl(), liveness.expiry());
            }
        } else if (hasPlace) {
            out.write(syntax.endOfArray);
        }
        if (liveness.exists() && !row.deletion().exists()) {
            out.write(syntax.cellsAfterLiveness);
        } else {
            out.write(liveness.exists() ? syntax.endOfObject : Bytes.EMPTY);
            deletion(syntax.rowDeletion, row.deletion());
            out.write(syntax.cells);
        }
        for (int i = 0; i < row.cellCount(); i++) {
            cell(row.cell(i), i == 0, liveness);
        }
        out.write(row.cellCount() > 0 ? syntax.endOfCells : syntax.endOfNoCells);
    }

    /** Leaves the cell's closing brace to the piece that follows it. */
    private void cell(Cell cell, boolean isFirst, Liveness row) {
        CellSyntax starts = syntax.cell(cell.column());
        if (cell.isColumnDeletion()) {
            byte[] opening = starts.start(CellStart.COLUMN_DELETION, isFirst);
            deletion(opening, cell.timestamp(), cell.localTime());
            return;
        }
        try {
            content(cell, starts, isFirst);
        } catch (MalformedValueException e) {
            throw StoredValues.in(cell.column(), e);
        }
        if (!row.exists() || cell.timestamp() != row.timestamp()) {
            out.write(syntax.timestamp);
            writeTimes.micros(cell.timestamp());
        }
        if (cell.isExpiring() && cell.ttl() != row.ttl()) {
            expiry(cell.ttl(), cell.localTime());
        }
    }

    private void content(Cell cell, CellSyntax starts, boolean isFirst) {
        boolean deleted = cell.isTombstone();
        if (cell.hasPath()) {
            out.write(starts.start(CellStart.PATH, isFirst));
            path(cell);
            out.write(deleted ? syntax.deletionAfterPath : syntax.valueAfterPath);
        } else {
            out.write(starts.start(deleted ? CellStart.TOMBSTONE : CellStart.VALUE, isFirst));
        }
        if (deleted) {
            localTimes.seconds(cell.localTime());
            out.write(syntax.endOfObject);
        } else {
            values.json(cell.valueType(), cell.bytes(), cell.valueOffset(), cell.valueLength());
        }
    }

    private void path(Cell cell) {
        if (cell.column().type() instanceof UserType user) {
            byte[] name = user.fieldNames().get(cell.field()).getBytes(UTF_8);
            values.text(name, 0, name.length);
        } else {
            values.string(cell.pathType(), cell.bytes(), cell.pathOffset(), cell.pathLength());
        }
    }

    private void marker(Row marker) {
        boolean isBefore = marker.clustering().side() == Clustering.Side.BEFORE;
        boolean opens = marker.rangeAfter().exists();
        boolean closes = marker.rangeBefore().exists();
        out.write(opens && closes ? syntax.boundary : syntax.bound);
        if (opens) {
            bound(syntax.start, isBefore, marker.clustering(), marker.rangeAfter());
        }
        if (closes) {
            bound(syntax.end, !isBefore, marker.clustering(), marker.rangeBefore());
        }
        out.write(syntax.endOfMarker);
    }

    private void bound(byte[] opening, boolean inclusive, Clustering place, Deletion deletion) {
        out.write(opening);
        Ascii.write(inclusive ? "\"inclusive\"" : "\"exclusive\"", out);
        if (clusteringUnclosed(syntax.boundClustering, place)) {
            out.write(syntax.endOfArray);
        }
        deletion(syntax.boundDeletion, deletion);
        out.write(syntax.endOfBound);
    }

    /**
     * Prints all but the closing bracket. A place without values prints nothing, and gives false.
     */
    private boolean clusteringUnclosed(byte[] opening, Clustering place) {
        if (place.size() == 0) {
            return false;
        }
        for (int i = 0; i < clusteringTypes.length; i++) {
            out.write(i == 0 ? opening : syntax.comma);
            if (i >= place.size()) {
                Ascii.write("\"*\"", out);
            } else if (place.length(i) == Clustering.NULL) {
                Ascii.write("null", out);
            } else {
                values.json(clusteringTypes[i], place.bytes(), place.offset(i), place.length(i));
            }
        }
        return true;
    }

    private void position(byte[] opening, long position) {
        if (position != NO_POSITION) {
            out.write(opening);
            Numbers.writeLong(position, out);
        }
    }

    private void expiry(int ttl, long expiry) {
        out.write(syntax.ttl);
        Numbers.writeLong(ttl, out);
        out.write(syntax.expiresAt);
        localTimes.seconds(expiry);
        out.write(expiry <= now ? syntax.expired : syntax.notExpired);
    }

    private void deletion(byte[] opening, Deletion deletion) {
        if (deletion.exists()) {
            deletion(opening, deletion.timestamp(), deletion.localTime());
        }
    }

    private void deletion(byte[] opening, long timestamp, long localTime) {
        out.write(opening);
        writeTimes.micros(timestamp);
        out.write(syntax.localDeleteTime);
        localTimes.seconds(localTime);
        out.write(syntax.endOfObject);
    }
}
