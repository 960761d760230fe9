package io.sstkit.inspector.query.engine;

import io.sstkit.core.row.Partition;
import io.sstkit.core.row.RowSieve;
import io.sstkit.core.row.RowSieve.ValueTest;
import io.sstkit.core.schema.Column;
import io.sstkit.expression.condition.RowFilter;
import io.sstkit.expression.value.CurrentRow;
import io.sstkit.inspector.query.read.LiveCursor;
import io.sstkit.inspector.query.where.Where;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The live rows that WHERE admits, across partitions. It owns its cursor. */
final class MatchingRows implements AutoCloseable {
    private final LiveCursor cursor;
    private final Where where;
    private final RowFilter filter;
    private final CurrentRow row;
    private final boolean takesWholePartitions;
    private final boolean isDistinct;
    private final boolean scans;

    /** Null if every row has to be decoded. */
    private final @Nullable RowSieve sieve;

    /** Whether no partition is refused by its key or static cells, so that any may be sifted. */
    private final boolean siftsPartitions;

    private long matchesPassedOver;
    private boolean inPartition;
    private boolean startsPartition;

    /** The cursor leaves out what was written after {@code asOf}, in microseconds. */
    MatchingRows(QueryPlan plan, LiveCursor cursor, long asOf) {
        this.cursor = cursor;
        where = plan.where;
        filter = new RowFilter(plan.scope.schema(), plan.conditions);
        row = new CurrentRow(plan.scope.schema());
        takesWholePartitions = where.rowRestriction() == null;
        scans = plan.keys == null;
        isDistinct = plan.select.distinct();
        siftsPartitions = !filter.testsPartitions() && !where.boundsTokens();
        Map<Column, ValueTest> tests = filter.valueTests();
        boolean countsOnly = plan.countsOnly && filter.hasOnlyValueTests();
        long now = plan.scope.now().getEpochSecond();
        sieve =
                (tests.isEmpty() && !countsOnly) || plan.scope.schema().hasStrictLiveness()
                        ? null
                        : new RowSieve(tests, countsOnly, now, asOf, this::tally);
    }

    private void tally(int rows, int matches) {
        cursor.countPassedOver(rows);
        matchesPassedOver += matches;
    }

    /** For a plan that {@linkplain QueryPlan#countsOnly only counts}, in place of {@link #next}. */
    long count() {
        long lent = 0;
        while (next()) {
            lent++;
        }
        return lent + matchesPassedOver;
    }

    boolean next() {
        startsPartition = false;
        if (inPartition && nextInPartition()) {
            return true;
        }
        startsPartition = true;
        while (sieve != null && siftsPartitions
                ? cursor.nextPartition(sieve)
                : cursor.nextPartition()) {
            Partition partition = cursor.partition();
            row.enter(partition);
            if ((!scans || where.admitsScanned(partition.key())) && filter.admitsPartition(row)) {
                // Static cells alone make one row, whose other columns are null.
                boolean standsAlone = takesWholePartitions && partition.staticRow().cellCount() > 0;
                long passedOver = matchesPassedOver;
                boolean hasRow = !(isDistinct && standsAlone) && nextInPartition();
                inPartition = hasRow && !isDistinct;
                if (hasRow || (standsAlone && matchesPassedOver == passedOver)) {
                    return true;
                }
            }
        }
        inPartition = false;
        return false;
    }

    private boolean nextInPartition() {
        while (sieve == null ? cursor.nextRow() : cursor.nextRow(sieve)) {
            row.enter(cursor.row());
            if (filter.admitsRow(row)) {
                return true;
            }
        }
        return false;
    }

    CurrentRow row() {
        return row;
    }

    /** Whether the current match is the first of its partition. */
    boolean startsPartition() {
        return startsPartition;
    }

    /** Makes the next match one of a later partition. */
    void skipPartition() {
        inPartition = false;
    }

    @Override
    public void close() {
        cursor.close();
    }
}
