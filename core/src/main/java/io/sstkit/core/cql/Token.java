package io.sstkit.core.cql;

import io.sstkit.core.display.Printable;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.text.Identifiers;
import java.util.Locale;

/**
 * One word, constant or symbol of CQL text, and where it stands.
 *
 * @param text as written, except that strings and quoted names have lost their quotes and escapes
 * @param source the file's name, or whatever else tells the user which text this is
 * @param line counted from 1, as is the column
 * @param start the index of its first character in the whole text
 * @param end the index after its last character
 */
public record Token(
        Kind kind, String text, String source, int line, int column, int start, int end) {
    private static final int LONGEST_SHOWN = 60;

    /** As in Cassandra, a minus sign directly before a number or duration is part of it. */
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        INTEGER,
        FLOAT,
        UUID,
        BLOB,
        /** Such as 1h30m or P0001-02-03T04:05:06. The form P1D is also a name, so it is a word. */
        DURATION,
        SYMBOL,
        END
    }

    /** Whether this is the given symbol, or the given word in any case. */
    public boolean is(String wordOrSymbol) {
        return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(wordOrSymbol);
    }

    public boolean isName() {
        return kind == Kind.QUOTED_NAME || (kind == Kind.WORD && !Identifiers.isReserved(text));
    }

    /** Whether this is a string, number, UUID, blob or duration. */
    public boolean isConstant() {
        return kind != Kind.WORD
                && kind != Kind.QUOTED_NAME
                && kind != Kind.SYMBOL
                && kind != Kind.END;
    }

    /** The name that this stands for: a word in lower case, a quoted name as it is. */
    public String name() {
        return kind == Kind.WORD ? text.toLowerCase(Locale.ROOT) : text;
    }

    /** An error that points at this token. */
    public InvalidRequestException error(String problem) {
        return new InvalidRequestException(
                source + " line " + line + ", column " + column + ": " + Printable.line(problem));
    }

    /** This token as an error message shows it. */
    public String describe() {
        String shown =
                text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        if (kind == Kind.END) {
            return "the end";
        }
        if (kind == Kind.QUOTED_NAME) {
            return '"' + shown + '"';
        }
        return (kind == Kind.STRING ? "the string '" : "'") + shown + "'";
    }
}
