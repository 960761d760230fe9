package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.error.MalformedValueException;

/**
 * Walks the elements of a list, set, map (key, value, key...), tuple, user type, vector or
 * composite value. Reusable; for one thread at a time.
 */
public final class ElementCursor {
    private final ByteReader in = new ByteReader();
    private CqlType container = Types.EMPTY;
    private int count;
    private int index;
    private int offset;
    private int length;

    /** Starts before the first element. An empty value has no elements. */
    public ElementCursor open(CqlType type, byte[] value, int off, int len) {
        container = type;
        in.wrap(value, off, len);
        index = -1;
        if (len == 0) {
            count = 0;
        } else if (type instanceof CollectionType collection) {
            count = collection.slots(value, off, len);
            in.take(Elements.PREFIX);
        } else {
            count =
                    type instanceof SequenceType sequence
                            ? sequence.size()
                            : type.subtypes().size();
        }
        return this;
    }

    /** Moves to the next element. Fields missing from the end of a tuple or user type are null. */
    public boolean next() {
        if (index + 1 >= count) {
            if (hasStoredElement()) {
                throw new MalformedValueException(
                        "expected the end of "
                                + container
                                + ", found "
                                + in.remaining()
                                + " more bytes");
            }
            return false;
        }
        index++;
        length = readLength();
        offset = in.take(Math.max(length, 0));
        if (container instanceof CompositeType) {
            in.take(1);
        }
        return true;
    }

    private int readLength() {
        if (container instanceof CollectionType collection) {
            return collection.slotLength(
                    in.array(), in.take(Elements.PREFIX), in.position() + in.remaining());
        }
        if (container instanceof VectorType vector) {
            return vector.readElementLength(in);
        }
        if (container instanceof CompositeType) {
            return in.readUnsignedShort();
        }
        return hasStoredElement() ? Math.max(in.readInt(), Elements.NULL) : Elements.NULL;
    }

    boolean hasStoredElement() {
        return in.remaining() > 0;
    }

    /** How many elements there are in all; a map has two for each entry. */
    public int count() {
        return count;
    }

    public int index() {
        return index;
    }

    public CqlType type() {
        return container.elementType(index);
    }

    /** The array given to {@link #open}. */
    public byte[] bytes() {
        return in.array();
    }

    /** Where the element starts in {@link #bytes}. */
    public int offset() {
        return offset;
    }

    /** The element's length, or -1 if it is null. */
    public int length() {
        return length;
    }
}
