package io.sstkit.ingest.mapping;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.type.ElementCursor;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.sort.Batch;
import org.jspecify.annotations.Nullable;

/**
 * The mutation that the fields of one record are becoming. Start it, let decoders fill it, add it
 * to a batch, and start it again. For one thread.
 */
public final class Draft {
    private final Mutation mutation;
    private final Nulls nulls;
    private final ElementCursor elements = new ElementCursor();
    private Operation operation = Operation.INSERT;
    private int blanks;
    private @Nullable Placeholder placeholder;

    /** What {@code now()} is for this record in microseconds, or 0 for the time of the work. */
    long moment;

    /** What tells this record from others of the same moment. */
    int origin;

    public Draft(TableSchema schema, Nulls nulls) {
        this.mutation = new Mutation(schema);
        this.nulls = nulls;
    }

    /** Forgets the last record. A field may still change the operation. */
    public void start(Operation presumed) {
        mutation.clear();
        operation = presumed;
        blanks = 0;
    }

    /**
     * Makes {@code now()} depend on the record alone, so that reading it again gives the same.
     *
     * @param source distinguishes records that may have the same time
     */
    public void setMoment(long micros, int source) {
        moment = micros;
        origin = source;
    }

    /**
     * From now on, this word leaves the column as it is, in each shape of a {@link Placeholder}.
     */
    public void treatAsUnchanged(String word) {
        placeholder = new Placeholder(word);
    }

    /** For what does not come from a field, such as a default TTL or a Kafka record's time. */
    public Mutation mutation() {
        return mutation;
    }

    /** Where values are serialized. */
    public ByteWriter values() {
        return mutation.values();
    }

    public void setOperation(Operation asked) {
        operation = asked;
    }

    /** How many fields of this record were without a value, and left their column as it is. */
    public int blanks() {
        return operation == Operation.DELETE ? 0 : blanks;
    }

    /**
     * Adds the record to the batch, or throws a {@link MalformedValueException} and adds nothing.
     */
    public void addTo(Batch batch, long sequence) {
        if (operation == Operation.DELETE) {
            batch.delete(mutation, sequence);
        } else {
            batch.insert(mutation, sequence);
        }
    }

    boolean deletesBlanks() {
        return nulls == Nulls.DELETE;
    }

    boolean needs(Column column) {
        return operation != Operation.DELETE || column.isPrimaryKey();
    }

    void set(Column column, int start) {
        if (nulls == Nulls.UNSET && column.isComplex() && hasNoElements(column, start)) {
            blanks++;
        } else if (placeholder != null
                && placeholder.isValue(
                        column.type(), values().array(), start, values().size() - start)) {
            keep(column);
        } else {
            mutation.set(column, start);
        }
    }

    boolean isPlaceholder(byte[] bytes, int offset, int length) {
        return placeholder != null && placeholder.isWord(bytes, offset, length);
    }

    /** Undoes any presumption that the column is absent. */
    void keep(Column column) {
        mutation.unset(column);
        blanks++;
    }

    private boolean hasNoElements(Column column, int start) {
        elements.open(column.type(), values().array(), start, values().size() - start);
        while (elements.next()) {
            if (elements.length() >= 0) {
                return false;
            }
        }
        return true;
    }

    void setBlank(Column column) {
        withoutValue(column, nulls == Nulls.DELETE);
    }

    void setNull(Column column) {
        withoutValue(column, nulls != Nulls.UNSET);
    }

    /** A key column is left alone: another part of the record may have given it. */
    private void withoutValue(Column column, boolean deletes) {
        if (column.isPrimaryKey()) {
            return;
        }
        if (deletes) {
            mutation.setNull(column);
        } else {
            blanks++;
        }
    }
}
