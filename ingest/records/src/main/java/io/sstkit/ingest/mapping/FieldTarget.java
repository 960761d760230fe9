package io.sstkit.ingest.mapping;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import java.util.List;

/**
 * One place that a field's content goes to. Immutable.
 *
 * <p>A decoder that has text calls {@link #putText}. One that has a typed value serializes it as
 * {@link #type} at the end of the draft's {@linkplain MutationBuilder#values values} and calls
 * {@link #put}. Bad content throws a {@link MalformedValueException}, to be passed through {@link
 * #explain}.
 */
public abstract sealed class FieldTarget
        permits ValueTarget, TimeTarget, ListPathsTarget, OperationTarget, FanOutTarget {
    private final Mapping.Role role;
    private final CqlType type;

    FieldTarget(Mapping.Role role, CqlType type) {
        this.role = role;
        this.type = type;
    }

    public final Mapping.Role role() {
        return role;
    }

    /**
     * The column's type; bigint for a TTL in seconds or a write time in microseconds; else text.
     */
    public final CqlType type() {
        return type;
    }

    /** Takes what the draft's values hold from {@code start} on. */
    public abstract void put(int start, MutationBuilder draft);

    /** Takes a value that is spelled out, as {@link CqlType#parse} reads it. */
    public abstract void putText(
            byte[] text, int offset, int length, TextOptions options, MutationBuilder draft);

    /** Takes a field that is there but says nothing. */
    public abstract void putBlank(MutationBuilder draft);

    /** False if the record has no use for this value, as a deletion needs only its key. */
    public boolean isNeeded(MutationBuilder draft) {
        return true;
    }

    /** Whether it matters what a value has lost: see {@link ByteWriter#noteRounding}. */
    public boolean takesRounding() {
        return false;
    }

    /** Whether {@link #put} only assigns to columns of the row: see {@link ValueBlock}. */
    boolean onlyAssignsRow() {
        return false;
    }

    /** Whether a primary key is made from it. */
    boolean makesKey() {
        return false;
    }

    /** The columns that it assigns to in the table at that place, if it {@link #onlyAssignsRow}. */
    List<Column> columnsIn(int table) {
        return List.of();
    }

    /** Takes an explicit null. */
    public void putNull(MutationBuilder draft) {
        putBlank(draft);
    }

    /** The same failure, saying which target it was for. */
    public final MalformedValueException explain(MalformedValueException failure) {
        return new MalformedValueException(this + ": " + failure.getMessage(), failure);
    }

    /** What messages call it. No two targets that may share a record have the same. */
    @Override
    public abstract String toString();
}
