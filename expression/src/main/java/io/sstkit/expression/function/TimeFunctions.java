package io.sstkit.expression.function;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.row.Times;
import io.sstkit.core.text.IsoTimes;
import io.sstkit.core.type.CqlDuration;
import io.sstkit.expression.value.ValueSlot;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.ThreadLocalRandom;

/** The clock, conversions among timestamp, date and timeuuid, adding durations, and floor. */
final class TimeFunctions {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final int TICKS_PER_MILLI = 10_000;
    private static final List<CqlType> MOMENTS =
            List.of(Types.TIMEUUID, Types.TIMESTAMP, Types.DATE);

    private TimeFunctions() {}

    static Overload clock(String name, Instant now) {
        CqlType type =
                name.equals("now")
                        ? Types.TIMEUUID
                        : requireNonNull(Types.named(name.substring("current_".length())));
        long millis = now.toEpochMilli();
        return Overload.strict(type, List.of(), (none, out) -> write(type, millis, out));
    }

    static List<Overload> conversions(String name) {
        if (name.endsWith("timeuuid")) {
            boolean lowest = name.startsWith("min");
            Overload.Body body = (in, out) -> writeBound(lowest, Numerics.wholeNumber(in[0]), out);
            return List.of(Overload.strict(Types.TIMEUUID, List.of(Types.TIMESTAMP), body));
        }
        CqlType target =
                name.equals("to_date")
                        ? Types.DATE
                        : name.equals("to_timestamp") ? Types.TIMESTAMP : Types.BIGINT;
        List<Overload> overloads = new ArrayList<>();
        for (CqlType source : MOMENTS) {
            if (!source.equals(target)) {
                overloads.add(
                        Overload.strict(
                                target,
                                List.of(source),
                                (in, out) -> write(target, millis(source, in[0]), out)));
            }
        }
        return overloads;
    }

    /** Adding a duration to a timestamp or date, or with a sign of -1 taking it away. */
    static List<Overload> shifts(int sign) {
        List<Overload> overloads = new ArrayList<>();
        for (CqlType type : List.of(Types.TIMESTAMP, Types.DATE)) {
            Overload.Body body =
                    (in, out) -> {
                        CqlDuration by = duration(in[1], type);
                        long start = plusMonths(millis(type, in[0]), sign * by.months());
                        write(type, start + sign * fixedMillis(by), out);
                    };
            overloads.add(Overload.strict(type, List.of(type, Types.DURATION), body));
        }
        return overloads;
    }

    static List<Overload> floors() {
        List<Overload> overloads = new ArrayList<>();
        for (CqlType source : MOMENTS) {
            CqlType result = source.equals(Types.DATE) ? Types.DATE : Types.TIMESTAMP;
            Overload.Body body =
                    (in, out) -> {
                        long start = in.length > 2 ? millis(result, in[2]) : 0;
                        CqlDuration step = duration(in[1], result);
                        write(result, floor(millis(source, in[0]), step, start), out);
                    };
            overloads.add(Overload.strict(result, List.of(source, Types.DURATION), body));
            overloads.add(Overload.strict(result, List.of(source, Types.DURATION, result), body));
        }
        Overload.Body ofTime =
                (in, out) -> out.writeLong(floorTime(in[0], duration(in[1], Types.TIME)));
        overloads.add(Overload.strict(Types.TIME, List.of(Types.TIME, Types.DURATION), ofTime));
        return overloads;
    }

    /** The latest of start, start + step, start + 2 steps and so on that is not after the time. */
    private static long floor(long millis, CqlDuration step, long start) {
        long fixed = fixedMillis(step);
        require(step.months() >= 0 && fixed >= 0, "the duration must not be negative");
        require(
                start <= millis,
                "the value lies before the starting time; give an earlier one as the third"
                        + " argument");
        if (step.months() == 0) {
            return fixed == 0 ? millis : millis - (millis - start) % fixed;
        }
        int steps = (monthNumber(millis) - monthNumber(start)) / step.months();
        long whole = plusMonths(start, steps * step.months());
        if (fixed == 0) {
            return whole;
        }
        while (whole + steps * fixed > millis) {
            steps--;
            whole = plusMonths(whole, -step.months());
        }
        return Math.max(start, whole + steps * fixed);
    }

    private static long floorTime(ValueSlot time, CqlDuration step) {
        long nanos = Numerics.wholeNumber(time);
        long size = step.nanoseconds();
        require(
                step.months() == 0
                        && step.days() == 0
                        && size >= 0
                        && size <= IsoTimes.NANOS_PER_DAY,
                "for a time of day the duration must be from 0 to 24h");
        return size == 0 ? nanos : nanos - nanos % size;
    }

    private static CqlDuration duration(ValueSlot value, CqlType appliedTo) {
        CqlDuration duration = CqlDuration.decode(value.bytes(), value.offset(), value.length());
        require(
                !appliedTo.equals(Types.DATE) || duration.nanoseconds() == 0,
                "a date takes only durations of whole days");
        require(
                appliedTo.equals(Types.TIME) || duration.nanoseconds() % NANOS_PER_MILLI == 0,
                "a timestamp takes only durations of whole milliseconds");
        return duration;
    }

    private static long fixedMillis(CqlDuration duration) {
        return duration.days() * MILLIS_PER_DAY + duration.nanoseconds() / NANOS_PER_MILLI;
    }

    private static long plusMonths(long millis, int months) {
        if (months == 0) {
            return millis;
        }
        Calendar calendar = calendarAt(millis);
        calendar.add(Calendar.MONTH, months);
        return calendar.getTimeInMillis();
    }

    private static int monthNumber(long millis) {
        Calendar calendar = calendarAt(millis);
        return calendar.get(Calendar.YEAR) * 12 + calendar.get(Calendar.MONTH);
    }

    /** Cassandra counts months on this calendar, which unlike java.time's is Julian before 1582. */
    private static Calendar calendarAt(long millis) {
        Calendar calendar =
                new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        calendar.setTimeInMillis(millis);
        return calendar;
    }

    private static long millis(CqlType type, ValueSlot value) {
        return switch (type.kind()) {
            case TIMEUUID ->
                    Math.floorDiv(
                            Times.ofUuidHighBits(Bytes.getLong(value.bytes(), value.offset())),
                            1000);
            case DATE -> ((int) Numerics.wholeNumber(value) ^ Integer.MIN_VALUE) * MILLIS_PER_DAY;
            default -> Numerics.wholeNumber(value);
        };
    }

    /** As in Cassandra, a time before 1970 is cut towards 1970 to make a date. */
    private static void write(CqlType type, long millis, ByteWriter out) {
        switch (type.kind()) {
            case DATE -> out.writeInt((int) (millis / MILLIS_PER_DAY) ^ Integer.MIN_VALUE);
            case TIME -> out.writeLong(Math.floorMod(millis, MILLIS_PER_DAY) * NANOS_PER_MILLI);
            case TIMEUUID -> {
                out.writeLong(Times.toUuidHighBits(millis * 1000));
                out.writeLong(Long.MIN_VALUE | ThreadLocalRandom.current().nextLong() >>> 2);
            }
            default -> out.writeLong(millis);
        }
    }

    /**
     * The first or last time UUID of a millisecond. The bytes of its second half sort as signed.
     */
    private static void writeBound(boolean lowest, long millis, ByteWriter out) {
        out.writeLong(Times.toUuidHighBits(millis * 1000, lowest ? 0 : TICKS_PER_MILLI - 1));
        out.writeLong(lowest ? 0x8080808080808080L : 0x7f7f7f7f7f7f7f7fL);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ArithmeticException(otherwise);
        }
    }
}
