package io.sstkit.expression.selector;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.schema.Column;
import io.sstkit.expression.value.RowValues;
import io.sstkit.expression.value.ValueSlot;
import org.jspecify.annotations.Nullable;

/** Computes one value of a known type for each row. For one thread at a time. */
public abstract class Selector implements Operand {
    private final String name;
    private final CqlType type;

    /** Where a result may be put. */
    final ValueSlot slot = new ValueSlot();

    Selector(String name, CqlType type) {
        this.name = name;
        this.type = type;
    }

    /** Reads a column. */
    public static Selector of(Column column) {
        return new Selector(column.name(), column.type()) {
            @Override
            public ValueSlot evaluate(RowValues row) {
                return row.read(column, slot);
            }
        };
    }

    static Selector constant(String name, CqlType type, byte @Nullable [] value) {
        ValueSlot constant = value == null ? new ValueSlot() : new ValueSlot().set(value);
        return new Selector(name, type) {
            @Override
            public ValueSlot evaluate(RowValues row) {
                return constant;
            }
        };
    }

    /** The value, good until the next call or until the row moves. */
    public abstract ValueSlot evaluate(RowValues row);

    @Override
    public final String name() {
        return name;
    }

    public final CqlType type() {
        return type;
    }

    /** The same bytes under another name or type. */
    public final Selector relabel(String newName, CqlType newType) {
        Selector original = this;
        return new Selector(newName, newType) {
            @Override
            public ValueSlot evaluate(RowValues row) {
                return original.evaluate(row);
            }
        };
    }

    @Override
    public final CqlType ownType() {
        return type;
    }

    @Override
    public final Fit fit(CqlType wanted) {
        return Fit.of(type, wanted);
    }

    @Override
    public final Selector as(CqlType wanted) {
        return this;
    }
}
