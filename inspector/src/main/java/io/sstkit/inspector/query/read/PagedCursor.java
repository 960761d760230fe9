package io.sstkit.inspector.query.read;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Slice;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One partition, copied a few rows at a time, with nothing open in between. An open cursor holds
 * buffers for every SSTable, which thousands of keys that are read side by side cannot each have.
 * It lends no markers, so it suits only a {@link LiveCursor}.
 */
public final class PagedCursor implements RowCursor {
    private final Source source;
    private final Source.Observer observer;
    private final int pageRows;
    private final Partition partition = new Partition();
    private final Deque<Row> page = new ArrayDeque<>(1);
    private Scan rest;
    private @Nullable Row row;
    private boolean started;

    /** The scan must be of one key. */
    public PagedCursor(Source source, Scan scan, Source.Observer observer, int pageRows) {
        this.source = source;
        this.rest = scan;
        this.observer = observer;
        this.pageRows = pageRows;
    }

    @Override
    public boolean nextPartition() {
        if (started) {
            close();
            return false;
        }
        boolean exists = fill();
        started = true;
        return exists;
    }

    @Override
    public boolean nextRow() {
        if (page.isEmpty() && !rest.slices().isEmpty()) {
            fill();
        }
        row = page.poll();
        return row != null;
    }

    /** Reads a page, and says whether any SSTable had something of the partition. */
    private boolean fill() {
        try (RowCursor cursor = source.cursor(rest, observer)) {
            boolean exists = cursor.nextPartition();
            if (exists && !started) {
                partition.key().set(cursor.partition().key());
                partition.deletion().set(cursor.partition().deletion());
                partition.staticRow().copyFrom(cursor.partition().staticRow(), new ByteWriter(0));
            }
            while (exists && page.size() < pageRows && cursor.nextRow()) {
                if (!cursor.row().isMarker()) {
                    page.add(cursor.row().copy());
                }
            }
            rest =
                    rest.withSlices(
                            page.size() < pageRows
                                    ? List.of()
                                    : slicesPast(page.getLast().clustering()));
            return exists;
        }
    }

    private List<Slice> slicesPast(Clustering lastRow) {
        Clustering edge =
                lastRow.withSide(rest.reversed() ? Clustering.Side.BEFORE : Clustering.Side.AFTER);
        Slice ahead =
                rest.reversed()
                        ? new Slice(Clustering.bottom(), edge)
                        : new Slice(edge, Clustering.top());
        ClusteringOrder order = source.table().order();
        return rest.slices().stream()
                .map(slice -> slice.intersect(ahead, order))
                .filter(slice -> !slice.isEmpty(order))
                .toList();
    }

    @Override
    public Partition partition() {
        return partition;
    }

    @Override
    public Row row() {
        return requireNonNull(row);
    }

    @Override
    public void close() {
        page.clear();
        rest = rest.withSlices(List.of());
    }
}
