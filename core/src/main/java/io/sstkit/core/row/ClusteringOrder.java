package io.sstkit.core.row;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.row.Clustering.Side;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The storage order of the places within a table's partitions, DESC columns included. */
public final class ClusteringOrder implements Comparator<Clustering> {
    private final CqlType[] types;
    private final boolean[] descending;

    /** What nearly all values of the first column start with, and sort prefixes leave out. */
    private final byte[] stem;

    public ClusteringOrder(TableSchema schema) {
        this(schema, Bytes.EMPTY);
    }

    private ClusteringOrder(TableSchema schema, byte[] stem) {
        this.stem = stem;
        List<Column> columns = schema.clustering();
        types = new CqlType[columns.size()];
        descending = new boolean[columns.size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = columns.get(i).type();
            descending[i] = columns.get(i).isDescending();
        }
    }

    /**
     * The same order, for places that mostly lie between those given. If the first column is text
     * that always starts alike, as URLs do, sort prefixes are taken from the bytes that differ.
     */
    public static ClusteringOrder around(TableSchema schema, List<Clustering> bounds) {
        // Text and blobs, the types with an ordinary empty value, sort by their bytes.
        if (schema.clustering().isEmpty() || !schema.clustering().get(0).type().isEmptyOrdinary()) {
            return new ClusteringOrder(schema);
        }
        byte[] stem = null;
        for (Clustering bound : bounds) {
            if (bound.size() > 0 && bound.length(0) >= 0) {
                byte[] value = Bytes.copy(bound.bytes(), bound.offset(0), bound.length(0));
                int shared = stem == null ? -1 : Arrays.mismatch(stem, value);
                stem = shared < 0 ? value : Arrays.copyOf(value, shared);
            }
        }
        return new ClusteringOrder(schema, stem == null || stem.length == 0 ? Bytes.EMPTY : stem);
    }

    /** Whether the other's sort prefixes can be compared with this one's. */
    boolean sharesPrefixesWith(ClusteringOrder other) {
        return stem == other.stem;
    }

    /** Whether the clustering column with this index is stored in descending order. */
    public boolean isDescending(int index) {
        return descending[index];
    }

    @Override
    public int compare(Clustering a, Clustering b) {
        int shared = Math.min(a.size(), b.size());
        for (int i = 0; i < shared; i++) {
            int order = compareValue(i, a, b);
            if (order != 0) {
                return order;
            }
        }
        if (a.size() == b.size()) {
            return a.side().compareTo(b.side());
        }
        if (a.size() < b.size()) {
            return a.side() == Side.AFTER ? 1 : -1;
        }
        return b.side() == Side.AFTER ? -1 : 1;
    }

    private int compareValue(int i, Clustering a, Clustering b) {
        int aLength = a.length(i);
        int bLength = b.length(i);
        if (aLength == Clustering.NULL || bLength == Clustering.NULL) {
            // Null comes first even under DESC.
            return Integer.compare(aLength, bLength);
        }
        int order =
                types[i].compare(a.bytes(), a.offset(i), aLength, b.bytes(), b.offset(i), bLength);
        return descending[i] ? -Integer.signum(order) : order;
    }

    /** A number that orders two places wherever theirs differ. Equal ones need {@link #compare}. */
    public long sortPrefix(Clustering place) {
        if (place.size() == 0) {
            return place.side() == Side.AFTER ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
        int length = place.length(0);
        if (length == Clustering.NULL) {
            return Long.MIN_VALUE;
        }
        long prefix = prefixOf(place.bytes(), place.offset(0), length);
        return descending[0] ? ~prefix : prefix;
    }

    private long prefixOf(byte[] bytes, int offset, int length) {
        return stem.length == 0
                ? types[0].sortPrefix(bytes, offset, length)
                : prefixAfterStem(bytes, offset, length);
    }

    private long prefixAfterStem(byte[] bytes, int offset, int length) {
        int end = stem.length;
        if (length >= end && Bytes.equal(bytes, offset, end, stem, 0, end)) {
            return Bytes.sortPrefix(bytes, offset + end, length - end);
        }
        return Bytes.compare(bytes, offset, length, stem, 0, end) < 0
                ? Long.MIN_VALUE
                : Long.MAX_VALUE;
    }

    /**
     * Writes Cassandra's byte-comparable form of a place: its unsigned order is this order, and no
     * form is a prefix of another.
     */
    public void writeComparable(Clustering place, ByteWriter out) {
        for (int i = 0; i < place.size(); i++) {
            types[i].writeComparable(
                    place.bytes(), place.offset(i), place.length(i), descending[i], out);
        }
        Side side = place.side();
        out.writeByte(side == Side.AT ? 0x38 : side == Side.BEFORE ? 0x20 : 0x60);
    }
}
