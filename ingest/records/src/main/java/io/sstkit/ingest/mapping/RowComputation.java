package io.sstkit.ingest.mapping;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.expression.ColumnAssignment;
import io.sstkit.expression.selector.Selector;
import io.sstkit.expression.value.RowValues;
import io.sstkit.expression.value.ValueSlot;
import io.sstkit.writer.mutation.Mutation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Computes the assigned columns of one draft, record after record. For one thread. */
final class RowComputation implements RowValues {
    /** In place of a length: the record says that the value is null. */
    static final int NULL = -1;

    /** In place of a length: the record does not say what the value is. */
    static final int ABSENT = -2;

    /** A name in an expression: the operand in that slot, or else the stored column. */
    private record Input(String name, int slot, @Nullable Column stored) {}

    private record Step(Column column, Selector value, List<Input> inputs) {}

    private final Mutation mutation;
    private final List<Step> steps = new ArrayList<>();
    private final IdentityHashMap<Column, Input> inputs = new IdentityHashMap<>();
    private final int[] starts;
    private final int[] lengths;

    /** The names whose fields said that the value has not changed, and so withheld it. */
    private final List<String> unchanged = new ArrayList<>();

    RowComputation(TableSchema schema, ComputedColumns computed, Mutation mutation) {
        this.mutation = mutation;
        starts = new int[computed.operands.size()];
        lengths = new int[starts.length];
        for (ColumnAssignment.Bound bound : computed.bind()) {
            List<Input> own = new ArrayList<>();
            for (Column read : bound.inputs()) {
                int slot = computed.slotOf(read.name());
                Input input =
                        new Input(read.name(), slot, slot < 0 ? schema.column(read.name()) : null);
                inputs.put(read, input);
                own.add(input);
            }
            steps.add(new Step(bound.column(), bound.value(), own));
        }
    }

    void clear() {
        if (!steps.isEmpty()) {
            Arrays.fill(lengths, ABSENT);
            unchanged.clear();
        }
    }

    /** Gives an operand a part of the mutation's values. */
    void set(int slot, int start, int length) {
        starts[slot] = start;
        lengths[slot] = length;
    }

    void noteUnchanged(String name) {
        if (!steps.isEmpty()) {
            unchanged.add(name);
        }
    }

    /**
     * Sets each assigned column whose inputs the record has. It may be repeated.
     *
     * @param isWhole whether no more fields will come
     */
    void applyTo(MutationBuilder draft, boolean isWhole) {
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            if (step.column.isPrimaryKey() || !draft.isDeletion()) {
                Input missing = first(step.inputs, true);
                if (missing == null) {
                    compute(step, draft);
                } else if (isWhole) {
                    leaveOut(step, missing, draft);
                }
            }
        }
    }

    private void compute(Step step, MutationBuilder draft) {
        ValueSlot value;
        try {
            value = step.value.evaluate(this);
        } catch (InvalidRequestException e) {
            throw new MalformedValueException("column " + step.column + ": " + e.getMessage(), e);
        }
        if (value.isNull()) {
            draft.setNull(step.column);
        } else {
            int start = draft.values().size();
            value.writeTo(draft.values());
            draft.set(step.column, start);
        }
    }

    /**
     * Handles a column whose inputs are not all there. That is an error for a partition key. If
     * only some are there, it is also an error for a clustering column, or if the source withheld
     * the missing one as unchanged.
     */
    private void leaveOut(Step step, Input missing, MutationBuilder draft) {
        boolean isWithheld = unchanged.contains(missing.name);
        boolean isPartial = first(step.inputs, false) != null;
        if (step.column.kind() == Column.Kind.PARTITION_KEY
                || (isPartial && (isWithheld || step.column.isPrimaryKey()))) {
            throw new MalformedValueException(
                    "--set computes the column "
                            + step.column
                            + " from "
                            + CqlText.name(missing.name)
                            + (isWithheld
                                    ? ", which the source left out as unchanged. Have it log whole rows (in PostgreSQL: REPLICA IDENTITY FULL)"
                                    : ", which the record does not give"));
        }
        if (isWithheld) {
            draft.keep(step.column);
        } else if (!step.column.isPrimaryKey()) {
            draft.setBlank(step.column);
        }
    }

    private @Nullable Input first(List<Input> among, boolean absent) {
        for (int i = 0; i < among.size(); i++) {
            if ((lengthOf(among.get(i)) == ABSENT) == absent) {
                return among.get(i);
            }
        }
        return null;
    }

    private int lengthOf(Input input) {
        Column stored = input.stored;
        if (stored == null) {
            return lengths[input.slot];
        }
        return mutation.hasValue(stored)
                ? mutation.lengthOf(stored)
                : mutation.isNull(stored) ? NULL : ABSENT;
    }

    @Override
    public ValueSlot read(Column column, ValueSlot into) {
        Input input = Objects.requireNonNull(inputs.get(column));
        int start = input.stored == null ? starts[input.slot] : mutation.offsetOf(input.stored);
        return into.set(mutation.values().array(), start, lengthOf(input));
    }
}
