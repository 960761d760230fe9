package io.sstkit.inspector.query;

import io.sstkit.core.api.Internal;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.type.JavaValues;
import io.sstkit.core.work.Batch;
import io.sstkit.core.work.OrderedOutput;
import io.sstkit.inspector.query.read.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query, in Cassandra's order and in bounded memory. For one thread at a time, except
 * for {@link #cancel}. Step through them with {@link #next}.
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag "hidden".
public final class Results implements AutoCloseable {
    private final Execution execution;
    private final List<ResultColumn> columns;
    private @Nullable RowStream stream;
    private Value @Nullable [] row;
    private long count;
    private boolean started;
    private boolean closed;

    /**
     * Takes encoded rows, several at a time.
     *
     * @hidden
     */
    @Internal
    public interface Sink {
        void write(byte[] bytes, int offset, int length);
    }

    Results(Execution execution) {
        this.execution = execution;
        this.columns = List.copyOf(execution.plan.columns);
    }

    /** In the order of the SELECT. */
    public List<ResultColumn> columns() {
        return columns;
    }

    /** Moves to the next row; false, however often it is asked, at the end or once closed. */
    public boolean next() {
        if (closed) {
            return false;
        }
        start();
        execution.brake.check();
        if (stream == null) {
            stream = execution.rows();
        }
        try {
            row = count < execution.plan.limit ? stream.next() : null;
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
            execution.start();
        }
    }

    /**
     * A serialized value of the current row, counted from 0. Borrowed until the next row.
     *
     * @hidden
     */
    @Internal
    public Value value(int column) {
        return currentRow()[Objects.checkIndex(column, columns.size())];
    }

    /** A value of the current row, counted from 0, as a String, Long, Instant, List and so on. */
    public @Nullable Object get(int column) {
        Value value = value(column);
        return JavaValues.read(
                columns.get(column).type(), value.bytes(), value.offset(), value.length());
    }

    /** The value of the first column with this name. */
    public @Nullable Object get(String name) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equals(name)) {
                return get(i);
            }
        }
        throw new InvalidRequestException(
                "The result has no column "
                        + name
                        + "; it has "
                        + columns.stream().map(ResultColumn::name).toList()
                        + ".");
    }

    private Value[] currentRow() {
        if (row == null) {
            throw new IllegalStateException("there is no current row: call next() first");
        }
        return row;
    }

    /**
     * Writes all remaining rows. If that is all of a scan, they are encoded on every core.
     *
     * @hidden
     */
    @Internal
    public void export(RowEncoder encoder, Sink sink) {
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
                encoder.encode(currentRow(), line);
            } catch (MalformedValueException e) {
                throw execution.isShared() ? e : execution.located(e, 0);
            }
            sink.write(line.array(), 0, line.size());
        }
    }

    private void export(OrderedOutput work, Sink sink) {
        long limit = execution.plan.limit;
        for (Batch batch = work.next(); batch != null; batch = count < limit ? work.next() : null) {
            execution.brake.check();
            int rows = (int) Math.min(batch.records(), limit - count);
            sink.write(batch.bytes().array(), 0, batch.lengthOf(rows));
            count += rows;
        }
        close();
    }

    /** From any thread, makes the reading thread throw an {@code SstkitException} soon. */
    public void cancel() {
        execution.brake.cancel();
    }

    /**
     * Closes the results, and tells what was read for them.
     *
     * @hidden
     */
    @Internal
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
