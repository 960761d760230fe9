package io.sstkit.writer.output;

import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.work.Closing;
import io.sstkit.format.sstable.WrittenSSTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.Stream;

/**
 * Writes each cell, liveness and deletion to the series that its write time picks. Merged, the
 * series give the same rows again. For one thread.
 */
final class TimeSplitter implements AutoCloseable {
    private final List<Lane> lanes;
    private final LongToIntFunction laneOf;

    /** The lanes that have a part of the partition at hand, and of the item at hand. */
    private final List<Lane> inPartition = new ArrayList<>();

    private final List<Lane> inItem = new ArrayList<>();
    private final Deletion none = new Deletion();

    TimeSplitter(Output output, int count, LongToIntFunction laneOf) {
        this.lanes = Stream.generate(() -> new Lane(output.newSeries())).limit(count).toList();
        this.laneOf = laneOf;
    }

    /** Writes all that the cursor has, and returns the SSTables of each series. */
    List<List<WrittenSSTable>> write(RowCursor rows) {
        while (rows.nextPartition()) {
            Partition partition = rows.partition();
            splitHead(partition);
            while (rows.nextRow()) {
                splitItem(partition, rows.row());
            }
            for (int i = 0; i < inPartition.size(); i++) {
                inPartition.get(i).endPartition();
            }
            inPartition.clear();
        }
        return lanes.stream().map(lane -> lane.series.finish()).toList();
    }

    private void splitHead(Partition partition) {
        Deletion deletion = partition.deletion();
        if (deletion.exists()) {
            laneAt(deletion.timestamp(), partition).head.deletion().set(deletion);
        }
        // New data has only cells in its static rows.
        Row statics = partition.staticRow();
        for (int i = 0; i < statics.cellCount(); i++) {
            Cell cell = statics.cell(i);
            laneAt(cell.timestamp(), partition).head.staticRow().addCell(cell);
        }
    }

    private void splitItem(Partition partition, Row item) {
        if (item.isPackedWithoutDeletions() && !item.deletion().exists()) {
            laneAt(item.liveness().timestamp(), partition).append(item);
            return;
        }
        if (item.isMarker()) {
            splitMarker(partition, item);
        } else {
            splitRow(partition, item);
        }
        for (int i = 0; i < inItem.size(); i++) {
            Lane lane = inItem.get(i);
            lane.append(lane.part);
            lane.hasPart = false;
        }
        inItem.clear();
    }

    private void splitMarker(Partition partition, Row marker) {
        Deletion before = marker.rangeBefore();
        if (before.exists()) {
            partAt(before.timestamp(), partition, marker).rangeBefore().set(before);
        }
        Deletion after = marker.rangeAfter();
        if (after.exists()) {
            partAt(after.timestamp(), partition, marker).rangeAfter().set(after);
        }
    }

    private void splitRow(Partition partition, Row row) {
        if (row.liveness().exists()) {
            partAt(row.liveness().timestamp(), partition, row).liveness().set(row.liveness());
        }
        if (row.deletion().exists()) {
            partAt(row.deletion().timestamp(), partition, row).deletion().set(row.deletion());
        }
        for (int i = 0; i < row.cellCount(); i++) {
            partAt(row.cell(i).timestamp(), partition, row).addCell(row.cell(i));
        }
    }

    /** The part of the item that goes to this time's series, at first empty. */
    private Row partAt(long timestamp, Partition partition, Row item) {
        Lane lane = laneAt(timestamp, partition);
        if (!lane.hasPart) {
            lane.hasPart = true;
            lane.part.setMarker(item.clustering(), none, none);
            inItem.add(lane);
        }
        return lane.part;
    }

    private Lane laneAt(long timestamp, Partition partition) {
        Lane lane = lanes.get(laneOf.applyAsInt(timestamp));
        if (!lane.hasHead) {
            lane.hasHead = true;
            lane.head.key().set(partition.key());
            inPartition.add(lane);
        }
        return lane;
    }

    @Override
    public void close() {
        Closing.all(lanes, lane -> lane.series.close());
    }

    /** One series, with its parts of the partition and the item at hand. */
    private static final class Lane {
        final SSTableSeries series;
        final Partition head = new Partition();
        final Row part = new Row();
        boolean hasHead;
        boolean hasPart;
        private boolean isStarted;

        Lane(SSTableSeries series) {
            this.series = series;
        }

        void append(Row item) {
            start();
            series.writer().append(item);
        }

        private void start() {
            if (!isStarted) {
                isStarted = true;
                series.writer().startPartition(head);
            }
        }

        void endPartition() {
            start();
            series.writer().endPartition(head);
            series.finishIfFull();
            head.deletion().clear();
            head.staticRow().clear();
            hasHead = false;
            isStarted = false;
        }
    }
}
