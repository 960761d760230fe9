package io.sstkit.core.text;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Plain dates and times: ISO 8601 with four-digit years in, any year out. Row loops use these
 * because {@code java.time} makes a string and several objects for each value.
 */
public final class IsoTimes {
    public static final long NANOS_PER_DAY = 86_400_000_000_000L;

    static final int DATE_LENGTH = 10;

    private static final int TIME_LENGTH = 8;
    private static final int FRACTION_DIGITS = 9;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final int MAX_OFFSET_MINUTES = 18 * 60;

    // The calendar sums count from 0000-03-01, which puts the leap day last, in eras of 400 years.
    private static final int DAYS_PER_ERA = 146_097;
    private static final int DAYS_PER_FOUR_YEARS = 1461;
    private static final int DAYS_BEFORE_1970 = 719_468;
    private static final int FIRST_DAY_OF_YEAR_1 = -719_162;
    private static final int LAST_DAY_OF_9999 = 2_932_896;

    private IsoTimes() {}

    /** Reads the ten bytes of 2026-03-25 as days since 1970, or returns {@code NOT_PLAIN}. */
    static long readDate(byte[] text, int at) {
        int century = twoDigits(text, at);
        long pairs = DigitWords.threePairs(text, at + 2, '-');
        int year = 100 * century + (byte) pairs;
        int month = (byte) (pairs >>> 24);
        int day = (byte) (pairs >>> 48);
        if ((century | pairs) < 0
                || year == 0
                || month < 1
                || month > 12
                || day < 1
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return Numbers.NOT_PLAIN;
        }
        int years = month > 2 ? year : year - 1;
        int dayOfYear = (153 * (month > 2 ? month - 3 : month + 9) + 2) / 5 + day - 1;
        return 365L * years + years / 4 - years / 100 + years / 400 + dayOfYear - DAYS_BEFORE_1970;
    }

    /** Reads 10:15:30 with any fraction as nanoseconds, or returns {@code NOT_PLAIN}. */
    static long readTime(byte[] text, int at, int end) {
        int places = end - at - TIME_LENGTH - 1;
        if (places < -1 || places == 0 || places > FRACTION_DIGITS) {
            return Numbers.NOT_PLAIN;
        }
        long pairs = DigitWords.threePairs(text, at, ':');
        int hour = (byte) pairs;
        int minute = (byte) (pairs >>> 24);
        int second = (byte) (pairs >>> 48);
        if (pairs < 0 || hour > 23 || minute > 59 || second > 59) {
            return Numbers.NOT_PLAIN;
        }
        long nanos = NANOS_PER_SECOND * (3600 * hour + 60 * minute + second);
        if (places < 0) {
            return nanos;
        }
        long fraction = Numbers.readPlainInteger(text, end - places, places);
        return text[at + TIME_LENGTH] != '.' || text[end - places] == '-' || fraction < 0
                ? Numbers.NOT_PLAIN
                : nanos + fraction * Numbers.powerOfTen(FRACTION_DIGITS - places);
    }

    /**
     * Reads a date, then optionally T or a space, a time, and Z, +01, +0100 or +01:00. Returns
     * milliseconds, or {@code NOT_PLAIN}; that also if there is no offset here and none given.
     * Finer digits are noted as a rounding in {@code target}.
     */
    static long readTimestamp(
            byte[] text, int at, int end, @Nullable ZoneOffset usualOffset, ByteWriter target) {
        long day = end - at < DATE_LENGTH ? Numbers.NOT_PLAIN : readDate(text, at);
        long nanos = 0;
        int zone = at + DATE_LENGTH;
        if (zone < end) {
            int time = zone + 1;
            zone =
                    text[end - 1] == 'Z'
                            ? Math.max(time, end - 1)
                            : Math.min(end, time + TIME_LENGTH);
            while (zone < end && (text[zone] == '.' || Ascii.isDigit(text[zone]))) {
                zone++;
            }
            nanos =
                    text[time - 1] == 'T' || text[time - 1] == ' '
                            ? readTime(text, time, zone)
                            : Numbers.NOT_PLAIN;
        }
        long offset =
                zone < end
                        ? readOffset(text, zone, end)
                        : usualOffset == null ? Numbers.NOT_PLAIN : usualOffset.getTotalSeconds();
        if (day == Numbers.NOT_PLAIN || nanos == Numbers.NOT_PLAIN || offset == Numbers.NOT_PLAIN) {
            return Numbers.NOT_PLAIN;
        }
        target.noteRounding((int) (nanos % NANOS_PER_MILLI));
        return day * MILLIS_PER_DAY + nanos / NANOS_PER_MILLI - 1000 * offset;
    }

    private static long readOffset(byte[] text, int at, int end) {
        int length = end - at;
        if (length == 1 && text[at] == 'Z') {
            return 0;
        }
        if ((text[at] != '+' && text[at] != '-')
                || !(length == 3 || length == 5 || (length == 6 && text[at + 3] == ':'))) {
            return Numbers.NOT_PLAIN;
        }
        int hours = twoDigits(text, at + 1);
        int minutes = length == 3 ? 0 : twoDigits(text, end - 2);
        if ((hours | minutes) < 0 || minutes > 59 || 60 * hours + minutes > MAX_OFFSET_MINUTES) {
            return Numbers.NOT_PLAIN;
        }
        return (text[at] == '-' ? -60L : 60L) * (60 * hours + minutes);
    }

    /** Negative unless both bytes are digits. */
    private static int twoDigits(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : 10 * tens + ones;
    }

    /** Writes 2026-03-25; a year beyond four digits gets its sign. */
    public static void writeDate(long epochDay, ByteWriter out) {
        if (epochDay < FIRST_DAY_OF_YEAR_1 || epochDay > LAST_DAY_OF_9999) {
            Ascii.write(LocalDate.ofEpochDay(epochDay).toString(), out);
            return;
        }
        // Counting in quarter days makes centuries and years equally long, so each is one division.
        int quarters = 4 * ((int) epochDay + DAYS_BEFORE_1970) + 3;
        int ofCentury = (quarters % DAYS_PER_ERA) | 3;
        int dayOfYear = ofCentury % DAYS_PER_FOUR_YEARS / 4;
        int monthFromMarch = (5 * dayOfYear + 2) / 153;
        int day = dayOfYear - (153 * monthFromMarch + 2) / 5 + 1;
        int nextYear = monthFromMarch / 10;
        int year = 100 * (quarters / DAYS_PER_ERA) + ofCentury / DAYS_PER_FOUR_YEARS + nextYear;
        int month = monthFromMarch + 3 - 12 * nextYear;
        long digits = Numbers.eightDigits(10_000L * year + 100L * month + day);
        int at = out.size();
        byte[] target = out.reserve(DATE_LENGTH);
        Bytes.putLong(
                target, at, (digits & -1L << 32) | (digits >>> 8 & 0xFFFF00) | '-' << 24 | '-');
        Bytes.putShort(target, at + Long.BYTES, (int) digits);
        out.setSize(at + DATE_LENGTH);
    }

    /** Writes 10:15:30.000000000. */
    public static void writeTime(long nanoOfDay, ByteWriter out) {
        writeClock((int) (nanoOfDay / NANOS_PER_SECOND), out);
        Numbers.writePadded(nanoOfDay, FRACTION_DIGITS, out);
    }

    /** Writes 2026-03-25T10:15:30.000Z, with that separator in place of the T. */
    public static void writeTimestamp(long millis, char separator, ByteWriter out) {
        int milliOfDay = (int) Math.floorMod(millis, MILLIS_PER_DAY);
        writeDate(Math.floorDiv(millis, MILLIS_PER_DAY), out);
        out.writeByte(separator);
        writeClock(milliOfDay / 1000, out);
        Numbers.writePadded(milliOfDay, 3, out);
        out.writeByte('Z');
    }

    /** Writes 10:15:30 and the point before its fraction. */
    private static void writeClock(int secondOfDay, ByteWriter out) {
        int minutes = secondOfDay / 60;
        int hours = secondOfDay / 3600;
        // Read as a decimal number, a clock skips 40 at each minute and 4,000 at each hour.
        long digits = Numbers.eightDigits(secondOfDay + 40L * minutes + 4000L * hours);
        long spread = (digits >>> 32) << 48 | (digits & 0xFFFF_0000L) << 8 | (digits & 0xFFFF);
        int at = out.size();
        byte[] target = out.reserve(TIME_LENGTH + 1);
        Bytes.putLong(target, at, spread | (long) ':' << 40 | ':' << 16);
        target[at + TIME_LENGTH] = '.';
        out.setSize(at + TIME_LENGTH + 1);
    }
}
