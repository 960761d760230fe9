package io.sstkit.writer.sort;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.row.RowDecoder;

/**
 * Looks in a sort buffer for a deletion of a row, range or partition that hides none of the
 * buffer's own writes. Such a deletion is meant for data that lies elsewhere.
 */
final class UnmetDeletions {
    private static final long NONE = Long.MAX_VALUE;

    private final SortBuffer buffer;
    private final SortedBucket sorted;
    private final RowDecoder decoder;
    private final ByteReader in = new ByteReader();
    private final Partition head = new Partition();
    private final Row row = new Row();
    private final Scope partition = new Scope();
    private final Scope range = new Scope();
    private final Scope place = new Scope();

    /** The newest deletion of some rows, and their oldest write. */
    private static final class Scope {
        private final Deletion deletion = new Deletion();
        private long oldestWrite = NONE;

        /** Returns whether its deletion is unmet, and starts afresh. */
        boolean end() {
            boolean isUnmet = deletion.exists() && deletion.timestamp() < oldestWrite;
            deletion.clear();
            oldestWrite = NONE;
            return isUnmet;
        }
    }

    UnmetDeletions(SortBuffer buffer, SortContext context) {
        this.buffer = buffer;
        this.sorted = buffer.newRoom(TokenRange.ALL, context.partitioner);
        this.decoder = new RowDecoder(context.layout);
    }

    boolean exist() {
        for (int bucket = 0; bucket < Entries.BUCKETS; bucket++) {
            buffer.gather(bucket, TokenRange.ALL, sorted);
            sorted.sort();
            for (int i = 0; i < sorted.size(); i++) {
                if (read(i)
                        || (!sorted.continuesPlace(i + 1) && place.end())
                        || (!sorted.continuesPartition(i + 1) && partition.end())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns whether the entry ends a range whose deletion is unmet. */
    private boolean read(int index) {
        byte[] bytes = sorted.bytes(index);
        int entry = sorted.entry(index);
        int body = Entries.body(bytes, entry);
        in.wrap(bytes, body, entry + Entries.size(bytes, entry) - body);
        if (Entries.sortKeySize(bytes, entry) == 0) {
            decoder.readHead(in, head);
            partition.deletion.raiseTo(head.deletion());
            note(head.staticRow());
            return false;
        }
        decoder.readItem(in, row);
        if (!row.isMarker()) {
            place.deletion.raiseTo(row.deletion());
            note(row);
            return false;
        }
        boolean isUnmet = row.rangeBefore().exists() && range.end();
        if (!range.deletion.exists()) {
            range.oldestWrite = NONE;
        }
        range.deletion.raiseTo(row.rangeAfter());
        return isUnmet;
    }

    private void note(Row written) {
        long oldest = written.liveness().exists() ? written.liveness().timestamp() : NONE;
        for (int i = 0; i < written.cellCount(); i++) {
            if (!written.cell(i).isTombstone()) {
                oldest = Math.min(oldest, written.cell(i).timestamp());
            }
        }
        partition.oldestWrite = Math.min(partition.oldestWrite, oldest);
        range.oldestWrite = Math.min(range.oldestWrite, oldest);
        place.oldestWrite = Math.min(place.oldestWrite, oldest);
    }
}
