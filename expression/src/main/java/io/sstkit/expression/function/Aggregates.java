package io.sstkit.expression.function;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.expression.value.ValueSlot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** count, min and max, and the choice among the {@link Sums}. */
final class Aggregates {
    private Aggregates() {}

    static List<Overload> named(String name, @Nullable CqlType argument) {
        return switch (name) {
            case "count_rows" ->
                    List.of(new Overload.Aggregate(Types.BIGINT, List.of(), new CountOfRows()));
            case "count" ->
                    List.of(new Overload.Aggregate(Types.BIGINT, List.of(Types.BLOB), new Count()));
            case "min", "max" -> over(argument == null ? List.of() : List.of(argument), name);
            default -> over(Numerics.TYPES, name);
        };
    }

    private static List<Overload> over(List<CqlType> types, String name) {
        List<Overload> overloads = new ArrayList<>();
        for (CqlType type : types) {
            overloads.add(new Overload.Aggregate(type, List.of(type), accumulator(name, type)));
        }
        return overloads;
    }

    /** For min, max, sum or avg. */
    static Accumulator accumulator(String name, CqlType type) {
        return switch (name) {
            case "min" -> new Extreme(type, -1);
            case "max" -> new Extreme(type, 1);
            default -> Sums.of(type, name.equals("avg"));
        };
    }

    private static final class CountOfRows extends Count implements Accumulator.RowCount {
        @Override
        public void addRows(long rows) {
            count += rows;
        }
    }

    private static class Count implements Accumulator.Mergeable {
        long count;

        @Override
        public void add(ValueSlot value) {
            count += value.isNull() ? 0 : 1;
        }

        @Override
        public ValueSlot result(ValueSlot slot) {
            return slot.setLong(count);
        }

        @Override
        public void reset() {
            count = 0;
        }

        @Override
        public void merge(Accumulator later) {
            count += ((Count) later).count;
        }
    }

    /** Of equal values, such as 1.0 and 1.00, the earliest stays. */
    private static final class Extreme implements Accumulator.Mergeable {
        private final CqlType type;
        private final int sign;
        private final ValueSlot best = new ValueSlot();

        Extreme(CqlType type, int sign) {
            this.type = type;
            this.sign = sign;
        }

        @Override
        public void add(ValueSlot value) {
            if (!value.isNull()
                    && (best.isNull() || Integer.signum(value.compareTo(best, type)) == sign)) {
                best.copyFrom(value);
            }
        }

        @Override
        public ValueSlot result(ValueSlot slot) {
            return best;
        }

        @Override
        public void reset() {
            best.setNull();
        }

        @Override
        public void merge(Accumulator later) {
            add(((Extreme) later).best);
        }
    }

    static final class First implements Accumulator.Mergeable {
        private final ValueSlot first = new ValueSlot();
        private boolean seen;

        @Override
        public void add(ValueSlot value) {
            if (!seen) {
                first.copyFrom(value);
                seen = true;
            }
        }

        @Override
        public ValueSlot result(ValueSlot slot) {
            return first;
        }

        @Override
        public void reset() {
            first.setNull();
            seen = false;
        }

        @Override
        public void merge(Accumulator later) {
            First other = (First) later;
            if (other.seen) {
                add(other.first);
            }
        }
    }
}
