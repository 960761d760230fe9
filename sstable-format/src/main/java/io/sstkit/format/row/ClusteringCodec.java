package io.sstkit.format.row;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Clustering.Side;
import java.util.List;

/**
 * The values of a place, in Data.db, Index.db and Statistics.db. Thread-safe.
 *
 * <pre>
 * block: for each group of up to 32 values:
 *          vint   bit 2i: value i is empty; bit 2i+1: it is null
 *          values those that are neither: raw if fixed-length, else vint length and bytes
 * bound: u8 kind, u16 number of values, block
 * </pre>
 */
public final class ClusteringCodec {
    static final int GROUP = 32;
    private static final int EMPTY_BIT = 1;
    private static final int NULL_BIT = 2;

    final int[] fixedLengths;

    public ClusteringCodec(List<CqlType> types) {
        fixedLengths = new int[types.size()];
        for (int i = 0; i < fixedLengths.length; i++) {
            fixedLengths[i] = types.get(i).fixedLength();
        }
    }

    /** Writes the block alone, which is all that a row has. */
    public void writeValues(Clustering place, ByteWriter out) {
        for (int i = 0; i < place.size(); i++) {
            if (i % GROUP == 0) {
                out.writeVInt(groupBits(place, i));
            }
            int length = place.length(i);
            if (length > 0) {
                if (fixedLengths[i] < 0) {
                    out.writeVInt(length);
                }
                out.writeLoosely(place.bytes(), place.offset(i), length);
            }
        }
    }

    private static long groupBits(Clustering place, int first) {
        long bits = 0;
        for (int i = first; i < Math.min(place.size(), first + GROUP); i++) {
            if (place.length(i) <= 0) {
                bits |= (long) (place.length(i) == 0 ? EMPTY_BIT : NULL_BIT) << (2 * (i - first));
            }
        }
        return bits;
    }

    public void writeBound(BoundKind kind, Clustering place, ByteWriter out) {
        out.writeByte(kind.code());
        out.writeShort(place.size());
        writeValues(place, out);
    }

    /** Reads a row's place, which then borrows the reader's bytes. */
    public void readRow(ByteReader in, Clustering place) {
        readValues(in, Side.AT, fixedLengths.length, place);
    }

    /** Reads what {@link #writeBound} wrote. The place then borrows the reader's bytes. */
    public BoundKind readBound(ByteReader in, Clustering place) {
        BoundKind kind = BoundKind.ofCode(in.readUnsignedByte());
        int count = in.readUnsignedShort();
        if (kind.side() == Side.AT || count > fixedLengths.length) {
            throw new MalformedValueException(
                    "expected a bound of at most "
                            + fixedLengths.length
                            + " clustering values, found "
                            + kind
                            + " with "
                            + count);
        }
        readValues(in, kind.side(), count, place);
        return kind;
    }

    private void readValues(ByteReader in, Side side, int count, Clustering place) {
        place.reset(side);
        long bits = 0;
        for (int i = 0; i < count; i++) {
            bits = i % GROUP == 0 ? in.readVInt() : bits >>> 2;
            if ((bits & (EMPTY_BIT | NULL_BIT)) != 0) {
                place.add(0, (bits & NULL_BIT) != 0 ? Clustering.NULL : 0);
            } else {
                int length = fixedLengths[i] >= 0 ? fixedLengths[i] : in.readVIntLength();
                place.add(in.take(length), length);
            }
        }
        place.pointInto(in.array());
    }
}
