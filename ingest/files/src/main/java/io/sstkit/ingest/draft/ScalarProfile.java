package io.sstkit.ingest.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Ascii;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The narrowest type that takes all the texts of one field and loses nothing of them.
 *
 * <p>A load's own parser has the last word on each value, so what is drafted also loads. The checks
 * here only make it stricter: the parser would take {@code 007} as 7, and drop microseconds.
 */
final class ScalarProfile {
    private static final int UUID_LENGTH = 36;
    private static final int MAX_TIME_LENGTH = 80;
    private static final Pattern LIKE_A_DATE =
            Pattern.compile("\\d{1,2}[/-](\\d{1,2}|\\p{L}{3})[/-](\\d{2}|\\d{4})([ T].*)?");

    private static final Pattern LIKE_A_NUMBER =
            Pattern.compile("-?[1-9]\\d*([,. ]\\d{3})*[, ]\\d+(\\.\\d+)?");
    private static final Pattern LIKE_A_NULL = Pattern.compile("(?i)null|#?n/a|\\\\N");

    /** In the order in which they are tried. */
    private enum Form {
        NUMBER(Types.DECIMAL),
        BOOLEAN(Types.BOOLEAN),
        TIMEUUID(Types.TIMEUUID),
        UUID(Types.UUID),
        BLOB(Types.BLOB),
        TIME(Types.TIME),
        INET(Types.INET),
        DATE(Types.DATE),
        TIMESTAMP(Types.TIMESTAMP),
        TEXT(Types.TEXT);

        @SuppressWarnings("ImmutableEnumChecker") // Types are immutable.
        final CqlType type;

        Form(CqlType type) {
            this.type = type;
        }

        /** The narrowest form that takes the values of both. */
        Form with(Form other) {
            Form wider = compareTo(other) > 0 ? this : other;
            Form narrower = wider == this ? other : this;
            boolean widens =
                    (narrower == TIMEUUID && wider == UUID)
                            || (narrower == DATE && wider == TIMESTAMP);
            return this == other || widens ? wider : TEXT;
        }
    }

    private final TextOptions options;
    private final NumberProfile numbers = new NumberProfile();
    private final boolean hasLocale;

    /** The last value that was parsed, and as what. Keys take it, and so parse nothing twice. */
    final ByteWriter parsed = new ByteWriter();

    @Nullable CqlType parsedAs;
    private @Nullable Form form;
    private @Nullable String doubt;

    ScalarProfile(TextOptions options, boolean hasLocale) {
        this.options = options;
        this.hasLocale = hasLocale;
    }

    /** Takes a field of CSV, in which spaces alone are a blank. */
    void addField(byte[] text, int offset, int length) {
        if (form != Form.TEXT) {
            int start = Ascii.skipSpace(text, offset, offset + length);
            if (start < offset + length) {
                add(text, start, Ascii.trimSpace(text, start, offset + length), true);
            }
        }
    }

    /** Takes a JSON string. Its writer could have made it a number or a boolean, and did not. */
    void addString(byte[] text, int offset, int length) {
        if (length == 0 || text[offset] == ' ' || text[offset + length - 1] == ' ') {
            form = Form.TEXT;
        } else if (form != Form.TEXT) {
            add(text, offset, offset + length, false);
        }
    }

    private void add(byte[] text, int start, int end, boolean mayBeLiteral) {
        if (form != null
                && (mayBeLiteral || form.compareTo(Form.BOOLEAN) > 0)
                && is(form, text, start, end)) {
            return;
        }
        for (Form next : Form.values()) {
            if ((mayBeLiteral || next.compareTo(Form.BOOLEAN) > 0) && is(next, text, start, end)) {
                form = form == null ? next : form.with(next);
                break;
            }
        }
        if (form == Form.TEXT) {
            explain(
                    new String(text, start, Math.min(end - start, MAX_TIME_LENGTH), UTF_8),
                    mayBeLiteral);
        }
    }

    private boolean is(Form wanted, byte[] text, int start, int end) {
        int length = end - start;
        return switch (wanted) {
            case NUMBER ->
                    hasLocale ? isLocalNumber(text, start, end) : numbers.add(text, start, end);
            case BOOLEAN ->
                    Ascii.isWord("true", text, start, length)
                            || Ascii.isWord("false", text, start, length);
            case TIMEUUID, UUID -> length == UUID_LENGTH && parses(wanted.type, text, start, end);
            case BLOB -> isLowerCaseHex(text, start, end) && parses(Types.BLOB, text, start, end);
            case TIME ->
                    length >= "1:00:00".length()
                            && count(':', text, start, end) == 2
                            && parses(Types.TIME, text, start, end);
            case INET -> isAddress(text, start, end) && parses(Types.INET, text, start, end);
            case DATE ->
                    mayBeDate(text, start, end)
                            && count(':', text, start, end) == 0
                            && parses(Types.DATE, text, start, end);
            case TIMESTAMP ->
                    mayBeDate(text, start, end)
                            && !hasMicroseconds(text, start, end)
                            && parses(Types.TIMESTAMP, text, start, end);
            case TEXT -> true;
        };
    }

    private boolean parses(CqlType type, byte[] text, int start, int end) {
        parsed.clear();
        parsedAs = null;
        try {
            type.parse(text, start, end - start, options, parsed);
            parsedAs = type;
            return true;
        } catch (MalformedValueException otherType) {
            return false;
        }
    }

    /** Whether the user gave a locale. Without one, 1,234 is ambiguous and does not parse. */
    static boolean hasLocale(TextOptions options) {
        byte[] sample = "1,234".getBytes(UTF_8);
        return new ScalarProfile(options, false).parses(Types.DECIMAL, sample, 0, sample.length);
    }

    private boolean isLocalNumber(byte[] text, int start, int end) {
        int first = text[start] == '-' ? start + 1 : start;
        int digits = Ascii.skipDigits(text, first, end) - first;
        if (digits == 0
                || (digits > 1 && text[first] == '0')
                || count('x', text, start, end) > 0
                || !parses(Types.DECIMAL, text, start, end)) {
            return false;
        }
        numbers.addDecimal(
                new BigDecimal(
                        Types.DECIMAL.format(Spelling.TEXT, parsed.array(), 0, parsed.size())));
        return true;
    }

    /** Capitals may be a checksum, as in an Ethereum address, and a blob would lose them. */
    private static boolean isLowerCaseHex(byte[] text, int start, int end) {
        if (end - start < 2 || text[start + 1] != 'x' || (end - start) % 2 != 0) {
            return false;
        }
        for (int at = start + 2; at < end; at++) {
            if (!Ascii.isDigit(text[at]) && (text[at] < 'a' || text[at] > 'f')) {
                return false;
            }
        }
        return text[start] == '0' || text[start] == '\\';
    }

    /** With leading zeros it is more likely a version or a hardware address. */
    private static boolean isAddress(byte[] text, int start, int end) {
        for (int at = start; at + 1 < end; at++) {
            boolean startsPart = at == start || text[at - 1] == '.' || text[at - 1] == ':';
            if (startsPart && text[at] == '0' && text[at + 1] != '.' && text[at + 1] != ':') {
                return false;
            }
        }
        int dots = count('.', text, start, end);
        int colons = count(':', text, start, end);
        return colons == 0 ? dots == 3 : dots == 0 && count('%', text, start, end) == 0;
    }

    /**
     * The parser would accept a bare number as a date, so require the separators that a date has.
     */
    private static boolean mayBeDate(byte[] text, int start, int end) {
        int others = 0;
        for (int at = start + 1; at < end && others < 2; at++) {
            others += Ascii.isDigit(text[at]) || text[at] == ',' || text[at] == ' ' ? 0 : 1;
        }
        return others == 2 && end - start <= MAX_TIME_LENGTH;
    }

    private static boolean hasMicroseconds(byte[] text, int start, int end) {
        for (int at = start + 3; at < end; at++) {
            if ((text[at] == '.' || text[at] == ',') && text[at - 3] == ':') {
                for (int digit = Ascii.skipDigits(text, at + 1, end) - 1; digit > at + 3; digit--) {
                    if (text[digit] != '0') {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static int count(char wanted, byte[] text, int start, int end) {
        int count = 0;
        for (int at = start; at < end; at++) {
            count += text[at] == wanted ? 1 : 0;
        }
        return count;
    }

    private void explain(String value, boolean isField) {
        byte[] text = value.getBytes(UTF_8);
        boolean isTimestamp =
                mayBeDate(text, 0, text.length) && parses(Types.TIMESTAMP, text, 0, text.length);
        if (isTimestamp && hasMicroseconds(text, 0, text.length)) {
            doubt = "a timestamp would drop the last digits of " + value;
        } else if (!isTimestamp && LIKE_A_DATE.matcher(value).matches()) {
            doubt =
                    value
                            + " has no single reading as a date. If it is one, give --date-format here and to load";
        } else if (isField && LIKE_A_NUMBER.matcher(value).matches()) {
            doubt = "if " + value + " is a number, give --locale here and to load";
        } else if (isField && LIKE_A_NULL.matcher(value).matches()) {
            doubt = "if " + value + " means no value, give --null-string here and to load";
        }
    }

    void merge(ScalarProfile other) {
        if (other.form != null) {
            form = form == null ? other.form : form.with(other.form);
        }
        numbers.merge(other.numbers);
        doubt = doubt == null ? other.doubt : doubt;
    }

    /** Roughly how many bytes a value of this length takes once it is stored. */
    int storedSize(int length) {
        return form == null || form == Form.TEXT || form == Form.BLOB
                ? length
                : Math.min(length, length == UUID_LENGTH ? 2 * Long.BYTES : Long.BYTES);
    }

    /** Null if there was no value. */
    @Nullable CqlType type() {
        return form == null ? null : form == Form.NUMBER ? numbers.type() : form.type;
    }

    /** Why the field is text although it looks like more; null if it does not. */
    @Nullable String doubt() {
        return doubt;
    }
}
