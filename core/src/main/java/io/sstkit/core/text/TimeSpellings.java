package io.sstkit.core.text;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads timestamps, dates and times of day. Immutable. */
public final class TimeSpellings {
    private static final int MAX_LENGTH = 200;
    private static final int BASIC_DATE_DIGITS = 8;

    /**
     * From 2001 to 2286 as milliseconds; in any other unit, January 1970 or past the year 33000.
     */
    private static final int MILLISECOND_DIGITS = 13;

    /**
     * The user's options; null where none was given.
     *
     * @param epoch what bare numbers count from
     * @param zone the zone of timestamps that name none
     */
    public record Settings(
            @Nullable String dateFormat,
            @Nullable String timeFormat,
            @Nullable Locale locale,
            @Nullable TimeUnit epochUnit,
            @Nullable OffsetDateTime epoch,
            ZoneId zone,
            Syntax syntax) {}

    private final Settings settings;
    private final @Nullable ZoneOffset fixedOffset;
    private final @Nullable TimePattern datePattern;
    private final @Nullable TimePattern timePattern;

    /** Throws {@code InvalidRequestException} if a format is no pattern. */
    public TimeSpellings(Settings settings) {
        this.settings = settings;
        fixedOffset = settings.zone() instanceof ZoneOffset offset ? offset : null;
        datePattern = pattern(settings.dateFormat(), settings.locale());
        timePattern = pattern(settings.timeFormat(), settings.locale());
    }

    private static @Nullable TimePattern pattern(@Nullable String format, @Nullable Locale locale) {
        return format == null
                ? null
                : new TimePattern(format, locale == null ? Locale.ENGLISH : locale);
    }

    /**
     * Milliseconds since 1970. A finer fraction is dropped, and noted as a rounding in the target.
     */
    public long parseTimestamp(byte[] text, int off, int len, ByteWriter target) {
        if (datePattern == null) {
            long millis = IsoTimes.readTimestamp(text, off, off + len, fixedOffset, target);
            if (millis == Numbers.NOT_PLAIN) {
                millis = readPlainEpoch(text, off, len, target);
            }
            if (millis == Numbers.NOT_PLAIN && fixedOffset == null) {
                millis = readInRegion(text, off, len, target);
            }
            if (millis != Numbers.NOT_PLAIN) {
                return millis;
            }
        }
        try {
            Instant instant = parseInstant(text, off, len);
            target.noteRounding(instant.get(ChronoField.NANO_OF_SECOND) % 1_000_000);
            return instant.toEpochMilli();
        } catch (ArithmeticException e) {
            throw Expected.but("a timestamp within 2^63 milliseconds of 1970", text, off, len);
        }
    }

    /** A plain timestamp without an offset, unless the region's clocks are changing just then. */
    private long readInRegion(byte[] text, int off, int len, ByteWriter target) {
        long local = IsoTimes.readTimestamp(text, off, off + len, ZoneOffset.UTC, target);
        if (local == Numbers.NOT_PLAIN) {
            return local;
        }
        List<ZoneOffset> offsets =
                settings.zone()
                        .getRules()
                        .getValidOffsets(
                                LocalDateTime.ofEpochSecond(
                                        Math.floorDiv(local, 1000), 0, ZoneOffset.UTC));
        return offsets.size() == 1
                ? local - 1000L * offsets.get(0).getTotalSeconds()
                : Numbers.NOT_PLAIN;
    }

    private long readPlainEpoch(byte[] text, int off, int len, ByteWriter target) {
        long count = Numbers.readPlainInteger(text, off, len);
        TimeUnit unit = epochUnit(len);
        if (count < 0 || unit == null || settings.epoch() != null) {
            return Numbers.NOT_PLAIN;
        }
        long millis = unit.toMillis(count);
        target.noteRounding(nanosBelowMilli(count, unit));
        return millis == Long.MAX_VALUE ? Numbers.NOT_PLAIN : millis;
    }

    /** What a timestamp cannot hold of this count. */
    public static int nanosBelowMilli(long count, TimeUnit unit) {
        return unit == TimeUnit.MICROSECONDS
                ? 1000 * Math.floorMod(count, 1000)
                : unit == TimeUnit.NANOSECONDS ? Math.floorMod(count, 1_000_000) : 0;
    }

    private @Nullable TimeUnit epochUnit(int digits) {
        boolean evident =
                digits == MILLISECOND_DIGITS && datePattern == null && settings.epoch() == null;
        return settings.epochUnit() == null && evident
                ? TimeUnit.MILLISECONDS
                : settings.epochUnit();
    }

    /** As {@link #parseTimestamp}, to the nanosecond. */
    public Instant parseInstant(byte[] text, int off, int len) {
        try {
            return readDated(string(text, off, len), false).toInstant(settings.zone());
        } catch (DateTimeException | ArithmeticException e) {
            throw refusal("a timestamp", text, off, len, e);
        }
    }

    /** Throws {@link DateTimeException} for a time that a change of clocks skips or repeats. */
    static Instant inZone(LocalDateTime local, ZoneId zone) {
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.size() != 1) {
            throw new DateTimeException(
                    "clocks in "
                            + zone
                            + (offsets.isEmpty() ? " skip that time" : " show that time twice")
                            + "; give the value an offset, or give --time-zone a fixed one such as"
                            + " +01:00");
        }
        return local.toInstant(offsets.get(0));
    }

    /** Days since 1970. A time may follow the date only if it is midnight. */
    public long parseDate(byte[] text, int off, int len) {
        long day =
                len == IsoTimes.DATE_LENGTH && datePattern == null
                        ? IsoTimes.readDate(text, off)
                        : Numbers.NOT_PLAIN;
        if (day != Numbers.NOT_PLAIN) {
            return day;
        }
        try {
            ParsedTime moment = readDated(string(text, off, len), true);
            LocalDate date = moment.date();
            if (date == null || !moment.isMidnight()) {
                throw new DateTimeException(
                        date == null ? "it has no date" : "a date cannot hold its time of day");
            }
            return date.toEpochDay();
        } catch (DateTimeException | ArithmeticException e) {
            throw refusal("a date", text, off, len, e);
        }
    }

    /** Nanoseconds since midnight. */
    public long parseTime(byte[] text, int off, int len) {
        long nanos =
                timePattern == null ? IsoTimes.readTime(text, off, off + len) : Numbers.NOT_PLAIN;
        if (nanos != Numbers.NOT_PLAIN) {
            return nanos;
        }
        try {
            ParsedTime moment = readClock(string(text, off, len));
            LocalTime time = moment.time();
            if (time == null || moment.date() != null || moment.zone() != null) {
                throw new DateTimeException("a time holds a time of day, and no date or zone");
            }
            return time.toNanoOfDay();
        } catch (DateTimeException | ArithmeticException e) {
            throw refusal("a time", text, off, len, e);
        }
    }

    private ParsedTime readClock(String text) {
        ParsedTime moment = timePattern == null ? null : timePattern.read(text, settings);
        if (moment != null) {
            return moment;
        }
        if (!LenientTimes.isNumber(text)) {
            return LenientTimes.readTime(text, null, settings.zone());
        }
        OffsetDateTime counted = countFromEpoch(text, settings.epochUnit(), "--time-format");
        if (!counted.toLocalDate().equals(epoch().toLocalDate())) {
            throw new DateTimeException("that is not within one day; check --epoch-unit");
        }
        return new ParsedTime(null, counted.toLocalTime(), null);
    }

    private ParsedTime readDated(String text, boolean forDate) {
        ParsedTime moment = datePattern == null ? null : datePattern.read(text, settings);
        if (moment != null) {
            return moment;
        }
        boolean number = LenientTimes.isNumber(text);
        if (settings.syntax() == Syntax.CQLSH && datePattern == null) {
            // cqlsh counts a date in days outside the years 1 to 9999, and does not pad a year.
            if (number && forDate) {
                return new ParsedTime(
                        LocalDate.ofEpochDay(new BigDecimal(text).longValueExact()), null, null);
            }
            if (text.matches("\\d{1,3}-\\d\\d-\\d\\d .*")) {
                return readDated("0".repeat(4 - text.indexOf('-')) + text, forDate);
            }
        }
        if (text.endsWith("infinity")) {
            throw new DateTimeException(
                    "Cassandra has no infinite times"
                            + (settings.syntax() == Syntax.POSTGRES
                                    ? "; to load such a field as null, give --null-string=" + text
                                    : ""));
        }
        // Other columns of the same file may be in ISO 8601;
        // anything else has to follow the format.
        if (datePattern != null
                && !(number ? settings.epochUnit() != null : LenientTimes.isIso(text))) {
            throw new DateTimeException(
                    "it does not follow --date-format " + settings.dateFormat());
        }
        if (!number
                || (forDate
                        && settings.epochUnit() == null
                        && text.length() == BASIC_DATE_DIGITS)) {
            return LenientTimes.readDated(text, settings.locale(), settings.zone());
        }
        OffsetDateTime counted =
                countFromEpoch(
                        text,
                        epochUnit(text.chars().allMatch(Ascii::isDigit) ? text.length() : 0),
                        "--date-format");
        if (forDate && !counted.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            counted = counted.atZoneSameInstant(settings.zone()).toOffsetDateTime();
        }
        return new ParsedTime(counted.toLocalDate(), counted.toLocalTime(), counted.getOffset());
    }

    private OffsetDateTime countFromEpoch(
            String number, @Nullable TimeUnit unit, String formatOption) {
        if (unit == null) {
            throw new DateTimeException(
                    "a bare number may count seconds, milliseconds or another unit;"
                            + " name the unit with --epoch-unit, or the layout of the digits with "
                            + formatOption);
        }
        BigInteger[] secondsAndNanos =
                new BigDecimal(number)
                        .multiply(BigDecimal.valueOf(unit.toNanos(1)))
                        .toBigInteger()
                        .divideAndRemainder(BigInteger.valueOf(TimeUnit.SECONDS.toNanos(1)));
        return epoch().plusSeconds(secondsAndNanos[0].longValueExact())
                .plusNanos(secondsAndNanos[1].longValue());
    }

    private OffsetDateTime epoch() {
        OffsetDateTime epoch = settings.epoch();
        return epoch == null ? Instant.EPOCH.atOffset(ZoneOffset.UTC) : epoch;
    }

    private static String string(byte[] text, int off, int len) {
        if (len > MAX_LENGTH) {
            throw new DateTimeException("it is far too long");
        }
        return Ascii.plainSpaces(new String(text, off, len, StandardCharsets.UTF_8));
    }

    private static MalformedValueException refusal(
            String what, byte[] text, int off, int len, RuntimeException cause) {
        String why =
                cause instanceof DateTimeException
                        ? String.valueOf(cause.getMessage())
                        : "it is out of range";
        return Expected.but(what, text, off, len, why);
    }
}
