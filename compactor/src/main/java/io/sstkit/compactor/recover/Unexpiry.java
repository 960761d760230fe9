package io.sstkit.compactor.recover;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.step.Effect;
import io.sstkit.compactor.step.Effects;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.history.VersionFilter;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.statistics.Stats;
import io.sstkit.table.HistoryGaps;
import io.sstkit.table.TableSource;
import java.util.List;
import java.util.Optional;

/**
 * Undoes the expiries of a window. Each value that wins the merge and expires in the window is lent
 * without its TTL. It is dated one higher, since at equal dates the expiring version would win.
 *
 * <p>Compaction turns an expired value into a tombstone of the same date, which wins the merge even
 * if a snapshot still has the value. So a second merge, of the expiring values alone, puts it back.
 *
 * @param narrowing acts on whole rows, with their values back in place
 */
record Unexpiry(Window window, Transforms.Step narrowing) implements Transforms.SecondMerge {
    Transforms transforms() {
        return new Transforms(List.of(), List.of(), this, null);
    }

    @Override
    public Optional<String> check(TableSource source, TableSchema schema) {
        Recovery.requireRecoverable(schema);
        return new HistoryGaps(source, window.justBefore()).ofExpiredValues();
    }

    private boolean needs(Stats sstable) {
        return sstable.maxTtl() != Times.NO_TTL
                && window.overlaps(
                        SECONDS.toMicros(sstable.minLocalTime()),
                        SECONDS.toMicros(sstable.maxLocalTime()));
    }

    private RowCursor select(RowCursor rows) {
        return new VersionFilter(rows) {
            @Override
            protected boolean keepsWrite(long timestamp, long expiry) {
                return window.containsExpiry(expiry);
            }

            @Override
            protected boolean keepsDeletion(long timestamp) {
                return false;
            }
        };
    }

    @Override
    public RowCursor join(RowCursor first, Transforms.Merges merges, StepContext context) {
        RowCursor second =
                merges.open(sstable -> needs(sstable.stats()), (sstable, rows) -> select(rows));
        RowCursor whole =
                new JoinCursor(
                        first, new Counterpart(second, context.table()), Unexpiry::putValuesBack);
        return new Prolonging(select(narrowing.apply(whole, context)), context.effects());
    }

    private static void putValuesBack(Row row, Counterpart expiring) {
        for (int i = 0; expiring.hasCells() && i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            Cell value = cell.isTombstone() ? expiring.versionOf(cell) : null;
            // Such a tombstone was "made" in the second in which its value was written.
            if (value != null
                    && value.timestamp() == cell.timestamp()
                    && value.localTime() - value.ttl() == cell.localTime()) {
                cell.set(value);
            }
        }
    }

    /** Takes the TTL off all that it lends. */
    private static final class Prolonging extends ForwardingCursor {
        private final Effects effects;

        Prolonging(RowCursor expiring, Effects effects) {
            super(expiring);
            this.effects = effects;
        }

        @Override
        public boolean nextPartition() {
            boolean found = source.nextPartition();
            if (found) {
                prolong(source.partition().staticRow());
            }
            return found;
        }

        @Override
        public boolean nextRow() {
            boolean found = source.nextRow();
            if (found) {
                prolong(source.row());
            }
            return found;
        }

        private void prolong(Row row) {
            effects.add(Effect.VALUES_RECOVERED, row.cellCount());
            for (int i = 0; i < row.cellCount(); i++) {
                row.cell(i).setTimes(above(row.cell(i).timestamp()), Times.NO_TTL, Times.NEVER);
            }
            Liveness liveness = row.liveness();
            if (liveness.exists()) {
                liveness.set(above(liveness.timestamp()), Times.NO_TTL, Times.NEVER);
            }
        }

        private long above(long timestamp) {
            if (timestamp == Long.MAX_VALUE) {
                throw new SstkitException(
                        "A value in partition "
                                + source.partition().key()
                                + " has the highest write time there is, so no write can replace it.\nNarrow the recovery to the other rows.");
            }
            return timestamp + 1;
        }
    }
}
