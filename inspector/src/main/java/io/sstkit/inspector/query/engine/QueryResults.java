package io.sstkit.inspector.query.engine;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Scan;
import io.sstkit.core.work.Batch;
import io.sstkit.core.work.OrderedOutput;
import io.sstkit.expression.value.ValueSlot;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.version.Descriptor;
import io.sstkit.inspector.query.ResultColumn;
import io.sstkit.inspector.query.Results;
import io.sstkit.storage.Readability;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The results of a query, with what only the engine needs: serialized values and the trace. */
public final class QueryResults extends Results {
    private final QueryExecution execution;
    private final List<ResultColumn> columns;
    private final CqlType[] types;
    private @Nullable RowStream stream;
    private ValueSlot @Nullable [] row;
    private long count;
    private boolean started;
    private boolean closed;

    /** Takes encoded rows, several at a time. */
    public interface Sink {
        void write(byte[] bytes, int offset, int length);
    }

    /** A stretch of the rows, which any one thread may read, once. */
    public interface Piece {
        /** Scans it on the calling thread, and lends each row to the action. */
        void forEach(Consumer<ValueSlot[]> action);
    }

    QueryResults(QueryExecution execution) {
        this.execution = execution;
        this.columns = List.copyOf(execution.plan.columns);
        types = new CqlType[columns.size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = columns.get(i).type();
        }
    }

    @Override
    public List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public boolean next() {
        if (closed) {
            return false;
        }
        start();
        execution.guard.check();
        if (stream == null) {
            stream = execution.rows();
        }
        try {
            ValueSlot[] next = count < execution.plan.limit ? stream.next() : null;
            // Under G1, storing a reference costs far more than comparing it.
            if (row != next) {
                row = next;
            }
        } catch (MalformedValueException e) {
            throw execution.located(e, 0);
        }
        if (row == null) {
            close();
            return false;
        }
        count++;
        return true;
    }

    private void start() {
        if (!started) {
            started = true;
            execution.start(ScanDivision.of(execution));
        }
    }

    @Override
    public @Nullable Object get(int column) {
        ValueSlot value = row()[Objects.checkIndex(column, types.length)];
        return JavaValues.read(types[column], value.bytes(), value.offset(), value.length());
    }

    /** The serialized values of the current row. Borrowed until the next row. */
    public ValueSlot[] row() {
        if (row == null) {
            throw new IllegalStateException("there is no current row: call next() first");
        }
        return row;
    }

    /** Writes all remaining rows. If that is all of a scan, they are encoded on every core. */
    public void export(ResultEncoder encoder, Sink sink) {
        if (closed) {
            return;
        }
        start();
        if (stream == null && execution.isShared()) {
            export(execution.encodeOnWorkers(encoder), sink);
            return;
        }
        ByteWriter line = new ByteWriter();
        while (next()) {
            line.clear();
            try {
                encoder.encode(row(), line);
            } catch (MalformedValueException e) {
                throw execution.isShared() ? e : execution.located(e, 0);
            }
            sink.write(line.array(), 0, line.size());
        }
    }

    private void export(OrderedOutput work, Sink sink) {
        long limit = execution.plan.limit;
        for (Batch batch = work.next(); batch != null; batch = count < limit ? work.next() : null) {
            execution.guard.check();
            int rows = (int) Math.min(batch.records(), limit - count);
            sink.write(batch.bytes().array(), 0, batch.lengthOf(rows));
            count += rows;
        }
        close();
    }

    /**
     * Divides unread results into pieces of about so many stored bytes, for up to {@link
     * #scanThreads} threads of the caller's. The caller then reads them all, and closes the
     * results. If they cannot be divided evenly, the list is empty and they stay unread.
     */
    public List<Piece> divide(long pieceBytes) {
        List<Iterator<Scan>> division =
                started || closed ? List.of() : ScanDivision.evenly(execution, pieceBytes);
        List<Piece> pieces = new ArrayList<>();
        if (!division.isEmpty()) {
            started = true;
            execution.start(division);
        }
        for (int i = 0; i < division.size(); i++) {
            int piece = i;
            pieces.add(action -> addToCount(execution.read(piece, action)));
        }
        return pieces;
    }

    private synchronized void addToCount(long rows) {
        count += rows;
    }

    /** How many threads have the memory to scan at once. */
    public int scanThreads() {
        return execution.threads();
    }

    /** The same rows from their start, in a run of their own. */
    public QueryResults again(int threads) {
        return new QueryResults(
                new QueryExecution(
                        execution.plan, execution.source, execution.options.withThreads(threads)));
    }

    /** Whether the query says SELECT JSON. */
    public boolean isJson() {
        return execution.plan.select.json();
    }

    public int threads() {
        return execution.options.threads();
    }

    /** Who may read the SSTables that the rows come from. */
    public Readability readability() {
        return Descriptor.readabilityOf(
                execution.source.table().sstables().stream().map(SSTable::descriptor).toList());
    }

    @Override
    public void cancel() {
        execution.guard.cancel();
    }

    /** Closes the results, and tells what was read for them. */
    public Trace trace() {
        close();
        return execution.trace;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            row = null;
            if (stream != null) {
                stream.close();
            }
            execution.close(count);
        }
    }
}
