package io.sstkit.expression.value;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.cqltype.Elements;
import io.sstkit.core.cqltype.Spelling;

/** A reusable slot for one serialized value or null. It points at others' bytes, or at its own. */
public final class ValueSlot {
    private static final int NULL = -1;

    private final ByteWriter own = new ByteWriter(0);
    private byte[] bytes = Bytes.EMPTY;
    private int offset;
    private int length = NULL;

    /** So many slots, each holding null. */
    public static ValueSlot[] array(int size) {
        ValueSlot[] values = new ValueSlot[size];
        for (int i = 0; i < size; i++) {
            values[i] = new ValueSlot();
        }
        return values;
    }

    public boolean isNull() {
        return length < 0;
    }

    /** Whether it is null, or the empty value of a type to which that means nothing. */
    public boolean isMissing(CqlType type) {
        return length < 0 || (length == 0 && !type.isEmptyOrdinary());
    }

    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return offset;
    }

    /** -1 for null. */
    public int length() {
        return length;
    }

    /** Points at the bytes; a length of -1 means null. */
    public ValueSlot set(byte[] source, int newOffset, int newLength) {
        // Under G1, storing a reference costs far more than comparing it.
        if (bytes != source) {
            bytes = source;
        }
        offset = newOffset;
        length = newLength;
        return this;
    }

    public ValueSlot set(byte[] whole) {
        return set(whole, 0, whole.length);
    }

    /** Points at the element on which the cursor stands. */
    public ValueSlot set(ElementCursor element) {
        return set(element.bytes(), element.offset(), element.length());
    }

    public ValueSlot setNull() {
        length = NULL;
        return this;
    }

    /** Starts a value in this slot's own bytes. Write it, then call {@link #end}. */
    public ByteWriter begin() {
        own.clear();
        return own;
    }

    public ValueSlot end() {
        return set(own.array(), 0, own.size());
    }

    public ValueSlot setLong(long number) {
        begin().writeLong(number);
        return end();
    }

    /** Becomes a copy that outlasts the other's bytes. */
    public void copyFrom(ValueSlot other) {
        if (other.isNull()) {
            setNull();
        } else {
            other.writeTo(begin());
            end();
        }
    }

    /** Appends the bytes of a value that is not null. */
    public void writeTo(ByteWriter out) {
        out.write(bytes, offset, length);
    }

    /** Appends it in the framing of a collection or tuple, which also has a form for null. */
    public void writeElementTo(ByteWriter out) {
        if (isNull()) {
            Elements.writeNull(out);
        } else {
            Elements.write(bytes, offset, length, out);
        }
    }

    /** Opens the cursor on the elements of this value. */
    public ElementCursor elements(CqlType type, ElementCursor cursor) {
        return cursor.open(type, bytes, offset, length);
    }

    public byte[] toByteArray() {
        return Bytes.copy(bytes, offset, length);
    }

    /** Orders two values as the type does, with null first. */
    public int compareTo(ValueSlot other, CqlType type) {
        return length < 0 || other.length < 0
                ? Integer.compare(length, other.length)
                : type.compare(bytes, offset, length, other.bytes, other.offset, other.length);
    }

    /** Orders this value, which is not null, against another. */
    public int compareTo(byte[] other, CqlType type) {
        return type.compare(bytes, offset, length, other, 0, other.length);
    }

    /** The value, which must not be null, as text. */
    public String format(CqlType type, Spelling spelling) {
        return type.format(spelling, bytes, offset, length);
    }
}
