package io.sstkit.compactor.time;

import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.step.Effect;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.RowCursor;
import io.sstkit.table.directory.Change;
import io.sstkit.writer.publish.WriteGate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Repairs write times that are in the wrong unit, or in the future.
 *
 * <p>Microseconds are too coarse for the repair: a deletion and a write 500 ns later would tie, as
 * would all future times once they are the present, and the wrong one could win. So each SSTable's
 * times first become <em>provisional</em> ones, which are all distinct and in their true order. The
 * ordinary merge picks the winners, and only those are <em>settled</em> in microseconds.
 *
 * <pre>
 * true:         ... 2001 | 2001 ... now       | now ...
 * provisional:  the same | in nanoseconds     | in their order, above all those
 * </pre>
 *
 * @param now in microseconds
 */
public record WriteTimeFix(long now) implements Transforms.Step {
    /** September 2001. From then on, each unit has its own number of digits. */
    private static final long EARLIEST = 1_000_000_000_000_000L;

    /** A time in another unit is still known as such if the client's clock was a day ahead. */
    private static final long SKEW = 86_400_000_000L;

    private static final long THOUSAND = 1_000;
    private static final long MILLION = 1_000_000;

    public WriteTimeFix {
        if (now < EARLIEST || now >= Long.MAX_VALUE / THOUSAND) {
            throw new InvalidRequestException(
                    "Write times can be fixed only as of a time from 2002 to 2261.\nLeave out --now.");
        }
    }

    /** For each SSTable. Takes whether other nodes may have the same rows. */
    public Transforms.Step beforeMerge(boolean hasReplicas) {
        return (rows, context) -> {
            context.requireNoCounters("only its nodes choose the write times of counters");
            return new RescalingCursor(rows, this, !hasReplicas, context.effects());
        };
    }

    /** For the merge of all of them, before any other step. */
    @Override
    public RowCursor apply(RowCursor rows, StepContext context) {
        return new MicrosecondCursor(rows, this);
    }

    @Override
    public void updateState(Map<String, String> state, Change change) {
        WriteGate.forgetTimesAbove(now, state, change);
    }

    /** What is wrong with a stored time; null if nothing. */
    @Nullable Effect faultOf(long time) {
        if (time > now) {
            return isNanos(time) ? Effect.TIMES_IN_NANOSECONDS : Effect.TIMES_IN_THE_FUTURE;
        }
        if (time >= EARLIEST) {
            return null;
        }
        return isIn(MILLION, time)
                ? Effect.TIMES_IN_SECONDS
                : isIn(THOUSAND, time) ? Effect.TIMES_IN_MILLISECONDS : null;
    }

    private boolean isIn(long microsPerUnit, long time) {
        return time >= EARLIEST / microsPerUnit && time <= (now + SKEW) / microsPerUnit;
    }

    private boolean isNanos(long time) {
        return time >= EARLIEST * THOUSAND && time < (now + 1) * THOUSAND;
    }

    long provisional(long time) {
        if (time < EARLIEST) {
            long unit = isIn(MILLION, time) ? MILLION : THOUSAND;
            return isIn(unit, time) ? provisional(time * unit) : time;
        }
        if (time <= now) {
            return EARLIEST + (time - EARLIEST) * THOUSAND;
        }
        if (isNanos(time)) {
            return EARLIEST + (time - EARLIEST * THOUSAND);
        }
        // Future times below the nanoseconds move up into the room that those have left.
        return time < EARLIEST * THOUSAND ? firstFuture() + (time - now - 1) : time;
    }

    /** Also true of a time in seconds or milliseconds from a clock that is ahead. */
    boolean isInFuture(long time) {
        return provisional(time) >= firstFuture();
    }

    private long firstFuture() {
        return EARLIEST + (now + 1 - EARLIEST) * THOUSAND;
    }

    long settleWrite(long provisional) {
        return provisional < EARLIEST
                ? provisional
                : Math.min(now, EARLIEST + (provisional - EARLIEST) / THOUSAND);
    }

    /** A deletion from the future must stay below the writes that outlived it. */
    long settleDeletion(long provisional) {
        return provisional >= firstFuture() ? now - 1 : settleWrite(provisional);
    }
}
