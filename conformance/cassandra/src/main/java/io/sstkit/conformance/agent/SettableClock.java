package io.sstkit.conformance.agent;

import java.time.Instant;
import org.apache.cassandra.service.ClientState;
import org.apache.cassandra.utils.Clock;

/** The node's wall clock, which a test may stop at an instant of its choice. */
public final class SettableClock extends Clock.Default {
    private static volatile Instant stoppedAt;

    /** Stops the clock, or with null lets it run again. */
    static void stopAt(Instant instant) {
        stoppedAt = instant;
        if (instant == null) {
            // A node's write times never go back by themselves, and even a compaction takes one.
            ClientState.resetLastTimestamp(System.currentTimeMillis() + 1);
        }
    }

    @Override
    public long currentTimeMillis() {
        Instant now = stoppedAt;
        return now == null ? super.currentTimeMillis() : now.toEpochMilli();
    }
}
