package io.sstkit.format.index;

import io.sstkit.core.row.Clustering;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.index.file.FileInput;
import io.sstkit.storage.ReadableFile;
import org.jspecify.annotations.Nullable;

/** Reads Index.db from the start of any entry onwards, checking that keys and positions ascend. */
class BigEntries implements PartitionIndex.Entries {
    /** Enough for the entries between two samples, if keys are short. */
    private static final int FIRST_WINDOW = 4096;

    private final IndexContext context;
    private final ReadableFile file;
    private final FileInput in;
    private Entry current = new Entry();
    private Entry previous = new Entry();

    BigEntries(IndexContext context, ReadableFile file, long start) {
        this.context = context;
        this.file = file;
        this.in = new FileInput(file, start, FIRST_WINDOW);
    }

    /** At the end of the file, stays on the last entry. An empty file is a truncated one. */
    @Override
    public boolean next() {
        if (current.exists() && in.bytesLeft() == 0) {
            return false;
        }
        Entry entry = previous;
        previous = current;
        current = entry;
        entry.start = in.offset();
        int keyLength = in.readUnsignedShort();
        int keyStart = in.take(keyLength);
        long token = context.partitioner().token(in.array(), keyStart, keyLength);
        entry.key.set(token, in.array(), keyStart, keyLength);
        entry.position = in.readVInt();
        long rowIndexLength = in.readVInt();
        if (rowIndexLength < 0 || rowIndexLength > in.bytesLeft()) {
            throw file.corruptAt(
                    entry.start, "this entry's row index runs past the end of the file");
        }
        entry.rowIndexStart = in.offset();
        entry.end = entry.rowIndexStart + rowIndexLength;
        in.seek(entry.end);
        if (!followsPrevious()) {
            throw file.corruptAt(entry.start, "this entry's key or position is out of order");
        }
        return true;
    }

    private boolean followsPrevious() {
        if (!previous.exists()) {
            return current.start == 0 ? current.position == 0 : current.position > 0;
        }
        return current.position > previous.position
                && context.partitioner().compare(current.key, previous.key) > 0;
    }

    @Override
    public PartitionKey key() {
        return current.key;
    }

    @Override
    public long position() {
        return current.position;
    }

    @Override
    public IndexEntry entry() {
        BigRowIndex rows = rowsOf(current);
        return new IndexEntry(
                current.position, rows, rows == null ? null : rows.partitionDeletion());
    }

    @Override
    public boolean hasRowIndex() {
        return current.rowIndexStart != current.end;
    }

    private @Nullable BigRowIndex rowsOf(Entry entry) {
        return entry.rowIndexStart == entry.end
                ? null
                : new BigRowIndex(context, file, entry.rowIndexStart, entry.end);
    }

    /** Where the current entry starts in Index.db. */
    long start() {
        return current.start;
    }

    /** Checks the current entry against Data.db. */
    void confirm(KeyAt data) {
        data.confirm(current.key, current.position, file, current.start);
    }

    /** Checks the entry before the current one, if it was read, and that none lies between them. */
    void confirmPrevious(KeyAt data) {
        if (previous.exists()) {
            data.confirm(previous.key, previous.position, file, previous.start);
            // A damaged length could have swallowed whole entries.
            // A row index is found from its end.
            BigRowIndex rows = rowsOf(previous);
            if (rows != null) {
                rows.blockFor(Clustering.top());
            }
        }
    }

    private static final class Entry {
        final PartitionKey key = new PartitionKey();
        long start = -1;
        long position;
        long rowIndexStart;
        long end;

        boolean exists() {
            return start >= 0;
        }
    }
}
