package io.sstkit.format.sstable;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.StoredRun;
import io.sstkit.core.schema.IndexDefinition;
import io.sstkit.core.schema.TableOptions;
import io.sstkit.core.token.Murmur3;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.chunk.ChunkWriter;
import io.sstkit.format.data.DataWriter;
import io.sstkit.format.filter.BloomFilterWriter;
import io.sstkit.format.index.IndexContext;
import io.sstkit.format.index.IndexWriter;
import io.sstkit.format.row.RowLayout;
import io.sstkit.format.row.RunCopier;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.statistics.StatisticsCollector;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.IndexFormat;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Writes one complete SSTable from partitions in merged form and key order. For one thread.
 *
 * <p>Only {@link #finish()} leaves an SSTable; closing without it removes the partial files.
 */
public final class SSTableWriter implements AutoCloseable {
    private final Descriptor descriptor;
    private final WriteSpec spec;
    private final ChunkWriter chunks;
    private final DataWriter data;
    private final IndexWriter index;
    private final BloomFilterWriter filter;
    private final StatisticsCollector statistics;
    private final PartitionTracker tracker;
    private final RunCopier runs;
    private final SSTableWriter[] alone = {this};
    private final Murmur3 hash = new Murmur3();
    private final PartitionKey lastKey = new PartitionKey();
    private byte[] firstKey = Bytes.EMPTY;
    private long partitionStart;
    private long headLength;
    private boolean empty = true;
    private boolean finished;

    public SSTableWriter(Descriptor descriptor, WriteSpec spec) {
        TableOptions options = spec.schema().options();
        RowLayout layout = new RowLayout(spec.schema(), spec.header(), descriptor.version());
        ClusteringOrder order = spec.order();
        this.descriptor = descriptor;
        this.spec = spec;
        // A dictionary is made of old values, which would outlive their deletion in it.
        this.chunks = ChunkWriter.forSSTable(descriptor, options.compression().withoutDictionary());
        try {
            this.index =
                    IndexWriter.create(
                            new IndexContext(
                                    descriptor, spec.partitioner(), order, layout.clusterings()),
                            options.minIndexInterval());
        } catch (RuntimeException e) {
            chunks.close();
            throw e;
        }
        this.data = new DataWriter(chunks, layout);
        this.filter = new BloomFilterWriter(descriptor, options.bloomFilterFpChance());
        this.statistics = new StatisticsCollector(spec.schema());
        if (spec.schema().indexes().stream()
                .anyMatch(each -> each.kind() == IndexDefinition.Kind.SAI)) {
            // sstableloader sends a file whole if it can. The node then demands SAI components,
            // which sstkit does not write. With this flag it sends rows, which the node indexes.
            statistics.allowForLegacyCounterShards();
        }
        this.runs = new RunCopier(layout, order, statistics);
        this.tracker = new PartitionTracker(order, data, index, statistics);
    }

    /** Writes the partition that the cursor has just moved to, unless it holds nothing. */
    public void append(RowCursor cursor) {
        appendToEach(cursor, alone, 1);
    }

    /** Appends one partition to the first {@code count} writers, reading it only once. */
    public static void appendToEach(RowCursor cursor, SSTableWriter[] writers, int count) {
        Partition partition = cursor.partition();
        try {
            for (int i = 0; i < count; i++) {
                writers[i].startPartition(partition);
            }
            while (addUntilOneIsFull(cursor, writers, count)) {
                for (int i = 0; i < count; i++) {
                    writers[i].passOnWhatIsFull();
                }
            }
            for (int i = 0; i < count; i++) {
                writers[i].endPartition(partition);
            }
        } catch (MalformedValueException e) {
            throw new SstkitException(
                    "The partition with key "
                            + partition.key()
                            + " cannot be written: "
                            + e.getMessage()
                            + ".\nRun 'sstkit verify' on the input to find the SSTable at fault.",
                    e);
        }
    }

    /**
     * Returns false at the partition's end. This loop holds only what every item needs: with the
     * rarer work inlined too, it runs as slow code for several times as long before it is compiled.
     */
    private static boolean addUntilOneIsFull(RowCursor cursor, SSTableWriter[] writers, int count) {
        boolean isFull = false;
        while (!isFull && cursor.nextRow()) {
            Row item = cursor.row();
            for (int i = 0; i < count; i++) {
                isFull |= writers[i].add(item);
            }
            StoredRun run = isFull || count != 1 || !item.isPacked() ? null : cursor.run();
            if (run != null) {
                isFull = writers[0].addRun(run, item);
            }
        }
        return isFull;
    }

    /**
     * For a caller that hands over items one by one. It touches only the buffer, since the
     * partition may turn out to hold nothing.
     */
    public void startPartition(Partition partition) {
        partitionStart = data.position();
        data.startPartition(partition);
        headLength = partitionSize();
    }

    /** Adds a row or marker between {@link #startPartition} and {@link #endPartition}. */
    public void append(Row item) {
        if (add(item)) {
            passOnWhatIsFull();
        }
    }

    private long partitionSize() {
        return data.position() - partitionStart;
    }

    /** Returns whether the item filled the buffer or a block of the row index. */
    private boolean add(Row item) {
        tracker.add(item, partitionSize());
        data.add(item);
        statistics.add(item);
        return isFull();
    }

    /** As {@link #add}, for as many rows as can be copied from the run after the row added last. */
    private boolean addRun(StoredRun run, Row last) {
        if (data.addRun(runs, run, last, partitionStart + tracker.blockLimit())) {
            tracker.addRun(runs.lastPrefix());
        }
        return isFull();
    }

    private boolean isFull() {
        return data.isFull() || tracker.isBlockFull(partitionSize());
    }

    private void passOnWhatIsFull() {
        tracker.closeBlockIfFull(partitionSize());
        data.storeIfFull();
    }

    public void endPartition(Partition partition) {
        if (!tracker.hasItems() && partition.isEmpty()) {
            data.cancelPartition();
            return;
        }
        if (empty) {
            firstKey = partition.key().toByteArray();
            empty = false;
        } else if (spec.partitioner().compare(lastKey, partition.key()) >= 0) {
            throw new MalformedValueException("it does not sort after the key before it");
        }
        lastKey.set(partition.key());
        long size = partitionSize() + 1;
        tracker.endPartition(size);
        data.endPartition();
        statistics.addHead(partition);
        statistics.endPartition(size);
        hash.hash(lastKey.bytes(), 0, lastKey.length());
        filter.add(hash.first(), hash.second());
        index.addPartition(
                lastKey, hash.second(), partitionStart, partition.deletion(), headLength, size - 1);
    }

    /** Whether no partition has been written. An SSTable must have one. */
    public boolean isEmpty() {
        return empty;
    }

    /** The size of Data.db so far, give or take what is buffered. */
    public long storedBytes() {
        return data.storedBytes();
    }

    /** Completes and syncs every component. */
    public WrittenSSTable finish() {
        assert !empty;
        data.flush();
        Set<Component> components = EnumSet.of(Component.STATISTICS, Component.TOC);
        components.addAll(chunks.finishSSTable());
        index.finish();
        components.addAll(
                descriptor.version().format() == IndexFormat.BIG
                        ? EnumSet.of(Component.INDEX, Component.SUMMARY)
                        : EnumSet.of(Component.PARTITIONS, Component.ROWS));
        if (filter.finish()) {
            components.add(Component.FILTER);
        }
        Statistics described =
                statistics.finish(
                        spec.header(),
                        spec.partitioner(),
                        spec.schema().options().bloomFilterFpChance(),
                        chunks.compressionRatio(),
                        spec.lineage(),
                        firstKey,
                        lastKey.toByteArray());
        described.write(descriptor);
        writeTableOfContents(components);
        finished = true;
        return new WrittenSSTable(descriptor, described.stats());
    }

    private void writeTableOfContents(Set<Component> components) {
        Set<String> lines = new TreeSet<>();
        for (Component component : components) {
            lines.add(component.suffix() + "\n");
        }
        descriptor.write(Component.TOC, String.join("", lines).getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void close() {
        try (chunks;
                index;
                filter) {
            try {
                data.close();
            } finally {
                if (!finished) {
                    descriptor.delete();
                }
            }
        }
    }
}
