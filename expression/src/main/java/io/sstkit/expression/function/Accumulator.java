package io.sstkit.expression.function;

import io.sstkit.expression.value.ValueSlot;

/** The running state of an aggregate. It keeps none of the bytes that it is given. */
public interface Accumulator {
    /** Keeps the first value, null or not: what a plain column shows beside aggregates. */
    static Accumulator first() {
        return new Aggregates.First();
    }

    void add(ValueSlot value);

    /** The result so far, put into the slot or else good until the next change. */
    ValueSlot result(ValueSlot slot);

    void reset();

    /** {@code count(*)}, to which rows can be added without a look at them. */
    interface RowCount extends Accumulator {
        void addRows(long rows);
    }

    /** One whose result is the same, to the bit, however its input is cut into stretches. */
    interface Mergeable extends Accumulator {
        /** Takes in the state of its twin, which was given the values that follow this one's. */
        void merge(Accumulator later);
    }
}
