package io.sstkit.expression.condition;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.row.RowSieve.ValueTest;
import io.sstkit.core.schema.Analyzer;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.IndexDefinition;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.expression.syntax.Operator;
import io.sstkit.expression.value.RowValues;
import io.sstkit.expression.value.ValueSlot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tests rows against conditions, allocating nothing. For one thread at a time. */
public final class RowFilter {
    private final Check[] onPartition;
    private final Check[] onRow;

    public RowFilter(TableSchema schema, List<Condition> conditions) {
        List<Check> partitionChecks = new ArrayList<>();
        List<Check> rowChecks = new ArrayList<>();
        for (Condition condition : conditions) {
            (condition.isOnPartition() ? partitionChecks : rowChecks)
                    .add(new Check(condition, analyzerOf(schema, condition)));
        }
        onPartition = partitionChecks.toArray(new Check[0]);
        onRow = rowChecks.toArray(new Check[0]);
    }

    private static @Nullable Analyzer analyzerOf(TableSchema schema, Condition condition) {
        IndexDefinition index = condition.index(schema);
        return index == null || condition.operator() == Operator.ENTRY ? null : Analyzer.of(index);
    }

    /** Tests the partition key and the static columns. */
    public boolean admitsPartition(RowValues row) {
        return all(onPartition, row);
    }

    /** Tests the clustering and regular columns. */
    public boolean admitsRow(RowValues row) {
        return all(onRow, row);
    }

    /** Whether {@link #admitsPartition} can refuse any. */
    public boolean testsPartitions() {
        return onPartition.length > 0;
    }

    /** The tests of {@link #admitsRow} that need no more than one stored value. */
    public Map<Column, ValueTest> valueTests() {
        Map<Column, ValueTest> tests = new HashMap<>();
        for (Check check : onRow) {
            if (check.needsOneValue()) {
                tests.merge(check.column, check.asValueTest(), RowFilter::both);
            }
        }
        return tests;
    }

    /** Whether the {@link #valueTests} are all that {@link #admitsRow} tests. */
    public boolean hasOnlyValueTests() {
        for (Check check : onRow) {
            if (!check.needsOneValue()) {
                return false;
            }
        }
        return true;
    }

    private static ValueTest both(ValueTest one, ValueTest other) {
        return (bytes, at, length) ->
                one.admits(bytes, at, length) && other.admits(bytes, at, length);
    }

    private static boolean all(Check[] checks, RowValues row) {
        for (Check check : checks) {
            if (!check.holds(row)) {
                return false;
            }
        }
        return true;
    }

    /** A plain comparison, with all that is the same for every row worked out beforehand. */
    private static final class Comparison implements ValueTest {
        private final CqlType type;
        private final byte[] wanted;
        private final long wantedPrefix;

        /** Bit 0 for a value below the wanted one, bit 1 for an equal one, and bit 2 above. */
        private final int accepted;

        Comparison(CqlType type, Operator operator, byte[] wanted) {
            this.type = type;
            this.wanted = wanted;
            wantedPrefix = type.sortPrefix(wanted, 0, wanted.length);
            accepted =
                    (operator.accepts(-1) ? 1 : 0)
                            | (operator.accepts(0) ? 2 : 0)
                            | (operator.accepts(1) ? 4 : 0);
        }

        @Override
        public boolean admits(byte[] bytes, int offset, int length) {
            long prefix = type.sortPrefix(bytes, offset, length);
            int order =
                    prefix != wantedPrefix
                            ? Long.compare(prefix, wantedPrefix)
                            : Integer.signum(
                                    type.compare(bytes, offset, length, wanted, 0, wanted.length));
            return (accepted >> (order + 1) & 1) != 0;
        }
    }

    private static final class Check {
        private final Column column;
        private final CqlType type;
        private final Operator operator;
        private final byte[][] wanted;
        private final @Nullable Analyzer analyzer;
        private final ValueSlot value = new ValueSlot();
        private final ValueSlot element = new ValueSlot();
        private final ElementCursor elements = new ElementCursor();

        Check(Condition condition, @Nullable Analyzer analyzer) {
            column = condition.column();
            type = column.type();
            operator = condition.operator();
            wanted = condition.values().toArray(new byte[0][]);
            this.analyzer = analyzer;
            if (analyzer != null) {
                wanted[0] = analyzer.apply(wanted[0]);
            }
            if (operator == Operator.IN) {
                Arrays.sort(wanted, (a, b) -> type.compare(a, 0, a.length, b, 0, b.length));
            }
        }

        boolean needsOneValue() {
            return !column.isComplex() && !column.isCounter();
        }

        boolean holds(RowValues row) {
            return !row.read(column, value).isNull() && holdsForValue();
        }

        ValueTest asValueTest() {
            if (analyzer == null && (operator == Operator.EQ || operator.isRange())) {
                return new Comparison(type, operator, wanted[0]);
            }
            return (bytes, offset, length) -> {
                value.set(bytes, offset, length);
                return holdsForValue();
            };
        }

        private boolean holdsForValue() {
            if (operator.isOnElements()) {
                return holdsForAnElement();
            }
            return operator == Operator.IN ? isListed() : operator.accepts(compare(value, type));
        }

        private int compare(ValueSlot found, CqlType as) {
            return analyzer == null
                    ? found.compareTo(wanted[0], as)
                    : Arrays.compare(analyzer.apply(found.toByteArray()), wanted[0]);
        }

        private boolean isListed() {
            int low = 0;
            int high = wanted.length;
            while (low < high) {
                int middle = (low + high) >>> 1;
                int order = value.compareTo(wanted[middle], type);
                if (order == 0) {
                    return true;
                }
                low = order > 0 ? middle + 1 : low;
                high = order < 0 ? middle : high;
            }
            return false;
        }

        private boolean holdsForAnElement() {
            boolean skipsKeys = type instanceof MapType && operator == Operator.CONTAINS;
            value.elements(type, elements);
            while (elements.next()) {
                if (skipsKeys) {
                    elements.next();
                }
                boolean found = compare(element.set(elements), elements.type()) == 0;
                if (operator != Operator.CONTAINS) {
                    elements.next();
                }
                if (found) {
                    return operator != Operator.ENTRY
                            || element.set(elements).compareTo(wanted[1], elements.type()) == 0;
                }
            }
            return false;
        }
    }
}
