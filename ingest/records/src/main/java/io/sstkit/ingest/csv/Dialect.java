package io.sstkit.ingest.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.text.Syntax;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * How delimited text is spelled. Commons CSV defines the dialects and refuses characters that
 * clash, but parses only in tests, where it judges {@link CsvScanner} with this same format.
 *
 * @param format gives the delimiter, quote, escape and comment characters, and whether spaces
 *     around a field count; nothing else of it is looked at
 * @param nullStrings what an unquoted field without a value looks like
 */
public record Dialect(CSVFormat format, Escapes escapes, List<String> nullStrings) {
    /** What the escape character does. */
    public enum Escapes {
        /** In any field, it makes the next character plain, and spells \n, \t and the like. */
        C_STYLE,
        /** Only inside quotes, and only before a quote or another escape character. */
        IN_QUOTES,
        /** cqlsh escapes text for display, and Python's CSV writer then escapes that. */
        CQLSH,
        /** As CQLSH, but before Python 3.10 the CSV writer left backslashes as they were. */
        CQLSH_LEGACY,
        /** As C_STYLE, with \v, and with bytes in octal or hex. */
        POSTGRES
    }

    /** Stands for a character that the dialect does not have. It is equal to no byte. */
    static final int NONE = 0x100;

    public static final Dialect RFC_4180 =
            new Dialect(CSVFormat.RFC4180, Escapes.C_STYLE, List.of(""));

    /** Checks that the special characters can be found without decoding the text. */
    public Dialect {
        nullStrings = List.copyOf(nullStrings);
        for (Character special :
                Arrays.asList(
                        format.getQuoteCharacter(),
                        format.getEscapeCharacter(),
                        format.getCommentMarker())) {
            if (special != null && special >= 0x80) {
                throw new InvalidRequestException(
                        "the quote, escape and comment characters must be ASCII, and '"
                                + special
                                + "' is not.");
            }
        }
    }

    /** Quotes are escaped by a backslash, and not doubled. */
    static Dialect backslashed(Escapes escapes) {
        return new Dialect(CSVFormat.RFC4180.builder().setEscape('\\').get(), escapes, List.of(""));
    }

    /** The text format of PostgreSQL's COPY and MySQL's INTO OUTFILE. */
    public static Dialect postgresText() {
        return new Dialect(
                CSVFormat.RFC4180.builder().setDelimiter('\t').setQuote(null).setEscape('\\').get(),
                Escapes.POSTGRES,
                List.of("\\N"));
    }

    /** With changes to its format. */
    public Dialect with(UnaryOperator<CSVFormat.Builder> change) {
        try {
            return new Dialect(change.apply(format.builder()).get(), escapes, nullStrings);
        } catch (IllegalArgumentException e) {
            throw new InvalidRequestException(
                    "the CSV options do not go together: " + e.getMessage(), e);
        }
    }

    /**
     * With markers for null. An empty field is then empty text, unless one of them is empty too.
     */
    public Dialect withNullStrings(List<String> markers) {
        Stream<String> kept =
                nullStrings.stream().filter(word -> markers.isEmpty() || !word.isEmpty());
        return new Dialect(format, escapes, Stream.concat(kept, markers.stream()).toList());
    }

    /** How the values inside its fields are spelled. */
    Syntax syntax() {
        return switch (escapes) {
            case CQLSH, CQLSH_LEGACY -> Syntax.CQLSH;
            case POSTGRES -> Syntax.POSTGRES;
            default -> Syntax.USUAL;
        };
    }

    byte[] delimiter() {
        return format.getDelimiterString().getBytes(UTF_8);
    }

    int quote() {
        return code(format.getQuoteCharacter());
    }

    /**
     * An escape character that is the quote only says that quotes are doubled, as they may always
     * be.
     */
    int escape() {
        int escape = code(format.getEscapeCharacter());
        return escape == quote() ? NONE : escape;
    }

    int escapeOutsideQuotes() {
        return escapes == Escapes.IN_QUOTES ? NONE : escape();
    }

    int comment() {
        return code(format.getCommentMarker());
    }

    boolean trims() {
        return format.getIgnoreSurroundingSpaces();
    }

    private static int code(@Nullable Character special) {
        return special == null ? NONE : special;
    }

    /** The character if the dialect has it, else a stand-in to search for. */
    static int or(int special, int standIn) {
        return special == NONE ? standIn : special;
    }
}
