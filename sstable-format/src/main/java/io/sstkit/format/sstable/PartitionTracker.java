package io.sstkit.format.sstable;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Times;
import io.sstkit.format.data.DataWriter;
import io.sstkit.format.index.IndexWriter;
import io.sstkit.format.statistics.StatisticsCollector;

/**
 * Follows the items of the partition being written: cuts them into blocks for the row index, and
 * refuses any that are out of order or leave a range deletion unpaired. Cassandra checks neither
 * when it loads a file, and then answers wrongly.
 */
final class PartitionTracker {
    private final ClusteringOrder order;
    private final DataWriter data;
    private final IndexWriter index;
    private final StatisticsCollector statistics;
    private final int blockSize;
    private final Clustering blockFirst = new Clustering();
    private final ByteWriter blockFirstStore = new ByteWriter();
    private final Deletion openAtBlockStart = new Deletion();
    private final Deletion openRange = new Deletion();
    private long lastPrefix;
    private boolean hasItems;
    private boolean hasClosedBlock;

    /** The offset of the block being filled, or -1 between blocks. */
    private long blockStart = -1;

    PartitionTracker(
            ClusteringOrder order,
            DataWriter data,
            IndexWriter index,
            StatisticsCollector statistics) {
        this.order = order;
        this.data = data;
        this.index = index;
        this.statistics = statistics;
        this.blockSize = index.blockSize();
    }

    boolean hasItems() {
        return hasItems;
    }

    /** Takes an item before the data does. It starts at this offset within the partition. */
    void add(Row item, long start) {
        long prefix = order.sortPrefix(item.clustering());
        if (prefix <= lastPrefix && hasItems) {
            requireAfterLast(item.clustering());
        }
        lastPrefix = prefix;
        if (blockStart < 0) {
            openBlock(item.clustering(), start);
        }
        if (item.isMarker()) {
            requireOpenRange(item.rangeBefore().timestamp());
            openRange.set(item.rangeAfter());
        }
    }

    private void requireAfterLast(Clustering place) {
        if (order.compare(data.lastPlace(), place) >= 0) {
            throw new MalformedValueException("its rows are not in clustering order");
        }
    }

    private void openBlock(Clustering first, long start) {
        hasItems = true;
        blockStart = start;
        blockFirst.copyFrom(first, blockFirstStore);
        openAtBlockStart.set(openRange);
    }

    /** Takes rows that are known to be in order, and that all belong to the block being filled. */
    void addRun(long prefixOfLast) {
        lastPrefix = prefixOfLast;
    }

    /** The offset from which the block being filled is full. */
    long blockLimit() {
        return blockStart + blockSize;
    }

    /** Whether the item just added, which ends at this offset, must be the last of its block. */
    boolean isBlockFull(long end) {
        return end >= blockLimit();
    }

    void closeBlockIfFull(long end) {
        if (isBlockFull(end)) {
            closeBlock(end);
        }
    }

    /** Ends the partition before the data does, given its size with the end-of-partition byte. */
    void endPartition(long size) {
        requireOpenRange(Times.NO_TIMESTAMP);
        if (blockStart >= 0 && hasClosedBlock) {
            closeBlock(size);
        } else if (blockStart >= 0) {
            statistics.cover(blockFirst, data.lastPlace());
        }
        blockStart = -1;
        hasItems = false;
        hasClosedBlock = false;
    }

    private void closeBlock(long end) {
        Clustering last = data.lastPlace();
        index.addBlock(blockFirst, last, blockStart, end - blockStart, openAtBlockStart, openRange);
        statistics.cover(blockFirst, last);
        blockStart = -1;
        hasClosedBlock = true;
    }

    private void requireOpenRange(long timestamp) {
        if (openRange.timestamp() != timestamp) {
            throw new MalformedValueException("the ends of its range deletions do not pair up");
        }
    }
}
