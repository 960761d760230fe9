package io.sstkit.expression.selector;

import static io.sstkit.core.text.TimeGroups.clock;
import static io.sstkit.core.text.TimeGroups.number;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.MalformedValueException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Timestamps, dates and times as CQL spells them, which is in fewer ways than files may. Digits
 * alone are the stored number. A timestamp without a zone is in UTC.
 */
final class TimeLiterals {
    private static final Pattern DIGITS = Pattern.compile("-?\\d+");
    private static final String CLOCK =
            "(?<hour>\\d\\d?):(?<minute>\\d\\d?)(?::(?<second>\\d\\d?)(?:\\.(?<fraction>\\d{0,9}))?)?";
    private static final String DATE =
            "(?<year>\\d{4}|[+-]\\d{4,9})-(?<month>\\d\\d?)-(?<day>\\d\\d?)";
    private static final String ZONE =
            "(?: ?(?<offset>Z|[+-]\\d\\d(?::?\\d\\d)?)| (?<zone>[A-Za-z]\\S*))?";

    private TimeLiterals() {}

    /** Throws {@link MalformedValueException} for text that is not of the type. */
    static byte[] parse(CqlType type, String text, Instant now) {
        boolean isDate = type.equals(Types.DATE);
        boolean isTime = type.equals(Types.TIME);
        try {
            if (DIGITS.matcher(text).matches()) {
                return isDate
                        ? JavaValues.toBytes(Types.INT, Integer.parseUnsignedInt(text))
                        : JavaValues.toBytes(Types.BIGINT, Long.parseLong(text));
            }
            if (isDate) {
                return JavaValues.toBytes(type, LocalDate.parse(text));
            }
            if (isTime) {
                return JavaValues.toBytes(type, timeOfDay(text));
            }
            if (text.isEmpty()) {
                return Bytes.EMPTY;
            }
            Instant instant = text.equalsIgnoreCase("now") ? now : timestamp(text);
            return JavaValues.toBytes(Types.BIGINT, instant.toEpochMilli());
        } catch (DateTimeException | ArithmeticException e) {
            String example =
                    isDate ? "2026-01-31" : isTime ? "12:00:00" : "2026-01-31 12:00:00+0000";
            throw new MalformedValueException(
                    "expected a "
                            + type
                            + " such as '"
                            + example
                            + "', found "
                            + CqlText.string(text),
                    e);
        }
    }

    private static Instant timestamp(String text) {
        Matcher parts = match(DATE + "(?:[T ]" + CLOCK + ")?" + ZONE, text);
        int hour = number(parts, "hour");
        boolean endOfDay = hour == 24 && clock(0, parts).equals(LocalTime.MIDNIGHT);
        return day(parts)
                .plusDays(endOfDay ? 1 : 0)
                .atTime(clock(endOfDay ? 0 : hour, parts))
                .atZone(zone(parts))
                .toInstant();
    }

    /** In a timestamp, though not in a date, a node takes February 31 for the month's last day. */
    private static LocalDate day(Matcher parts) {
        YearMonth month = YearMonth.of(number(parts, "year"), number(parts, "month"));
        int day = ChronoField.DAY_OF_MONTH.checkValidIntValue(number(parts, "day"));
        return month.atDay(Math.min(day, month.lengthOfMonth()));
    }

    /** A name is read as a node reads it, which settles what an ambiguous one like IST means. */
    private static ZoneId zone(Matcher parts) {
        String name = parts.group("zone");
        return name != null
                ? DateTimeFormatter.ofPattern("z", Locale.US).parse(name, ZoneId::from)
                : ZoneOffset.of(Objects.requireNonNullElse(parts.group("offset"), "Z"));
    }

    private static LocalTime timeOfDay(String text) {
        Matcher parts = match("(?=.*:.*:.*\\d$)" + CLOCK, text.strip());
        return clock(number(parts, "hour"), parts);
    }

    private static Matcher match(String shape, String text) {
        Matcher parts = Pattern.compile(shape).matcher(text);
        if (!parts.matches()) {
            throw new DateTimeException("it has another shape");
        }
        return parts;
    }
}
