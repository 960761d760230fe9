package io.sstkit.compactor.reshape;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.expression.ColumnAssignment;
import io.sstkit.expression.selector.Scope;
import io.sstkit.expression.selector.Selector;
import io.sstkit.expression.syntax.Expression;
import io.sstkit.expression.value.RowValues;
import io.sstkit.expression.value.ValueSlot;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a column of the target gets its values. For one thread.
 *
 * @param moved the column whose values it takes as they are, or widened; null if it is computed
 * @param value reads that column, or computes the value
 * @param inputs the columns that {@code value} reads
 */
record ColumnSource(
        Column target,
        @Nullable Column moved,
        Selector value,
        Widening widening,
        Set<Column> inputs) {

    static ColumnSource moving(Column old, Column target) {
        Widening widening = Widening.between(old.type(), target.type());
        if (widening == null
                || (old.isComplex() && !target.isComplex() && !target.isPrimaryKey())) {
            throw new InvalidRequestException(
                    "Column %s is %s, and the new %s is %s, which cannot hold %s.\nChoose a wider type, or say how to convert it with --set '%s = EXPR'."
                            .formatted(
                                    old,
                                    old.type(),
                                    target,
                                    target.type(),
                                    widening == null
                                            ? "all its values"
                                            : "the write time and TTL of each element",
                                    target));
        }
        // A counter is read as its total.
        return new ColumnSource(target, old, Selector.of(old), widening, Set.of(old));
    }

    /** An assignment of just another column is a renaming, and so moves that column's cells. */
    static ColumnSource assigned(Column target, ColumnAssignment assignment, Scope old) {
        if (assignment.value() instanceof Expression.Name name) {
            Column named = old.schema().column(name.at().name());
            if (named != null && (!named.isComplex() || target.isComplex())) {
                return moving(named, target);
            }
        }
        ColumnAssignment.Bound bound = assignment.bind(target, old);
        return new ColumnSource(target, null, bound.value(), Widening.SAME, bound.inputs());
    }

    /** Whether it takes the cells of a column that is not in the key, one for one. */
    boolean movesCells() {
        return moved != null && !moved.isPrimaryKey() && moved.isComplex() == target.isComplex();
    }

    /** Whether it has one value for a whole partition of the old table. */
    boolean isOfPartition() {
        return inputs.stream()
                .allMatch(input -> input.isStatic() || input.kind() == Column.Kind.PARTITION_KEY);
    }

    /** Appends the value in a row, and returns its length; -1 for null. */
    int writeValue(RowValues row, ByteWriter out) {
        ValueSlot found = value.evaluate(row);
        if (found.isNull()) {
            return -1;
        }
        int start = out.size();
        if (moved != null && moved.isCounter()) {
            requireNonNull(Widening.between(Types.BIGINT, target.type()))
                    .write(found.bytes(), found.offset(), found.length(), out);
        } else {
            widening.write(found.bytes(), found.offset(), found.length(), out);
        }
        if (moved == null || widening != Widening.SAME) {
            target.type().validate(out.array(), start, out.size() - start);
        }
        return out.size() - start;
    }
}
