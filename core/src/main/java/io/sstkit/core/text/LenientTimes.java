package io.sstkit.core.text;

import static io.sstkit.core.text.TimeGroups.number;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The usual spellings of dates and times that can be read only one way. Others throw {@link
 * DateTimeException}, whose message names the option that settles them.
 */
final class LenientTimes {
    private static final String YEAR = "(?<year>\\d{4})";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
    private static final String MONTH = "(?<month>\\d\\d?)";
    private static final String MONTH_NAME = "(?<month>\\p{L}{3,})\\.?";
    private static final String WEEKDAY = "(?:(?<weekday>\\p{L}{2,})\\.?,? )?";
    private static final String REST = "(?<rest>(?![\\d.:/]).*)";

    private static final Pattern NUMBER = pattern("[+-]?\\d+(\\.\\d+)?");
    private static final Pattern BC = pattern(" BCE?$");
    private static final Pattern ISO = pattern("[+-]?\\d{4,}-\\d\\d-\\d\\d.*");

    /** 25/03/2026 or 03/25/2026: the groups are named for the first of these. */
    private static final Pattern EITHER_ORDER =
            date(DAY + "(?<mark>[/-])" + MONTH + "\\k<mark>" + YEAR + REST);

    private static final List<Pattern> DATES =
            List.of(
                    date("(?<year>[+-]?\\d{4,9})(?<mark>[/.-])" + MONTH + "\\k<mark>" + DAY + REST),
                    date(YEAR + "(?<month>\\d\\d)(?<day>\\d\\d)" + REST),
                    date(
                            YEAR
                                    + "(?:[年년]|\\.) ?"
                                    + MONTH
                                    + "(?:[月월]|\\.) ?"
                                    + DAY
                                    + "[日일.]?"
                                    + REST),
                    date(DAY + "\\. ?" + MONTH + "\\. ?" + YEAR + REST),
                    date(DAY + "\\.?[ /-]?" + MONTH_NAME + ",?[ /-]?" + YEAR + REST),
                    date(MONTH_NAME + "[ /-]" + DAY + ",?[ /-]" + YEAR + REST),
                    date(YEAR + "[ /-]" + MONTH_NAME + "[ /-]" + DAY + REST),
                    date(MONTH_NAME + " " + DAY + "(?<rest> \\d\\d?:.*) " + YEAR));

    private static final Pattern TIME =
            pattern(
                    "(?:T|,? (?:at )?|, ?)?(?:(?<hour>\\d\\d?)(?:(?<colon>:?)(?<minute>\\d\\d)"
                            + "(?:\\k<colon>(?<second>\\d\\d)(?:[.,](?<fraction>\\d+))?)?)?"
                            + "(?: ?(?<half>[ap])\\.?m\\b\\.?)?)? ?(?<zone>[+\\p{L}\\[-].*)?");

    private LenientTimes() {}

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    private static Pattern date(String regex) {
        return pattern(WEEKDAY + regex);
    }

    static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    static boolean isIso(String text) {
        return ISO.matcher(text).matches();
    }

    /** A date, then perhaps a time and a zone. Names are in English or in the locale's language. */
    static ParsedTime readDated(String text, @Nullable Locale locale, ZoneId usualZone) {
        String spaced = text.indexOf("  ") < 0 ? text : text.replaceAll(" +", " ");
        for (Pattern layout : DATES) {
            Matcher parts = layout.matcher(spaced);
            if (parts.matches()) {
                return finish(
                        parts,
                        month(parts.group("month"), locale),
                        number(parts, "day"),
                        locale,
                        usualZone);
            }
        }
        Matcher parts = EITHER_ORDER.matcher(spaced);
        if (!parts.matches()) {
            throw new DateTimeException(
                    "write it like 2026-03-25 10:15:30, or give its layout with --date-format");
        }
        int first = number(parts, "day");
        int second = number(parts, "month");
        boolean dayFirst =
                first > 12 || (second <= 12 && (first == second || putsDayFirst(locale)));
        return finish(
                parts, dayFirst ? second : first, dayFirst ? first : second, locale, usualZone);
    }

    private static boolean putsDayFirst(@Nullable Locale locale) {
        String layout =
                locale == null || locale.getCountry().isEmpty()
                        ? "y"
                        : DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                                FormatStyle.SHORT, null, IsoChronology.INSTANCE, locale);
        if (layout.startsWith("y")) {
            throw new DateTimeException(
                    "the day or the month may come first; say which with --date-format,"
                            + " such as dd/MM/yyyy or MM/dd/yyyy");
        }
        return layout.startsWith("d");
    }

    private static ParsedTime finish(
            Matcher parts, int month, int day, @Nullable Locale locale, ZoneId usualZone) {
        if (month > 12) {
            throw new DateTimeException(
                    month
                            + " stands where the month is expected; give its layout with"
                            + " --date-format");
        }
        // There is no year 0 BC, so 1 BC is ISO 8601's year 0.
        Matcher bc = BC.matcher(parts.group("rest"));
        int year = bc.find() ? 1 - number(parts, "year") : number(parts, "year");
        LocalDate date = LocalDate.of(year, month, day);
        String weekday = parts.group("weekday");
        if (weekday != null && !isName(weekday, date.getDayOfWeek()::getDisplayName, locale)) {
            throw new DateTimeException(
                    "that day is a "
                            + date.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH)
                            + "; names in another language need --locale");
        }
        return readTime(bc.replaceFirst(""), date, usualZone);
    }

    private static int month(String name, @Nullable Locale locale) {
        if (Ascii.isDigit(name.charAt(0))) {
            return Integer.parseInt(name);
        }
        for (Month month : Month.values()) {
            if (isName(name, month::getDisplayName, locale)) {
                return month.getValue();
            }
        }
        throw new DateTimeException(
                "its month is not known; names in another language need --locale");
    }

    /** Whether the word is the locale's name, or at least three letters of the English one. */
    private static boolean isName(
            String word, BiFunction<TextStyle, Locale, String> names, @Nullable Locale locale) {
        if (locale != null) {
            for (TextStyle style : TextStyle.values()) {
                if (names.apply(style, locale).replace(".", "").equalsIgnoreCase(word)) {
                    return true;
                }
            }
        }
        return word.length() >= 3
                && names.apply(TextStyle.FULL, Locale.ENGLISH)
                        .regionMatches(true, 0, word, 0, word.length());
    }

    /** What may follow a date: a time, a zone, both or neither. */
    static ParsedTime readTime(String text, @Nullable LocalDate date, ZoneId usualZone) {
        Matcher parts = TIME.matcher(text);
        // In 2026-03-25-10, the 10 is as likely an hour as an offset.
        if (!parts.matches() || (text.startsWith("-") && !text.contains(":"))) {
            throw new DateTimeException("write its time like 10:15:30 or 10:15 AM");
        }
        String zone = parts.group("zone");
        return new ParsedTime(
                date,
                parts.group("hour") == null ? null : clock(parts),
                zone == null ? null : Zones.named(zone, usualZone));
    }

    private static LocalTime clock(Matcher parts) {
        int hour = number(parts, "hour");
        String half = parts.group("half");
        if (half != null) {
            ChronoField.CLOCK_HOUR_OF_AMPM.checkValidValue(hour);
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        return TimeGroups.clock(hour, parts);
    }
}
