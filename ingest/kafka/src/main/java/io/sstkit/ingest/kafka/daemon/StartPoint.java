package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.InvalidRequestException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;

/**
 * Where reading begins if nothing says where it left off.
 *
 * @param time at the first record that is dated so or later
 */
public record StartPoint(Instant time) {
    public static final StartPoint EARLIEST = new StartPoint(Instant.MIN);
    static final StartPoint LATEST = new StartPoint(Instant.MAX);

    private static final Instant LAST_TIME = Instant.ofEpochMilli(Long.MAX_VALUE);

    boolean isInstant() {
        return !equals(EARLIEST) && !equals(LATEST);
    }

    /** Reads "earliest", "latest" or an ISO instant. */
    public static StartPoint parse(String text) {
        if (text.equalsIgnoreCase("earliest")) {
            return EARLIEST;
        }
        if (text.equalsIgnoreCase("latest")) {
            return LATEST;
        }
        try {
            Instant time = OffsetDateTime.parse(text).toInstant();
            return time.isBefore(Instant.EPOCH)
                    ? EARLIEST
                    : time.isAfter(LAST_TIME) ? LATEST : new StartPoint(time);
        } catch (DateTimeParseException e) {
            throw new InvalidRequestException(
                    "--from takes earliest, latest or an instant like 2030-01-31T12:00:00Z, not '"
                            + text
                            + "'.",
                    e);
        }
    }
}
