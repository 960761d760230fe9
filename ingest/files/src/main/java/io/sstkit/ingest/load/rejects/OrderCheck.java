package io.sstkit.ingest.load.rejects;

import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Slice;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.Table;
import io.sstkit.writer.sort.RowSource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds the mended or late records whose outcome depends on an order that is not known.
 *
 * <p>That is so if the table holds other data for the same cells, and its write time is one that
 * the record's {@link Place} doubts, or is equal to the record's own. A whole load would have let
 * the later record win, where Cassandra would now let the greater value win.
 */
public final class OrderCheck {
    private static final int MAX_NAMED = 10;

    private final TableSchema schema;
    private final Map<Long, Place> places;
    private final List<Table> stored;
    private final boolean isAllStored;
    private final boolean checksAll;
    private final List<String> refused = new ArrayList<>();

    /**
     * @param places by their times
     * @param isAllStored whether the tables still hold what the first load wrote
     * @param checksAll false to pass over the records that have none of the places
     */
    public OrderCheck(
            TableSchema schema,
            Map<Long, Place> places,
            List<Table> stored,
            boolean isAllStored,
            boolean checksAll) {
        this.schema = schema;
        this.places = places;
        this.stored = stored;
        this.isAllStored = isAllStored;
        this.checksAll = checksAll;
    }

    /** Names the keys of these rows whose place cannot be told. Empty if there are none. */
    public Optional<String> keysInDoubt(RowSource given) {
        try (RowCursor rows = given.open(TokenRange.ALL)) {
            while (refused.size() < MAX_NAMED && rows.nextPartition()) {
                checkPartition(rows);
            }
        }
        return Optional.of(
                        String.join("; ", refused)
                                + (refused.size() < MAX_NAMED ? "" : "; and perhaps more"))
                .filter(keys -> !keys.isEmpty());
    }

    private void checkPartition(RowCursor rows) {
        PartitionKey key = rows.partition().key();
        Clustering none = Clustering.bottom();
        checkDeletion(key, Slice.ALL, rows.partition().deletion(), none);
        checkWrite(key, Slice.ALL, rows.partition().staticRow(), true);
        Clustering rangeStart = none;
        while (refused.size() < MAX_NAMED && rows.nextRow()) {
            Row row = rows.row();
            Clustering at = row.clustering().copy();
            if (row.isMarker()) {
                checkDeletion(key, new Slice(rangeStart, at), row.rangeBefore(), rangeStart);
                rangeStart = at;
            } else {
                Slice slice =
                        new Slice(
                                at.withSide(Clustering.Side.BEFORE),
                                at.withSide(Clustering.Side.AFTER));
                checkDeletion(key, slice, row.deletion(), at);
                checkWrite(key, slice, row, false);
            }
        }
    }

    /**
     * A deletion wins a tie whichever record came first, so it is refused only if its place is in
     * doubt.
     */
    private void checkDeletion(PartitionKey key, Slice slice, Deletion deletion, Clustering at) {
        Place place = deletion.exists() ? places.get(deletion.timestamp() + 1) : null;
        if (place == null || place.isExact()) {
            return;
        }
        Predicate<Row> isInDoubt =
                row ->
                        place.doubts(row.liveness().timestamp())
                                || cells(row).stream()
                                        .anyMatch(
                                                cell ->
                                                        !cell.isTombstone()
                                                                && place.doubts(cell.timestamp()));
        if (!isAllStored || finds(key, slice, slice.isAll(), true, isInDoubt, other -> false)) {
            refuse(key, at);
        }
    }

    private void checkWrite(PartitionKey key, Slice slice, Row row, boolean isStatic) {
        List<Cell> cells = cells(row);
        List<Place> own = new ArrayList<>();
        cells.forEach(cell -> own.add(placeOf(cell)));
        if (row.liveness().exists()) {
            own.add(placeOf(row.liveness().timestamp()));
        }
        // Nothing else has the time of an exact place, unless its rejects were loaded before.
        boolean isSure =
                own.stream().allMatch(place -> place.isExact() && places.containsKey(place.time()));
        if ((!checksAll && own.stream().allMatch(Place::isExact))
                || own.isEmpty()
                || (!isAllStored && isSure)) {
            return;
        }
        Predicate<Deletion> mayHide =
                deletion -> own.stream().anyMatch(place -> place.doubts(deletion.timestamp()));
        Predicate<Row> clashes =
                other -> cells.stream().anyMatch(cell -> clashes(cell, row, other));
        if (!isAllStored || finds(key, slice, isStatic, !isStatic, clashes, mayHide)) {
            refuse(key, isStatic ? Clustering.bottom() : row.clustering());
        }
    }

    private boolean clashes(Cell cell, Row row, Row other) {
        Place place = placeOf(cell);
        List<Cell> theirs = column(other, cell);
        Predicate<Cell> isTie =
                each ->
                        each.timestamp() == cell.timestamp()
                                && !each.isTombstone()
                                && !cell.isTombstone();
        return theirs.stream().anyMatch(isTie.or(each -> place.doubts(each.timestamp())))
                && !values(theirs).equals(values(column(row, cell)));
    }

    private Place placeOf(Cell cell) {
        return placeOf(cell.timestamp() + (cell.isTombstone() ? 1 : 0));
    }

    /** A record that gives its own write time is placed by that. */
    private Place placeOf(long time) {
        return places.getOrDefault(time, Place.exactly(time));
    }

    /** Whether the table has such a row, or such a deletion, in the slice. */
    private boolean finds(
            PartitionKey key,
            Slice slice,
            boolean inStatics,
            boolean inRows,
            Predicate<Row> isRow,
            Predicate<Deletion> isDeletion) {
        for (Table table : stored) {
            try (RowCursor cursor = table.cursor(Scan.of(key).withSlices(List.of(slice)))) {
                if (!cursor.nextPartition()) {
                    continue;
                }
                if (isDeletion.test(cursor.partition().deletion())
                        || (inStatics && isRow.test(cursor.partition().staticRow()))) {
                    return true;
                }
                while (inRows && cursor.nextRow()) {
                    Row row = cursor.row();
                    if (row.isMarker()
                            ? isDeletion.test(row.rangeAfter())
                            : isDeletion.test(row.deletion()) || isRow.test(row)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static List<Cell> cells(Row row) {
        return IntStream.range(0, row.cellCount()).mapToObj(row::cell).toList();
    }

    private static List<Cell> column(Row row, Cell like) {
        return cells(row).stream()
                .filter(cell -> cell.column().name().equals(like.column().name()))
                .toList();
    }

    /** The paths and values of the live cells, to compare. */
    private static List<ByteBuffer> values(List<Cell> cells) {
        List<ByteBuffer> values = new ArrayList<>();
        for (Cell cell : cells) {
            if (!cell.isTombstone()) {
                values.add(slice(cell, cell.pathOffset(), cell.pathLength()));
                values.add(slice(cell, cell.valueOffset(), cell.valueLength()));
            }
        }
        return values;
    }

    private static ByteBuffer slice(Cell cell, int offset, int length) {
        return length > 0 ? ByteBuffer.wrap(cell.bytes(), offset, length) : ByteBuffer.allocate(0);
    }

    private void refuse(PartitionKey key, Clustering at) {
        StringJoiner name = new StringJoiner(", ", "(", ")");
        name.add(schema.partitionKeyType().format(Spelling.DUMP, key.bytes(), 0, key.length()));
        for (int i = 0; i < at.size() && at.length(i) != Clustering.NULL; i++) {
            name.add(
                    schema.clustering()
                            .get(i)
                            .type()
                            .format(Spelling.DUMP, at.bytes(), at.offset(i), at.length(i)));
        }
        if (!refused.contains(name.toString())) {
            refused.add(name.toString());
        }
    }
}
