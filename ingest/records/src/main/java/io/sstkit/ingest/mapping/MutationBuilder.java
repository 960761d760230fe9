package io.sstkit.ingest.mapping;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.sort.MutationBatch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The mutation that the fields of one record are becoming. Start it, let decoders fill it, add it
 * to a batch, and start it again. For one thread.
 *
 * <p>The draft for several tables has no mutation of its own. Decoders fill it like any other, and
 * its targets pass each value on to the drafts of the tables.
 */
public final class MutationBuilder {
    private final Mutation mutation;
    private final Nulls nulls;
    final TimeFields times;
    private final ElementCursor elements = new ElementCursor();
    private RecordOperation operation = RecordOperation.INSERT;
    private int blanks;
    private final List<Column> clustering;
    private final List<DroppedField> strays = new ArrayList<>();

    /** The clustering columns that the record itself says are without a value. */
    private final BitSet blankClustering = new BitSet();

    private @Nullable UnavailableValue placeholder;

    /** What {@code now()} is for this record in microseconds, or 0 for the time of the work. */
    long moment;

    /** What tells this record from others of the same moment. */
    int origin;

    /** What the mapping takes from the name and path of the record's file. */
    Map<Mapping.FromFile, byte[]> fileTexts = Map.of();

    long recordNumber;
    final byte[] digits = new byte[FileField.MAX_DIGITS];

    /** Whether a write is bad without a time for its TTLs to run from. */
    boolean needsTtlStart;

    final RowComputation computation;
    final boolean computesColumns;
    private final TableSchema schema;

    /** The drafts of several tables, or none if this is the draft of one. */
    private MutationBuilder[] parts = {};

    private boolean skipped;
    private @Nullable String firstUnchanged;

    MutationBuilder(TableSchema schema, ComputedColumns computed, Nulls nulls) {
        this.schema = schema;
        this.mutation = new Mutation(schema);
        this.nulls = nulls;
        this.times = new TimeFields(schema, mutation);
        this.clustering = schema.clustering();
        this.computation = new RowComputation(schema, computed, mutation);
        this.computesColumns = !computed.bind().isEmpty();
    }

    /** Joins drafts of one table each. */
    public static MutationBuilder together(List<MutationBuilder> each) {
        MutationBuilder first = each.get(0);
        if (each.size() == 1) {
            return first;
        }
        MutationBuilder all =
                new MutationBuilder(
                        first.schema,
                        new ComputedColumns(first.schema, Assignments.NONE, Instant.EPOCH),
                        first.nulls);
        all.parts = each.toArray(new MutationBuilder[0]);
        return all;
    }

    int tables() {
        return Math.max(1, parts.length);
    }

    /** The draft of one of the tables. */
    public MutationBuilder table(int place) {
        return parts.length == 0 ? this : parts[place];
    }

    /** Says whether this table, one of several, is to get nothing of the coming fields. */
    public void setSkipped(boolean isLeftOut) {
        skipped = isLeftOut;
    }

    public boolean isSkipped() {
        return skipped;
    }

    /** Forgets the last record. A field may still change the operation. */
    public void start(RecordOperation presumed) {
        mutation.clear();
        times.clear();
        if (operation != presumed) {
            operation = presumed;
        }
        strays.clear();
        blankClustering.clear();
        blanks = 0;
        computation.clear();
        firstUnchanged = null;
        for (MutationBuilder part : parts) {
            part.start(presumed);
        }
    }

    /**
     * Makes {@code now()} depend on the record alone, so that reading it again gives the same.
     *
     * @param source distinguishes records that may have the same time
     */
    public void setMoment(long micros, int source) {
        moment = micros;
        origin = source;
        for (MutationBuilder part : parts) {
            part.setMoment(micros, source);
        }
    }

    /** Says what the record has from its file, and its number there, from 1. */
    public void setFile(Map<Mapping.FromFile, byte[]> texts, long number) {
        fileTexts = texts;
        recordNumber = number;
        for (MutationBuilder part : parts) {
            part.setFile(texts, number);
        }
    }

    /**
     * From now on, this word leaves the column as it is, in each shape of a {@link
     * UnavailableValue}.
     */
    public void treatAsUnchanged(String word) {
        placeholder = new UnavailableValue(word);
        for (MutationBuilder part : parts) {
            part.treatAsUnchanged(word);
        }
    }

    /** A column of this table for which the record had the placeholder, if there is one. */
    public @Nullable String firstUnchanged() {
        return firstUnchanged;
    }

    /** What stands for an unchanged value, if anything does. */
    public @Nullable UnavailableValue placeholder() {
        return placeholder;
    }

    /** For what does not come from a field, such as a default TTL or a Kafka record's time. */
    public Mutation mutation() {
        return mutation;
    }

    /** Where values are serialized. */
    public ByteWriter values() {
        return mutation.values();
    }

    public void setOperation(RecordOperation asked) {
        operation = asked;
        for (MutationBuilder part : parts) {
            part.setOperation(asked);
        }
    }

    /** Computes the assigned columns whose inputs are there by now. {@link #addTo} does so too. */
    public void applyAssignments() {
        computation.applyTo(this, false);
    }

    /** How many fields of this record were without a value, and left their column as it is. */
    public int blanks() {
        return operation == RecordOperation.DELETE ? 0 : blanks;
    }

    /**
     * Adds the record to the batch, or throws a {@link MalformedValueException} and adds nothing.
     */
    public void addTo(MutationBatch batch, long sequence) {
        computation.applyTo(this, true);
        if (operation == RecordOperation.DELETE) {
            refuseWidening();
            batch.delete(mutation, sequence);
            return;
        }
        if (needsTtlStart && !mutation.isBackfill()) {
            throw new MalformedValueException(
                    "the field of --ttl-from has no value, so nothing tells when the record expires");
        }
        if (nulls == Nulls.BY_FORMAT) {
            blanks += times.unsetAbsentColumns();
        }
        if (times.complete()) {
            batch.insert(mutation, sequence);
        } else {
            batch.update(mutation, sequence);
        }
    }

    /** Adds the record to the batch of each table that is not skipped, or to none. */
    public void addTo(MutationBatch[] batches, long sequence) {
        if (parts.length == 0) {
            addTo(batches[0], sequence);
            return;
        }
        int place = 0;
        try {
            for (; place < parts.length; place++) {
                batches[place].mark();
                if (!parts[place].skipped) {
                    parts[place].addTo(batches[place], sequence);
                }
            }
        } catch (MalformedValueException e) {
            for (int earlier = 0; earlier < place; earlier++) {
                batches[earlier].reset();
            }
            throw new MalformedValueException(
                    "for " + parts[place].schema.cqlName() + ", " + e.getMessage(), e);
        }
    }

    /** Notes that the record has a field that goes nowhere. */
    public void drop(DroppedField field) {
        strays.add(field);
        for (MutationBuilder part : parts) {
            if (!part.skipped) {
                part.drop(field);
            }
        }
    }

    /** The first clustering column without a value decides how much a deletion takes. */
    private void refuseWidening() {
        int given = 0;
        while (given < clustering.size() && mutation.hasValue(clustering.get(given))) {
            given++;
        }
        if (given == clustering.size() || blankClustering.get(given)) {
            return;
        }
        for (int i = 0; i < strays.size(); i++) {
            if (strays.get(i).mayBe().contains(clustering.get(given))) {
                throw strays.get(i).widening(clustering.get(given));
            }
        }
    }

    boolean deletesBlanks() {
        return nulls == Nulls.DELETE;
    }

    public boolean isDeletion() {
        return operation == RecordOperation.DELETE;
    }

    void set(Column column, int start) {
        if (nulls == Nulls.UNSET && column.isComplex() && hasNoElements(column, start)) {
            blanks++;
        } else if (isPlaceholder(column.type(), start)) {
            keep(column);
        } else {
            mutation.set(column, start);
        }
    }

    boolean isPlaceholder(CqlType type, int start) {
        return placeholder != null
                && placeholder.isValue(type, values().array(), start, values().size() - start);
    }

    /** Whether a field's text or JSON stands for an unchanged value. */
    public boolean isPlaceholder(byte[] bytes, int offset, int length) {
        return placeholder != null && placeholder.isText(bytes, offset, length);
    }

    /** Undoes any presumption that the column is absent. */
    void keep(Column column) {
        mutation.unset(column);
        computation.noteUnchanged(column.name());
        if (firstUnchanged == null && !column.isPrimaryKey()) {
            firstUnchanged = column.name();
        }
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
            if (column.kind() == Column.Kind.CLUSTERING) {
                blankClustering.set(column.index());
            }
            return;
        }
        if (deletes) {
            mutation.setNull(column);
        } else {
            blanks++;
        }
    }
}
