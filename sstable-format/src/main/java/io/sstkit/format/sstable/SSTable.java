package io.sstkit.format.sstable;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.history.AsOfCursor;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Slice;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Murmur3;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.Partitioner;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.chunk.ChunkedFile;
import io.sstkit.format.data.DataCursor;
import io.sstkit.format.data.SlicingCursor;
import io.sstkit.format.data.StoredKeys;
import io.sstkit.format.filter.BloomFilter;
import io.sstkit.format.index.IndexContext;
import io.sstkit.format.index.IndexEntry;
import io.sstkit.format.index.PartitionIndex;
import io.sstkit.format.row.RowLayout;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.statistics.Stats;
import io.sstkit.format.version.Descriptor;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One SSTable of a {@link Table}, open for reading by any number of threads. Each component other
 * than the statistics is opened when it is first needed.
 */
public final class SSTable implements AutoCloseable {
    /** Whether a scan has to read an SSTable, or else the cheapest proof that it need not. */
    public enum Relevance {
        MAY_HOLD,
        OUTSIDE_KEY_RANGE,
        NOT_IN_BLOOM_FILTER,
        OUTSIDE_CLUSTERING_RANGE,
        WRITTEN_LATER
    }

    /** A row of up to this size is read whatever the statistics say of the largest partition. */
    private static final long ALWAYS_READ_BYTES = 32 << 20;

    private final Descriptor descriptor;
    private final Statistics statistics;
    private final TableSchema schema;
    private final RowLayout layout;
    private final ClusteringOrder order;
    private final long asOf;
    private final LongAdder bytesRead = new LongAdder();
    private final BloomFilterCheck filterCheck = new BloomFilterCheck(this);
    private @Nullable ChunkedFile data;
    private volatile @Nullable BloomFilter filter;
    private volatile @Nullable PartitionIndex index;
    private volatile @Nullable TokenRange tokens;

    SSTable(
            Descriptor descriptor,
            Statistics statistics,
            TableSchema schema,
            ClusteringOrder order,
            long asOf) {
        this.descriptor = descriptor;
        this.statistics = statistics;
        this.layout = new RowLayout(schema, statistics.header(), descriptor.version());
        this.schema = schema;
        this.order = order;
        this.asOf = asOf;
    }

    public Descriptor descriptor() {
        return descriptor;
    }

    public Statistics statistics() {
        return statistics;
    }

    public Stats stats() {
        return statistics.stats();
    }

    public synchronized ChunkedFile data() {
        if (data == null) {
            data = ChunkedFile.open(descriptor);
        }
        return data;
    }

    public BloomFilter filter() {
        BloomFilter opened = filter;
        return opened != null ? opened : openFilter();
    }

    private synchronized BloomFilter openFilter() {
        if (filter == null) {
            filter = BloomFilter.open(descriptor);
        }
        return filter;
    }

    /** Whether the files that {@link #index()} needs are there. */
    public boolean hasIndex() {
        return descriptor.version().format().indexComponents().stream().allMatch(descriptor::has);
    }

    public PartitionIndex index() {
        PartitionIndex opened = index;
        return opened != null ? opened : openIndex();
    }

    private synchronized PartitionIndex openIndex() {
        if (index == null) {
            IndexContext context =
                    new IndexContext(descriptor, partitioner(), order, layout.clusterings());
            index = PartitionIndex.open(context, new StoredKeys(this::data));
        }
        return index;
    }

    /** From the statistics or, in versions that lack it there, from the index. Do not change it. */
    public PartitionKey firstKey() {
        byte[] stated = stats().firstKey();
        return stated == null ? index().firstKey() : partitioner().key(stated);
    }

    /** As {@link #firstKey}. */
    public PartitionKey lastKey() {
        byte[] stated = stats().lastKey();
        return stated == null ? index().lastKey() : partitioner().key(stated);
    }

    /** From the token of the first key to that of the last. */
    public TokenRange tokens() {
        TokenRange known = tokens;
        if (known == null) {
            long one = firstKey().token();
            long other = lastKey().token();
            known = one <= other ? new TokenRange(one, other) : TokenRange.ALL;
            tokens = known;
        }
        return known;
    }

    /** The uncompressed bytes of Data.db that closed cursors have fetched. */
    public long bytesRead() {
        return bytesRead.sum();
    }

    public Relevance relevanceTo(Scan scan) {
        if (stats().minTimestamp() > asOf) {
            return Relevance.WRITTEN_LATER;
        }
        if (!scan.tokens().isAll() && !tokens().overlaps(scan.tokens())) {
            return Relevance.OUTSIDE_KEY_RANGE;
        }
        PartitionKey key = scan.key();
        if (key != null) {
            Murmur3 hash = new Murmur3().hash(key.bytes(), 0, key.length());
            if (filterRulesOut(key, hash)) {
                return Relevance.NOT_IN_BLOOM_FILTER;
            }
        }
        return missesAllSlices(scan) ? Relevance.OUTSIDE_CLUSTERING_RANGE : Relevance.MAY_HOLD;
    }

    /** Whether the Bloom filter denies the key that has this hash, and is right to. */
    public boolean filterRulesOut(PartitionKey key, Murmur3 hash) {
        return !filter().mayContain(hash.first(), hash.second()) && filterCheck.isAbsent(key);
    }

    /** The clustering bounds say nothing of partition deletions or static rows. */
    private boolean missesAllSlices(Scan scan) {
        if (stats().mayHavePartitionDeletions() || !statistics.header().statics().isEmpty()) {
            return false;
        }
        Slice covered = stats().coveredClustering();
        for (Slice slice : scan.slices()) {
            if (order.compare(slice.start(), covered.end()) <= 0
                    && order.compare(covered.start(), slice.end()) <= 0) {
                return false;
            }
        }
        return !scan.slices().isEmpty();
    }

    /**
     * Opens a cursor on this SSTable alone, without asking for its {@link #relevanceTo relevance}.
     */
    public RowCursor cursor(Scan scan, int readAheadBytes) {
        IndexEntry entry = entryOf(scan);
        DataCursor stored = seek(scan, entry, readAheadBytes);
        return withoutLaterWrites(
                SlicingCursor.of(stored, entry == null ? null : entry.rows(), order, scan));
    }

    /**
     * Applies {@link Table#asOf()} to a cursor on the stored rows. {@link #cursor} has done so
     * already.
     */
    public RowCursor withoutLaterWrites(RowCursor stored) {
        // A collection's deletion at exactly that time may belong to a later statement.
        return stats().maxTimestamp() < asOf || asOf == Long.MAX_VALUE
                ? stored
                : new AsOfCursor(stored, asOf);
    }

    /** A cursor that tells positions, on the whole of each partition that a scan touches. */
    public DataCursor wholePartitions(Scan scan, int readAheadBytes) {
        return seek(scan, entryOf(scan), readAheadBytes);
    }

    private @Nullable IndexEntry entryOf(Scan scan) {
        PartitionKey key = scan.key();
        return key == null ? null : index().find(key);
    }

    private DataCursor seek(Scan scan, @Nullable IndexEntry entry, int readAheadBytes) {
        boolean oneKey = scan.key() != null;
        long position = !oneKey ? positionOf(scan.tokens()) : entry == null ? -1 : entry.position();
        long partitions = position < 0 ? 0 : oneKey ? 1 : Long.MAX_VALUE;
        DataCursor stored = storedCursor(readAheadBytes);
        if (!data().hasChecksums()) {
            stored.checkValues(schema);
        }
        if (stats().minLocalTime() == Times.NEVER) {
            stored.expectAllLive();
        }
        return stored.seek(Math.max(0, position), scan.tokens(), partitions);
    }

    private long positionOf(TokenRange range) {
        boolean fromStart = range.first() == Long.MIN_VALUE || range.first() <= tokens().first();
        return fromStart ? 0 : index().positionOf(range.first());
    }

    /** A cursor at the start of Data.db that needs no index, and tells positions. */
    public DataCursor storedCursor(int readAheadBytes) {
        return storedCursor(data(), readAheadBytes);
    }

    DataCursor storedCursor(ChunkedFile file, int readAheadBytes) {
        DataCursor cursor = new DataCursor(file, layout, partitioner(), readAheadBytes, bytesRead);
        long largest =
                data().length() > ALWAYS_READ_BYTES ? stats().partitionSizes().percentile(1) : 0;
        if (largest > 0) {
            cursor.limitItems(Math.max(ALWAYS_READ_BYTES, largest));
        }
        return cursor;
    }

    /** Throws unless a read of the whole SSTable, perhaps in ranges, met all its partitions. */
    public void checkPartitionCount(long read) {
        long expected = stats().partitionCount();
        if (read != expected) {
            throw new CorruptFileException(
                    data().location(),
                    0,
                    "its statistics count "
                            + Human.count(expected, "partition")
                            + ", but its index and data gave "
                            + Human.count(read));
        }
    }

    private Partitioner partitioner() {
        return statistics.partitioner();
    }

    @Override
    public synchronized void close() {
        if (data != null) {
            data.close();
        }
        if (filter != null) {
            filter.close();
        }
        if (index != null) {
            index.close();
        }
    }

    @Override
    public String toString() {
        return descriptor.name();
    }
}
