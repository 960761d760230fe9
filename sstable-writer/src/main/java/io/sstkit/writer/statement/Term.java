package io.sstkit.writer.statement;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Elements;
import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import org.jspecify.annotations.Nullable;

/**
 * Where a value comes from.
 *
 * @param marker the index of its question mark, or {@link #LITERAL}
 * @param literal a column's value in its serialized form, or the number that follows USING
 */
record Term(int marker, @Nullable Object literal) {
    static final int LITERAL = -1;
    static final Term NULL = new Term(LITERAL, null);
    static final Term UNSET = new Term(LITERAL, Template.UNSET);

    @Nullable Object in(@Nullable Object[] values) {
        return marker == LITERAL ? literal : values[marker];
    }

    /** For keys, where leaving a value out would turn to other rows than were meant. */
    Object required(@Nullable Object[] values) {
        Object value = in(values);
        if (value == null || value == Template.UNSET) {
            throw new MalformedValueException(
                    "expected a key, found " + (value == null ? "null" : "UNSET"));
        }
        return value;
    }

    /** Appends the serialized form of what {@link #in} gave. */
    void write(CqlType type, Object value, ByteWriter out) {
        write(type, value, ValueSink.forPrograms(), out);
    }

    /** The same through a sink that is reused, so that nothing is allocated. */
    void write(CqlType type, Object value, ValueSink sink, ByteWriter out) {
        if (marker == LITERAL) {
            out.write((byte[]) value);
        } else {
            JavaValues.write(type, value, sink, out);
        }
    }

    /** The same, as an element of a collection or a field of a user type. */
    void writeElement(CqlType type, Object value, ByteWriter out) {
        int begun = Elements.begin(out);
        write(type, value, out);
        Elements.end(begun, out);
    }

    /** Says which value, and for what, a failure was about. */
    MalformedValueException explain(String purpose, MalformedValueException failure) {
        String place = marker == LITERAL ? purpose : "value " + (marker + 1) + ", for " + purpose;
        return new MalformedValueException(place + ": " + failure.problem(), failure);
    }
}
