package io.sstkit.core.row;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import java.util.Arrays;
import java.util.List;

/**
 * A place within a partition: at a row, or just before or after all rows that begin with a prefix
 * of clustering values. The values point into one array that this object does not own.
 */
public final class Clustering {
    /** The length of a null value, which only compact storage has. */
    public static final int NULL = -1;

    /** Where a place lies relative to the rows that begin with its values, in storage order. */
    public enum Side {
        BEFORE,
        AT,
        AFTER
    }

    private Side side = Side.AT;
    private byte[] bytes = Bytes.EMPTY;
    private int[] offsets = new int[2];
    private int[] lengths = new int[2];
    private int size;

    /** A new place holding a copy of the values. */
    public static Clustering of(Side side, List<byte[]> values) {
        Clustering place = new Clustering();
        ByteWriter joined = new ByteWriter(0);
        place.reset(side);
        for (byte[] value : values) {
            place.add(joined.size(), value.length);
            joined.write(value);
        }
        place.pointInto(joined.array());
        return place;
    }

    /** The place before all rows. */
    public static Clustering bottom() {
        return of(Side.BEFORE, List.of());
    }

    /** The place after all rows. */
    public static Clustering top() {
        return of(Side.AFTER, List.of());
    }

    public Side side() {
        return side;
    }

    /** The number of values: one for each clustering column at a row, perhaps fewer elsewhere. */
    public int size() {
        return size;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int offset(int index) {
        return offsets[index];
    }

    /** The value's length, or {@link #NULL}. */
    public int length(int index) {
        return lengths[index];
    }

    /** One value as text, which is "null" for {@link #NULL}. */
    public String format(int index, CqlType type, Spelling spelling) {
        return lengths[index] == NULL
                ? "null"
                : type.format(spelling, bytes, offsets[index], lengths[index]);
    }

    /** Starts a new place. Follow with {@link #add} for each value, then {@link #pointInto}. */
    public void reset(Side newSide) {
        if (side != newSide) {
            side = newSide;
        }
        size = 0;
    }

    public void add(int offset, int length) {
        if (size == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * size);
            lengths = Arrays.copyOf(lengths, 2 * size);
        }
        offsets[size] = offset;
        lengths[size++] = length;
    }

    /** Names the array that holds the values. */
    public void pointInto(byte[] source) {
        if (bytes != source) {
            bytes = source;
        }
    }

    /** Shares the other place's bytes. */
    public void set(Clustering other) {
        set(other, other.side, other.size);
    }

    /** Becomes the place on that side of the other's first values, sharing its bytes. */
    public void set(Clustering other, Side newSide, int values) {
        reset(newSide);
        for (int i = 0; i < values; i++) {
            add(other.offsets[i], other.lengths[i]);
        }
        pointInto(other.bytes);
    }

    /** Becomes a copy of the other place whose values live in {@code store}, which is cleared. */
    public void copyFrom(Clustering other, ByteWriter store) {
        store.clear();
        reset(other.side);
        for (int i = 0; i < other.size; i++) {
            add(store.size(), other.lengths[i]);
            if (other.lengths[i] > 0) {
                store.write(other.bytes, other.offsets[i], other.lengths[i]);
            }
        }
        pointInto(store.array());
    }

    /** A copy of the values, as the place on that side of the rows that begin with them. */
    public Clustering withSide(Side newSide) {
        Clustering place = copy();
        place.side = newSide;
        return place;
    }

    /** A copy that owns its bytes. */
    public Clustering copy() {
        Clustering copy = new Clustering();
        copy.copyFrom(this, new ByteWriter(0));
        return copy;
    }
}
