package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.TimeSpellings;
import io.sstkit.core.type.CqlDuration;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Times that are given as a count of some unit. */
public final class TimeCounts {
    private TimeCounts() {}

    /** The count in another unit, rounded down. Unlike {@link TimeUnit}, it refuses to overflow. */
    public static long convert(long count, TimeUnit from, TimeUnit to) {
        if (from == to) {
            return count;
        }
        long finer = to.convert(1, from);
        try {
            return finer > 0
                    ? Math.multiplyExact(count, finer)
                    : Math.floorDiv(count, from.convert(1, to));
        } catch (ArithmeticException e) {
            throw outOfRange(count, from);
        }
    }

    /** Returns false, having written nothing, if the conversion needs a calendar or a time zone. */
    static boolean write(
            ValueKind kind,
            long count,
            TimeUnit unit,
            CqlType type,
            TextOptions options,
            ByteWriter out) {
        if (type instanceof TimestampType
                && (kind == ValueKind.INSTANT || options.timeZone().equals(ZoneOffset.UTC))) {
            out.noteRounding(TimeSpellings.nanosBelowMilli(count, unit));
            out.writeLong(convert(count, unit, TimeUnit.MILLISECONDS));
        } else if (type instanceof DateType && kind == ValueKind.DATE) {
            DateType.encode(convert(count, unit, TimeUnit.DAYS), out);
        } else if (type instanceof TimeType) {
            out.writeLong(convert(count, unit, TimeUnit.NANOSECONDS));
            type.validate(out.array(), out.size() - Long.BYTES, Long.BYTES);
        } else if (type instanceof DurationType) {
            new CqlDuration(0, 0, convert(count, unit, TimeUnit.NANOSECONDS)).encode(out);
        } else {
            return false;
        }
        return true;
    }

    /** In ISO 8601. */
    static String toText(ValueKind kind, long count, TimeUnit unit) {
        try {
            Duration span = Duration.of(count, unit.toChronoUnit());
            return switch (kind) {
                case DATE -> LocalDate.ofEpochDay(span.toDays()).toString();
                case TIME -> LocalTime.ofNanoOfDay(span.toNanos()).toString();
                case INSTANT -> Instant.EPOCH.plus(span).toString();
                case LOCAL_TIMESTAMP -> LocalDate.EPOCH.atStartOfDay().plus(span).toString();
                default -> span.toString();
            };
        } catch (DateTimeException | ArithmeticException e) {
            throw outOfRange(count, unit);
        }
    }

    private static MalformedValueException outOfRange(long count, TimeUnit unit) {
        return new MalformedValueException(
                count + " " + unit.name().toLowerCase(Locale.ROOT) + " is out of range");
    }
}
