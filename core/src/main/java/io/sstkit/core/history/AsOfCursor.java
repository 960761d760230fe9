package io.sstkit.core.history;

import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.RowSieve;

/** One SSTable without the writes and deletions that came after a write time. */
public final class AsOfCursor extends VersionFilter {
    private final long asOf;

    /** Takes over the source. */
    public AsOfCursor(RowCursor source, long asOf) {
        super(source);
        this.asOf = asOf;
    }

    @Override
    protected boolean keepsWrite(long timestamp, long expiry) {
        return timestamp <= asOf;
    }

    @Override
    protected boolean keepsDeletion(long timestamp) {
        return timestamp <= asOf;
    }

    @Override
    public boolean nextPartition(RowSieve sieve) {
        return enterPartition(sieve.asOf() <= asOf ? sieve : null);
    }

    @Override
    public boolean nextRow(RowSieve sieve) {
        return enterRow(sieve.asOf() <= asOf ? sieve : null);
    }
}
