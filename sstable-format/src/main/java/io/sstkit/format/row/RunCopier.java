package io.sstkit.format.row;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.bytes.VInts;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.StoredRun;

/**
 * Copies a {@link StoredRun} in one loop, to the bytes that {@link RowEncoder} would give its rows.
 * Only their sizes and times depend on the file, and are encoded anew. For one thread at a time.
 *
 * <p>It stops before any item that it has a doubt about, be it out of order, damaged or only
 * unusual. That item then takes the usual way through the cursors.
 */
public final class RunCopier {
    private static final int MAX_GROWTH = TimeCodec.MAX_SIZES_AND_LIVENESS + Bytes.OVERRUN;

    private static final int OPTIONAL_FLAGS = Flags.LIVENESS_EXPIRES | Flags.HAS_ALL_COLUMNS;

    /** Hears of each row that was copied. Its values all have the row's times. */
    public interface Tally {
        void addInsert(Liveness times, int values, int columns);
    }

    private final RowLayout layout;
    private final ClusteringOrder order;
    private final Tally tally;
    private final Liveness liveness = new Liveness();
    private final Clustering onePlace = new Clustering();
    private final Clustering otherPlace = new Clustering();
    private long lastPrefix;

    public RunCopier(RowLayout layout, ClusteringOrder order, Tally tally) {
        this.layout = layout;
        this.order = order;
        this.tally = tally;
    }

    /** Whether the reader stands at an item whose flags let it be part of a run. */
    public static boolean mayStartAt(ByteReader in) {
        return in.remaining() > 0 && isInsert(in.array()[in.position()]);
    }

    private static boolean isInsert(int flags) {
        return (flags & ~OPTIONAL_FLAGS) == Flags.HAS_LIVENESS;
    }

    /**
     * Copies rows until the output has reached a size, and returns where its last row starts.
     *
     * @param last the packed row that the run follows, which the output has at {@code lastStart}
     */
    public int copy(StoredRun run, Row last, int lastStart, ByteWriter out, int fullSize) {
        if (!(last.packedCells().source() instanceof RowPacker source)
                || source.encoding() != layout.encoding) {
            return lastStart;
        }
        ByteReader in = run.bytes();
        byte[] bytes = in.array();
        int limit = RowPacker.limitOf(in);
        int start = in.position();
        int previousStart = lastStart;
        long prefixLimit = run.limit(order);
        Clustering previous = last.clustering();
        long previousPrefix = order.sortPrefix(previous);
        while (out.size() < fullSize && start < limit && isInsert(bytes[start])) {
            Clustering place = previous == onePlace ? otherPlace : onePlace;
            int placeEnd = source.readPlace(bytes, start + 1, limit, place);
            int end = VInts.skipSized(bytes, placeEnd, limit);
            if (end > limit) {
                break;
            }
            long prefix = order.sortPrefix(place);
            if (prefix >= prefixLimit
                    || (prefix <= previousPrefix && order.compare(previous, place) >= 0)) {
                break;
            }
            int cells = source.readLiveness(bytes, placeEnd, bytes[start], liveness);
            if (!skipCells(source, bytes, cells, end, bytes[start])
                    || !liveness.isLive(run.now())) {
                break;
            }
            run.retime(liveness);
            int previousSize = out.size() - previousStart;
            previousStart = out.size();
            write(bytes, start, placeEnd, cells, end, previousSize, out);
            tally.addInsert(liveness, source.valueCount, source.columnCount);
            previous = place;
            previousPrefix = prefix;
            start = run.take(end);
        }
        lastPrefix = previousPrefix;
        return previousStart;
    }

    private static boolean skipCells(
            RowPacker source, byte[] bytes, int cells, int end, int flags) {
        try {
            return source.skipCells(bytes, cells, end, flags);
        } catch (MalformedValueException reportedByTheCursor) {
            return false;
        }
    }

    /** The sort prefix of the last row that was copied. */
    public long lastPrefix() {
        return lastPrefix;
    }

    private void write(
            byte[] bytes,
            int start,
            int placeEnd,
            int cells,
            int end,
            int previousSize,
            ByteWriter out) {
        byte[] target = out.reserve(end - start + MAX_GROWTH);
        int at = Bytes.copyLoosely(bytes, start, placeEnd - start, target, out.size());
        at = layout.times.putSizesAndLiveness(target, at, previousSize, liveness, end - cells);
        System.arraycopy(bytes, cells, target, at, end - cells);
        out.setSize(at + end - cells);
    }
}
