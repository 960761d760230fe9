package io.sstkit.ingest.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.Expected;
import io.sstkit.core.text.NumberSpellings;
import io.sstkit.core.text.Quotes;
import io.sstkit.core.text.Utf8;
import io.sstkit.ingest.input.Lines;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * Checks the syntax of JSON and finds its values in place. For one thread. Bad syntax throws a
 * {@link MalformedValueException}.
 *
 * <p>It accepts what {@link JsonParsers Jackson} does, and is tested against that. Jackson would
 * also copy each number and make an object for each position. Whether a string value is UTF-8 is
 * left to the caller, since a column's type checks that anyway.
 */
final class JsonScanner {

    private static final List<String> NON_NUMBERS =
            List.of("NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF");

    private final ByteWriter unescaped = new ByteWriter();
    private byte[] text = Bytes.EMPTY;
    private int end;
    private int position;
    private int tokenStart;
    private int depth;
    private boolean isAfterBracket;
    private boolean hasEscapes;

    void reset(byte[] json, int start, int newEnd) {
        text = json;
        position = start;
        end = newEnd;
        depth = 0;
    }

    byte[] text() {
        return text;
    }

    /** Where the last value or name starts. */
    int tokenStart() {
        return tokenStart;
    }

    /** Just after what has been read. */
    int position() {
        return position;
    }

    /** Reads a scalar, or the bracket that opens an object or array. */
    JsonToken nextValue() {
        int first = peek();
        tokenStart = position;
        isAfterBracket = first == '{' || first == '[';
        if (first == '"') {
            readString();
            return JsonToken.VALUE_STRING;
        }
        if (!isAfterBracket) {
            return first == '-' || Ascii.isDigit(first) ? readNumber() : readWord();
        }
        if (++depth > JsonParsers.MAX_DEPTH) {
            throw new MalformedValueException(
                    "invalid JSON: it may nest at most " + JsonParsers.MAX_DEPTH + " deep");
        }
        position++;
        return first == '{' ? JsonToken.START_OBJECT : JsonToken.START_ARRAY;
    }

    /** Reads the bracket that opens a record. */
    void openRecord() {
        if (nextValue() != JsonToken.START_OBJECT) {
            throw Expected.but("a JSON object", text, tokenStart, restOfLine(tokenStart));
        }
    }

    /** Moves on to the next member or element; or passes that closing bracket, and is false. */
    boolean hasNextBefore(char bracket) {
        int next = peek();
        boolean isFirst = isAfterBracket;
        isAfterBracket = false;
        if (next == bracket) {
            position++;
            depth--;
            return false;
        }
        if (!isFirst) {
            if (next != ',') {
                throw invalid("a comma or " + bracket);
            }
            position++;
        }
        return true;
    }

    /** Passes a member's name and colon if they are these bytes, from an earlier {@link #token}. */
    boolean skipName(byte[] spelling) {
        int length = spelling.length;
        peek();
        if (length > end - position || !Bytes.equal(spelling, 0, length, text, position, length)) {
            return false;
        }
        position += length;
        return true;
    }

    /** Reads a member's name and its colon. */
    String nextName() {
        int length = readName() - tokenStart;
        Utf8.validate(text, tokenStart, length);
        if (!hasEscapes) {
            return new String(text, tokenStart + 1, length - 2, UTF_8);
        }
        // Unlike a value, a name may hold half of a surrogate pair.
        try (JsonParser parser = JsonParsers.open(text, tokenStart, tokenStart + length)) {
            return parser.nextTextValue();
        } catch (IOException e) {
            throw JsonParsers.invalid(e);
        }
    }

    /** A copy of the bytes of the last scalar, or of the last name with its colon. */
    byte[] token() {
        return Arrays.copyOfRange(text, tokenStart, position);
    }

    /** Whether the last string's content differs from the bytes between its quotes. */
    boolean hasEscapes() {
        return hasEscapes;
    }

    /** The content of the last string. Borrowed until the next call. */
    ByteWriter unescape() {
        unescaped.clear();
        Quotes.unquote(text, tokenStart, position, unescaped);
        return unescaped;
    }

    /** Passes the rest of the value that has just started with this token. */
    void skipChildren(JsonToken token) {
        if (token == JsonToken.START_OBJECT) {
            while (hasNextBefore('}')) {
                readName();
                skipChildren(nextValue());
            }
        } else if (token == JsonToken.START_ARRAY) {
            while (hasNextBefore(']')) {
                skipChildren(nextValue());
            }
        }
    }

    /** Whether only white space is left. */
    boolean isAtEnd() {
        peek();
        return position == end;
    }

    void requireEnd() {
        if (!isAtEnd()) {
            throw new MalformedValueException("expected one JSON value, found more after it");
        }
    }

    /** Passes white space, and returns the byte after it; 0 at the end. */
    private int peek() {
        if (position < end && text[position] > ' ') {
            return text[position];
        }
        position = Ascii.skipSpace(text, position, end);
        return byteAt(position);
    }

    private int byteAt(int at) {
        return at < end ? text[at] : 0;
    }

    /** Returns the index after the name's closing quote. */
    private int readName() {
        if (peek() != '"') {
            throw invalid("a name in double quotes");
        }
        tokenStart = position;
        readString();
        int nameEnd = position;
        if (peek() != ':') {
            throw invalid("a colon");
        }
        position++;
        return nameEnd;
    }

    private void readString() {
        position = Quotes.nextToEscape(text, position + 1, end);
        hasEscapes = byteAt(position) != '"';
        if (hasEscapes) {
            readEscapes();
        }
        position++;
    }

    private void readEscapes() {
        while (byteAt(position) == '\\') {
            int letter = byteAt(position + 1);
            int length = letter == 'u' ? "\\u00e9".length() : 2;
            boolean isValid = "\"\\/bfnrtu".indexOf(letter) >= 0;
            for (int i = 2; i < length; i++) {
                isValid &= HexFormat.isHexDigit(byteAt(position + i));
            }
            if (!isValid) {
                throw invalid("an escape such as \\n or \\u00e9");
            }
            position = Quotes.nextToEscape(text, position + length, end);
        }
        if (byteAt(position) != '"') {
            throw invalid("a closing quote, or an escape in place of a control character");
        }
    }

    private JsonToken readNumber() {
        int first = text[position] == '-' ? position + 1 : position;
        if (!Ascii.isDigit(byteAt(first))) {
            return readWord();
        }
        int digits = readDigits(first);
        if (digits > 1 && text[first] == '0') {
            position = tokenStart;
            throw invalid("a number without leading zeros");
        }
        int integerEnd = position;
        if (byteAt(position) == '.') {
            digits += readDigits(position + 1);
        }
        if ((byteAt(position) | 0x20) == 'e') {
            int sign = byteAt(position + 1);
            digits += readDigits(position + (sign == '+' || sign == '-' ? 2 : 1));
        }
        if (digits > NumberSpellings.MAX_DIGITS) {
            position = tokenStart;
            throw invalid("a number of at most " + NumberSpellings.MAX_DIGITS + " digits");
        }
        return position == integerEnd ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
    }

    /** Passes at least one digit, and returns how many there were. */
    private int readDigits(int start) {
        position = Ascii.skipDigits(text, start, end);
        if (position == start) {
            throw invalid("a digit");
        }
        return position - start;
    }

    private JsonToken readWord() {
        if (skipWord("null")) {
            return JsonToken.VALUE_NULL;
        }
        if (skipWord("true")) {
            return JsonToken.VALUE_TRUE;
        }
        if (skipWord("false")) {
            return JsonToken.VALUE_FALSE;
        }
        for (String word : NON_NUMBERS) {
            if (skipWord(word)) {
                return JsonToken.VALUE_NUMBER_FLOAT;
            }
        }
        throw invalid("a value");
    }

    private boolean skipWord(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (byteAt(position + i) != word.charAt(i)) {
                return false;
            }
        }
        position += word.length();
        return true;
    }

    private int restOfLine(int from) {
        return Lines.endOf(text, from + 1, end) - from;
    }

    private MalformedValueException invalid(String expected) {
        return new MalformedValueException(
                "invalid JSON: "
                        + (position >= end
                                ? "expected " + expected + ", found its end"
                                : Expected.but(expected, text, position, restOfLine(position))
                                        .getMessage()));
    }
}
