package io.sstkit.writer.mutation;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Times;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The times of one load, and the trick by which its later record wins.
 *
 * <p>Records without a write time of their own all end up at the load's time T, where Cassandra
 * would settle their conflicts by value. So until they have been merged, they get provisional
 * timestamps from a band above T that ascend with their sequence numbers, and the ordinary merge
 * applies them in order: values, collections and every kind of deletion alike.
 *
 * <pre>
 * real:         ... T-1 |            T             | T, T+1 ...
 * provisional:  ... T-1 | T+1, T+3, T+5 ... (band) | T+BAND ...
 *               given   | by sequence number       | given
 * </pre>
 *
 * Only what survives is then settled: writes at T and deletions at T-1. A surviving write is newer
 * than every deletion that covers it, and stays so.
 *
 * <p>The clock also carries what the directory forbids, so that each record is judged where it is
 * encoded, on any thread or machine.
 */
public final class WriteClock implements Serializable {
    /** Sequence numbers run from 0 up to this, exclusive. */
    public static final long MAX_SEQUENCE = 1L << 39;

    private static final long serialVersionUID = 1;
    private static final long BAND = 2 * MAX_SEQUENCE + 2;
    private static final long MAX_WRITE_TIME = Long.MAX_VALUE - BAND;

    private final long loadTime;
    private final long now;
    private final long purgedThrough;
    private final @Nullable String loadTimeRefusal;

    /** Null if all records without a write time get the same. */
    private @Nullable TimeSteps steps;

    /**
     * @param loadTime T, in microseconds
     * @param now the second in which deletions are made and from which TTLs run
     */
    public WriteClock(long loadTime, long now) {
        this(checked(loadTime), now, Times.NO_TIMESTAMP, null);
    }

    private WriteClock(long loadTime, long now, long purgedThrough, @Nullable String refusal) {
        this.loadTime = loadTime;
        this.now = now;
        this.purgedThrough = purgedThrough;
        this.loadTimeRefusal = refusal;
    }

    /** The same times, for a directory that has purged deletions up to this write time. */
    public WriteClock refusingWritesThrough(long purged) {
        return new WriteClock(loadTime, now, purged, loadTimeRefusal);
    }

    /** The same times, for a directory that takes only records with write times of their own. */
    public WriteClock refusingLoadTime(String reason) {
        return new WriteClock(loadTime, now, purgedThrough, reason);
    }

    /** The highest time that a record without its own is written at. */
    public long lastTime() {
        return steps == null ? loadTime : steps.lastTime();
    }

    /** Spreads the load over several times from T on. Call it between appending and reading. */
    public void settleIn(TimeSteps times) {
        steps = times.lastTime() == loadTime ? null : times;
    }

    public long loadTime() {
        return loadTime;
    }

    public long now() {
        return now;
    }

    /** Odd offsets leave room for the deletion at one less that assigning a collection makes. */
    long bySequence(long sequence) {
        assert sequence >= 0 && sequence < MAX_SEQUENCE;
        return loadTime + 2 * sequence + 1;
    }

    boolean isBySequence(long provisional) {
        return provisional >= loadTime && provisional < loadTime + 2 * MAX_SEQUENCE;
    }

    /** Throws an {@link InvalidRequestException} if the load's time would lose to stored data. */
    public void requireLoadTime() {
        if (loadTimeRefusal != null) {
            throw new InvalidRequestException(loadTimeRefusal);
        }
    }

    /**
     * Refuses writes that the directory must not take. A deletion revives nothing, so it may be of
     * any age.
     */
    public void admit(WriteSpan times) {
        if (times.usesLoadTime()) {
            requireLoadTime();
        }
        if (times.oldestWrite() <= purgedThrough) {
            throw new MalformedValueException(
                    "the write time "
                            + WriteTime.describe(times.oldestWrite())
                            + " may revive a deleted row, because a compaction has purged deletions"
                            + " up to "
                            + WriteTime.describe(purgedThrough)
                            + ". If none of this data was deleted, say so with --allow-old-writes");
        }
    }

    long ofGiven(long writeTime) {
        return checked(writeTime) < loadTime ? writeTime : writeTime + BAND;
    }

    long settleWrite(long provisional) {
        if (steps != null && isBySequence(provisional)) {
            return steps.timeOf((provisional - loadTime) / 2);
        }
        return provisional < loadTime ? provisional : Math.max(loadTime, provisional - BAND);
    }

    long settleDeletion(long provisional) {
        if (steps != null && isBySequence(provisional)) {
            return settleWrite(provisional) - 1;
        }
        return provisional < loadTime ? provisional : Math.max(loadTime - 1, provisional - BAND);
    }

    private static long checked(long writeTime) {
        if (writeTime <= Times.NO_TIMESTAMP + 2 || writeTime > MAX_WRITE_TIME) {
            throw new MalformedValueException(
                    "expected a write time in microseconds since 1970, at most "
                            + MAX_WRITE_TIME
                            + ", found "
                            + writeTime);
        }
        return writeTime;
    }

    /** Gives real write times to the full merge of a load's rows, which it takes over. */
    public RowCursor settle(RowCursor merged) {
        return new SettlingCursor(merged, this);
    }
}
