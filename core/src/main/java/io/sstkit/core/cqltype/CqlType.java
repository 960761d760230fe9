package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.Expected;
import io.sstkit.core.text.Syntax;
import io.sstkit.core.text.Utf8;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A CQL type. Immutable, and equal to any type of the same structure.
 *
 * <p>Bad text or bytes throw {@link MalformedValueException}; a method that throws may have left
 * part of its output in {@code out}. Descending order belongs to a column, not to its type.
 */
public abstract class CqlType {
    /** How deep types may nest. */
    public static final int MAX_DEPTH = 64;

    /** Stands for "no single length". */
    static final int VARIABLE = -1;

    /** What a type is, for code that has to switch. */
    public enum Kind {
        ASCII("AsciiType", ValueKind.TEXT),
        TEXT("UTF8Type", ValueKind.TEXT),
        BLOB("BytesType", ValueKind.BYTES),
        BOOLEAN("BooleanType", ValueKind.BOOLEAN),
        TINYINT("ByteType", ValueKind.NUMBER),
        SMALLINT("ShortType", ValueKind.NUMBER),
        INT("Int32Type", ValueKind.NUMBER),
        BIGINT("LongType", ValueKind.NUMBER),
        VARINT("IntegerType", ValueKind.NUMBER),
        DECIMAL("DecimalType", ValueKind.NUMBER),
        FLOAT("FloatType", ValueKind.NUMBER),
        DOUBLE("DoubleType", ValueKind.NUMBER),
        TIMESTAMP("TimestampType", ValueKind.INSTANT),
        DATE("SimpleDateType", ValueKind.DATE),
        TIME("TimeType", ValueKind.TIME),
        UUID("UUIDType", ValueKind.UUID),
        TIMEUUID("TimeUUIDType", ValueKind.UUID),
        INET("InetAddressType", ValueKind.INET),
        DURATION("DurationType", ValueKind.DURATION),
        COUNTER("CounterColumnType", ValueKind.NUMBER),
        EMPTY("EmptyType", ValueKind.BYTES),
        LEGACY_DATE("DateType", ValueKind.INSTANT),
        LEXICAL_UUID("LexicalUUIDType", ValueKind.UUID),
        LIST("ListType", ValueKind.LIST),
        SET("SetType", ValueKind.LIST),
        MAP("MapType", ValueKind.MAP),
        TUPLE("TupleType", ValueKind.STRUCT),
        USER("UserType", ValueKind.STRUCT),
        VECTOR("VectorType", ValueKind.LIST),
        COMPOSITE("CompositeType", ValueKind.STRUCT);

        /** Cassandra's class for it, without the package. */
        final String className;

        private final ValueKind valueKind;

        Kind(String className, ValueKind valueKind) {
            this.className = className;
            this.valueKind = valueKind;
        }
    }

    final ValueKind valueKind;
    private final Kind kind;
    private final int fixedLength;
    private final int width;
    private final List<CqlType> subtypes;
    private final int depth;

    /** {@code width} is the length of every value that is not empty, or {@link #VARIABLE}. */
    CqlType(Kind kind, int fixedLength, int width, List<CqlType> subtypes) {
        this.kind = kind;
        this.valueKind = kind.valueKind;
        this.fixedLength = fixedLength;
        this.width = width;
        this.subtypes = List.copyOf(subtypes);
        int deepest = -1;
        for (CqlType subtype : subtypes) {
            deepest = Math.max(deepest, subtype.depth);
        }
        depth = deepest + 1;
        if (depth > MAX_DEPTH) {
            throw new InvalidRequestException("types may nest at most " + MAX_DEPTH + " deep");
        }
    }

    public final Kind kind() {
        return kind;
    }

    /** The type as DDL writes it, such as {@code frozen<list<int>>}. */
    public abstract String cqlName();

    /** The length of a value in an SSTable, or -1 if it is written with a length prefix. */
    public final int fixedLength() {
        return fixedLength;
    }

    /** The types directly inside this one: element, key and value, or fields. */
    public final List<CqlType> subtypes() {
        return subtypes;
    }

    /** The type of a nested value's element, where a map's keys and values take turns. */
    final CqlType elementType(int index) {
        return subtypes.get(subtypes.size() == 1 ? 0 : index % subtypes.size());
    }

    /** Whether this type, or one at any depth inside it, is of that kind. */
    public final boolean contains(Kind wanted) {
        for (CqlType subtype : subtypes) {
            if (subtype.contains(wanted)) {
                return true;
            }
        }
        return kind == wanted;
    }

    public boolean isMultiCell() {
        return false;
    }

    /** This type, stored in one cell. */
    public CqlType freeze() {
        return this;
    }

    /** Whether Cassandra accepts a value of length 0. */
    public final boolean allowsEmpty() {
        return switch (kind) {
            case TINYINT, SMALLINT, DATE, TIME, DURATION, LIST, SET, MAP, VECTOR -> false;
            default -> true;
        };
    }

    /** Whether the empty value is an ordinary one, as for text, and not a relic, as for int. */
    public final boolean isEmptyOrdinary() {
        return kind == Kind.TEXT || kind == Kind.ASCII || kind == Kind.BLOB;
    }

    /**
     * Whether a value may have no bytes, as an int's may, and is then neither null nor ordinary.
     */
    public final boolean isEmptyMeaningless() {
        return allowsEmpty() && !isEmptyOrdinary();
    }

    /** Orders two values as Cassandra does; empty values come first. */
    public final int compare(byte[] a, int aOff, int aLen, byte[] b, int bOff, int bLen) {
        if (aLen == 0 || bLen == 0) {
            return Integer.compare(aLen, bLen);
        }
        checkWidth(aLen);
        checkWidth(bLen);
        return compareValues(a, aOff, aLen, b, bOff, bLen);
    }

    /** A cheap number whose order never contradicts {@link #compare}; a tie decides nothing. */
    public final long sortPrefix(byte[] bytes, int off, int len) {
        if (len == 0) {
            return Long.MIN_VALUE;
        }
        checkWidth(len);
        return prefixOf(bytes, off, len);
    }

    /**
     * Writes one component of a byte-comparable clustering: a separator, then the value's form,
     * inverted if descending. A length of -1 is null.
     */
    public final void writeComparable(
            byte[] bytes, int off, int len, boolean descending, ByteWriter out) {
        if (len < 0) {
            out.writeByte(ByteComparable.NULL);
        } else if (len == 0 && !hasEmptyForm()) {
            out.writeByte(descending ? ByteComparable.EMPTY_DESCENDING : ByteComparable.EMPTY);
        } else {
            checkWidth(len);
            out.writeByte(ByteComparable.NEXT);
            int start = out.size();
            writeForm(bytes, off, len, out);
            if (descending) {
                ByteComparable.invert(out, start);
            }
        }
    }

    /** Writes the form of an element inside another value's form. */
    final void writeNestedForm(byte[] bytes, int off, int len, ByteWriter out) {
        writeComparable(bytes, off, len == 0 && !hasEmptyForm() ? -1 : len, false, out);
    }

    /** Throws unless the bytes are a value of this type. */
    public final void validate(byte[] bytes, int off, int len) {
        if (len != 0) {
            checkWidth(len);
            check(bytes, off, len);
        } else if (!allowsEmpty()) {
            throw new MalformedValueException("expected " + cqlName() + ", found an empty value");
        }
    }

    /**
     * Appends the value that a CSV field or an argument spells: a scalar without quotes, or a
     * nested value as a CQL literal or JSON. No text at all spells the empty value; see {@link
     * #isEmptyOrdinary}.
     */
    public final void parse(byte[] utf8, int off, int len, TextOptions options, ByteWriter out) {
        if (len > 0
                && (utf8[off] & 0xFF) > ' '
                && (utf8[off + len - 1] & 0xFF) > ' '
                && options.syntax() != Syntax.POSTGRES) {
            parseValue(utf8, off, len, options, out);
        } else {
            trimAndParse(utf8, off, len, options, out);
        }
    }

    private void trimAndParse(byte[] utf8, int off, int len, TextOptions options, ByteWriter out) {
        if (len == 0 && allowsEmpty()) {
            return;
        }
        int start = off;
        int end = off + len;
        if (kind != Kind.TEXT && kind != Kind.ASCII) {
            start = Ascii.skipSpace(utf8, start, end);
            end = Ascii.trimSpace(utf8, start, end);
            if (options.syntax() == Syntax.POSTGRES
                    && PostgresValues.read(this, utf8, start, end, options, out)) {
                return;
            }
        }
        // Cassandra spells a duration of zero as no text.
        if (start == end && (len > 0 || kind != Kind.DURATION)) {
            throw Expected.but(cqlName(), utf8, off, len);
        }
        parseValue(utf8, start, end - start, options, out);
    }

    /** As {@link #parse(byte[], int, int, TextOptions, ByteWriter)}, away from hot paths. */
    public final byte[] parse(String text, TextOptions options) {
        byte[] utf8 = Utf8.encode(text);
        ByteWriter out = new ByteWriter(utf8.length + Long.BYTES);
        parse(utf8, 0, utf8.length, options, out);
        return out.toByteArray();
    }

    /** Appends the value of a CQL literal or JSON value, in which a scalar may stand in quotes. */
    public final void parseLiteral(
            byte[] utf8, int off, int len, TextOptions options, ByteWriter out) {
        int end = off + len;
        Literals.expectEnd(utf8, Literals.read(this, utf8, off, end, false, options, out), end);
    }

    /** Appends the value as UTF-8 text. */
    public final void write(Spelling spelling, byte[] bytes, int off, int len, ByteWriter out) {
        if (len != 0 || isEmptyOrdinary() || (kind == Kind.USER && spelling == Spelling.JSON)) {
            checkWidth(len);
            spell(spelling, bytes, off, len, out);
        } else if (spelling.isJson()) {
            Ascii.write("\"\"", out);
        } else if (spelling == Spelling.LITERAL) {
            Ascii.write("''", out);
        }
    }

    /** Writes {@link Spelling#JSON}. */
    public final void writeJson(byte[] bytes, int off, int len, ByteWriter out) {
        write(Spelling.JSON, bytes, off, len, out);
    }

    /** Writes {@link Spelling#TEXT}, which {@code parse} reads back. */
    public final void writeText(byte[] bytes, int off, int len, ByteWriter out) {
        write(Spelling.TEXT, bytes, off, len, out);
    }

    /** As {@link #write}, for messages and other places that want a string. */
    public final String format(Spelling spelling, byte[] bytes, int off, int len) {
        ByteWriter out = new ByteWriter();
        write(spelling, bytes, off, len, out);
        return out.toString();
    }

    /**
     * Whether cells that an SSTable's header calls {@code stored} can be read as this type. Key
     * columns must also sort alike: see {@link #canReadKey}.
     */
    public final boolean canRead(CqlType stored) {
        return Compatibility.canRead(this, stored, false);
    }

    /** As {@link #canRead}, and the two types put those values in the same order. */
    public final boolean canReadKey(CqlType stored) {
        return Compatibility.canRead(this, stored, true);
    }

    final MalformedValueException wrongSize(int size, String found) {
        return new MalformedValueException(
                "expected " + size + " elements for " + cqlName() + ", found " + found);
    }

    final void checkWidth(int len) {
        if (len != width && width != VARIABLE) {
            throw new MalformedValueException(
                    "expected " + width + " bytes for " + cqlName() + ", found " + len);
        }
    }

    // What each type defines. Values have the right width, and are empty only where that is
    // ordinary or has a form. Text is trimmed unless the type is text. The defaults suit a type
    // that sorts by its bytes.

    int compareValues(byte[] a, int aOff, int aLen, byte[] b, int bOff, int bLen) {
        return Bytes.compare(a, aOff, aLen, b, bOff, bLen);
    }

    long prefixOf(byte[] bytes, int off, int len) {
        return Bytes.sortPrefix(bytes, off, len);
    }

    void writeForm(byte[] bytes, int off, int len, ByteWriter out) {
        ByteComparable.writeEscaped(bytes, off, len, out);
    }

    /** True of the types whose form is the escaped bytes. */
    private boolean hasEmptyForm() {
        return isEmptyOrdinary() || kind == Kind.INET || kind == Kind.DURATION;
    }

    void check(byte[] bytes, int off, int len) {}

    abstract void parseValue(byte[] text, int off, int len, TextOptions options, ByteWriter out);

    abstract void spell(Spelling spelling, byte[] bytes, int off, int len, ByteWriter out);

    /** What tells this type from others of its kind with the same subtypes. */
    Object traits() {
        return isMultiCell();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof CqlType that
                        && kind == that.kind
                        && traits().equals(that.traits())
                        && subtypes.equals(that.subtypes));
    }

    @Override
    public final int hashCode() {
        return Objects.hash(kind.name(), traits(), subtypes);
    }

    @Override
    public final String toString() {
        return cqlName();
    }
}
