package io.sstkit.inspector.query.engine;

import io.sstkit.expression.function.Accumulator;
import io.sstkit.expression.selector.AggregateSelector;
import io.sstkit.expression.selector.Selector;
import io.sstkit.expression.value.CurrentRow;
import io.sstkit.expression.value.ValueSlot;
import java.util.List;

/** The aggregates of one group, and the result row that follows from them. */
final class Aggregation {
    private final Selector[] inputs;
    private final Accumulator[] accumulators;
    private final List<Selector> outputs;
    private final ValueSlot[] result;

    Aggregation(Selection selection) {
        List<AggregateSelector> aggregates = selection.aggregates();
        inputs = new Selector[aggregates.size()];
        accumulators = new Accumulator[aggregates.size()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = aggregates.get(i).input();
            accumulators[i] = aggregates.get(i).accumulator();
        }
        outputs = selection.selectors();
        result = new ValueSlot[outputs.size()];
    }

    /** What is needed of each row. */
    List<Selector> inputs() {
        return List.of(inputs);
    }

    void add(CurrentRow row) {
        for (int i = 0; i < inputs.length; i++) {
            accumulators[i].add(inputs[i].evaluate(row));
        }
    }

    /** Adds a row whose {@link #inputs} have been computed elsewhere. */
    void add(ValueSlot[] values) {
        for (int i = 0; i < inputs.length; i++) {
            accumulators[i].add(values[i]);
        }
    }

    /** For a plan that {@linkplain QueryPlan#countsOnly only counts}. */
    void addRows(long rows) {
        for (Accumulator accumulator : accumulators) {
            ((Accumulator.RowCount) accumulator).addRows(rows);
        }
    }

    boolean isMergeable() {
        for (Accumulator accumulator : accumulators) {
            if (!(accumulator instanceof Accumulator.Mergeable)) {
                return false;
            }
        }
        return true;
    }

    void merge(Aggregation later) {
        for (int i = 0; i < accumulators.length; i++) {
            ((Accumulator.Mergeable) accumulators[i]).merge(later.accumulators[i]);
        }
    }

    /** Good until the next change. Selectors need a row, but these do not look at it. */
    ValueSlot[] result(CurrentRow anyRow) {
        for (int i = 0; i < result.length; i++) {
            result[i] = outputs.get(i).evaluate(anyRow);
        }
        return result;
    }

    void reset() {
        for (Accumulator accumulator : accumulators) {
            accumulator.reset();
        }
    }
}
