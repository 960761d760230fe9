package io.sstkit.core.row;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The special values of timestamps, local times and TTLs, and conversions of timestamps. */
public final class Times {
    /** No write or deletion happened. It is lower than every real timestamp. */
    public static final long NO_TIMESTAMP = Long.MIN_VALUE;

    /**
     * The local time of what is not deleted and does not expire. It is later than every real one.
     */
    public static final long NEVER = Long.MAX_VALUE;

    public static final int NO_TTL = 0;

    /** The longest TTL that CQL allows: twenty years. */
    public static final int MAX_TTL = 630_720_000;

    /** Materialized views give this TTL to a row's liveness to say that it is already dead. */
    public static final int EXPIRED_TTL = Integer.MAX_VALUE;

    private static final int MICROS_PER_SECOND = 1_000_000;

    /** From 1582, where UUID time starts, to 1970, in the UUID's ticks of 100 ns. */
    private static final long UUID_TICKS_AT_1970 = 0x01B2_1DD2_1381_4000L;

    /** The last moment that a time UUID can hold, in the year 5236. */
    public static final long MAX_UUID_MICROS = ((1L << 60) - 1 - UUID_TICKS_AT_1970) / 10;

    private Times() {}

    public static long toMicros(Instant instant) {
        return Math.addExact(
                Math.multiplyExact(instant.getEpochSecond(), MICROS_PER_SECOND),
                instant.getNano() / 1_000);
    }

    /** The same, but an instant beyond all write times gives the first or the last of them. */
    public static long toMicrosClamped(Instant instant) {
        try {
            return toMicros(instant);
        } catch (ArithmeticException beyond) {
            return instant.isBefore(Instant.EPOCH) ? NO_TIMESTAMP : Long.MAX_VALUE;
        }
    }

    public static Instant ofMicros(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    /** The reverse of {@link #toUuidHighBits}, rounded down. */
    public static long ofUuidHighBits(long bits) {
        long ticks = (bits & 0xFFF) << 48 | (bits & 0xFFFF_0000L) << 16 | bits >>> 32;
        return Math.floorDiv(ticks - UUID_TICKS_AT_1970, 10);
    }

    /** The first half of a time UUID for this moment. */
    public static long toUuidHighBits(long micros) {
        return toUuidHighBits(micros, 0);
    }

    /** The same for a moment that is so many ticks of 100 ns later. */
    public static long toUuidHighBits(long micros, int moreTicks) {
        long ticks = micros * 10 + moreTicks + UUID_TICKS_AT_1970;
        return ticks << 32 | (ticks >>> 16 & 0xFFFF_0000L) | 0x1000 | ticks >>> 48;
    }
}
