package io.sstkit.inspector.query.read;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.RowSieve;
import io.sstkit.core.row.Scan;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The partitions of several scans, one scan after the other. Only one is open at a time. */
public final class ChainedCursor implements RowCursor {
    private final Iterator<Scan> scans;
    private final QuerySource source;
    private final QuerySource.Observer observer;
    private @Nullable RowCursor current;

    public ChainedCursor(QuerySource source, Iterator<Scan> scans, QuerySource.Observer observer) {
        this.source = source;
        this.scans = scans;
        this.observer = observer;
    }

    @Override
    public boolean nextPartition() {
        while (current == null || !current.nextPartition()) {
            if (!openNext()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean nextPartition(RowSieve sieve) {
        while (current == null || !current.nextPartition(sieve)) {
            if (!openNext()) {
                return false;
            }
        }
        return true;
    }

    private boolean openNext() {
        close();
        current = scans.hasNext() ? source.cursor(scans.next(), observer) : null;
        return current != null;
    }

    @Override
    public Partition partition() {
        return requireNonNull(current).partition();
    }

    @Override
    public boolean nextRow() {
        return current != null && current.nextRow();
    }

    @Override
    public boolean nextRow(RowSieve sieve) {
        return current != null && current.nextRow(sieve);
    }

    @Override
    public Row row() {
        return requireNonNull(current).row();
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
