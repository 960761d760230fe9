package io.sstkit.writer.sort;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.merge.ActiveDeletion;
import io.sstkit.core.merge.RowMerger;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.StoredRun;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.row.RowDecoder;
import org.jspecify.annotations.Nullable;

/**
 * A token range of the sort buffer in merged form. It sorts a bucket at a time, and folds the
 * entries for one place together in their order of arrival.
 */
final class BufferCursor implements RowCursor {
    private final SortBuffer buffer;
    private final TokenRange range;
    private final SortedBucket sorted;
    private final RowDecoder decoder;
    private final ByteReader in = new ByteReader();
    private final StoredRun run = new Run();
    private final RowMerger merger;
    private final ActiveDeletion active = new ActiveDeletion(false);
    private final OpenRanges openRanges = new OpenRanges();
    private final Partition partition = new Partition();
    private final Partition head = new Partition();
    private final Row later = new Row();
    private Row current = new Row();
    private Row spare = new Row();
    private int nextBucket;

    /** The next entry to read, and the first of the current partition. */
    private int next;

    private int first = -1;

    BufferCursor(SortBuffer buffer, TokenRange range, SortContext context) {
        this.buffer = buffer;
        this.range = range;
        this.merger = new RowMerger(context.tieBreak);
        this.sorted = buffer.newRoom(range, context.partitioner);
        this.decoder = new RowDecoder(context.layout).packing();
        this.nextBucket = Entries.bucketOf(range.first());
    }

    @Override
    public boolean nextPartition() {
        while (hasEntry()) {
            next++;
        }
        first = -1;
        while (next == sorted.size()) {
            if (nextBucket > Entries.bucketOf(range.last())) {
                return false;
            }
            buffer.gather(nextBucket++, range, sorted);
            sorted.sort();
            next = 0;
        }
        first = next;
        byte[] bytes = sorted.bytes(next);
        int entry = sorted.entry(next);
        partition
                .key()
                .set(
                        Entries.token(bytes, entry),
                        bytes,
                        Entries.key(entry),
                        Entries.keySize(bytes, entry));
        partition.deletion().clear();
        partition.staticRow().clear();
        if (Entries.sortKeySize(bytes, entry) == 0) {
            foldHeads();
        }
        active.startPartition(partition.deletion());
        openRanges.clear();
        return true;
    }

    private boolean hasEntry() {
        return next == first || sorted.continuesPartition(next);
    }

    private void foldHeads() {
        do {
            decoder.readHead(nextBody(), head);
            partition.deletion().raiseTo(head.deletion());
            current.set(partition.staticRow());
            fold(head.staticRow(), partition.deletion());
            partition.staticRow().set(current);
        } while (sorted.continuesPlace(next));
    }

    @Override
    public Partition partition() {
        return partition;
    }

    @Override
    public boolean nextRow() {
        while (hasEntry()) {
            decoder.readItem(nextBody(), current);
            if (current.isMarker()) {
                foldMarkers();
            } else if (sorted.continuesPlace(next) || active.current().exists()) {
                foldRows();
            }
            if (!current.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private void foldMarkers() {
        openRanges.pass(current);
        while (sorted.continuesPlace(next)) {
            decoder.readItem(nextBody(), current);
            openRanges.pass(current);
        }
        active.pass(current.clustering(), openRanges.strongest(), spare);
        swap();
    }

    private void foldRows() {
        later.clear();
        do {
            if (sorted.continuesPlace(next)) {
                decoder.readItem(nextBody(), later);
            }
            fold(later, active.current());
        } while (sorted.continuesPlace(next));
    }

    /** Cells point into the bucket, which stands still, so folding copies no bytes. */
    private void fold(Row version, Deletion cover) {
        merger.add(current);
        merger.add(version);
        merger.mergeInto(spare, cover);
        swap();
    }

    private void swap() {
        Row result = spare;
        spare = current;
        current = result;
    }

    private ByteReader nextBody() {
        byte[] bytes = sorted.bytes(next);
        int entry = sorted.entry(next++);
        int body = Entries.body(bytes, entry);
        in.wrap(bytes, body, entry + Entries.size(bytes, entry) - body);
        return in;
    }

    @Override
    public Row row() {
        return current;
    }

    @Override
    public @Nullable StoredRun run() {
        if (active.current().exists() || !isAlone(next)) {
            return null;
        }
        byte[] bytes = sorted.bytes(next);
        int body = Entries.body(bytes, sorted.entry(next));
        in.wrap(bytes, body, bytes.length - body);
        return run.reset();
    }

    /** Whether the partition has such an entry, and no other for the same place. */
    private boolean isAlone(int index) {
        return sorted.continuesPartition(index) && !sorted.continuesPlace(index + 1);
    }

    /** The entries that need no folding, as far as they lie in one array. */
    private final class Run extends StoredRun {
        Run() {
            super(in);
        }

        @Override
        public int take(int end) {
            byte[] bytes = in.array();
            return isAlone(++next) && sorted.bytes(next) == bytes
                    ? Entries.body(bytes, sorted.entry(next))
                    : bytes.length;
        }
    }

    @Override
    public void close() {}
}
