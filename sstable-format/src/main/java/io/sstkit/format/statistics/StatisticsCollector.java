package io.sstkit.format.statistics;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.Counters;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.PackedCells;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Slice;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.row.RunCopier;
import io.sstkit.format.row.SerializationHeader;

/**
 * Computes an SSTable's statistics from its partitions, in order. For one thread at a time.
 *
 * <p>Invariant: every write and every deletion counts, whatever its kind. A node trusts these
 * values unchecked: one row that never expires, left out of the highest local time, would let it
 * delete the whole file unread.
 */
public final class StatisticsCollector implements RunCopier.Tally {
    private static final int SIZE_BUCKETS = 156;
    private static final int CELL_BUCKETS = 119;

    private final ClusteringOrder order;
    private final Histogram.Builder partitionSizes = new Histogram.Builder(SIZE_BUCKETS);
    private final Histogram.Builder cellsPerPartition = new Histogram.Builder(CELL_BUCKETS);
    private final TombstoneHistogramBuilder tombstoneTimes = new TombstoneHistogramBuilder();
    private final KeySketch.Builder keys = new KeySketch.Builder();
    private final Clustering lowest = Clustering.top();
    private final Clustering highest = Clustering.bottom();
    private final ByteWriter lowestBytes = new ByteWriter();
    private final ByteWriter highestBytes = new ByteWriter();
    private long minTimestamp = Long.MAX_VALUE;
    private long maxTimestamp = Long.MIN_VALUE;
    private long minLocalTime = Times.NEVER;
    private long maxLocalTime = Long.MIN_VALUE;
    private int minTtl = Integer.MAX_VALUE;
    private int maxTtl = Integer.MIN_VALUE;
    private boolean hasPermanentWrites;
    private boolean hasPartitionDeletions;
    private boolean hasLegacyCounterShards;
    private long cellsInPartition;
    private long columnsSet;
    private long rows;

    public StatisticsCollector(TableSchema schema) {
        order = new ClusteringOrder(schema);
    }

    /** States that there may be legacy counter shards, whatever the rows hold. */
    public void allowForLegacyCounterShards() {
        hasLegacyCounterShards = true;
    }

    /** Takes in a row or a marker, except for its place: see {@link #cover}. */
    public void add(Row row) {
        if (row.isPacked()) {
            addPacked(row);
        } else if (row.isMarker()) {
            addDeletion(row.rangeBefore());
            addDeletion(row.rangeAfter());
        } else {
            addCells(row);
            addLivenessAndDeletion(row);
        }
    }

    private void addLivenessAndDeletion(Row row) {
        Liveness liveness = row.liveness();
        if (liveness.exists()) {
            addWrite(liveness.timestamp(), liveness.ttl(), liveness.expiry());
        }
        addDeletion(row.deletion());
        rows++;
    }

    private void addPacked(Row row) {
        PackedCells cells = row.packedCells();
        Liveness times = cells.times();
        int values = row.cellCount() - cells.deletionCount();
        addLivenessAndDeletion(row);
        addWrite(times.timestamp(), times.ttl(), times.expiry());
        if (times.isExpiring()) {
            tombstoneTimes.add(times.expiry(), values - 1);
        }
        if (cells.deletionCount() > 0) {
            addDeletion(cells.columnDeletion());
            tombstoneTimes.add(cells.columnDeletion().localTime(), cells.deletionCount() - 1);
        }
        cellsInPartition += values;
        columnsSet += cells.columnCount();
    }

    @Override
    public void addInsert(Liveness times, int values, int columns) {
        addWrite(times.timestamp(), times.ttl(), times.expiry());
        if (times.isExpiring()) {
            tombstoneTimes.add(times.expiry(), values);
        }
        rows++;
        cellsInPartition += values;
        columnsSet += columns;
    }

    private void addCells(Row row) {
        int cells = 0;
        int columns = 0;
        Column counted = null;
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            if (cell.isColumnDeletion()) {
                addTimestamp(cell.timestamp());
                addLocalTime(cell.localTime());
                continue;
            }
            addWrite(cell.timestamp(), cell.ttl(), cell.localTime());
            cells++;
            if (cell.column() != counted) {
                counted = cell.column();
                columns++;
                if (counted.isCounter()) {
                    addCounter(cell);
                }
            }
        }
        cellsInPartition += cells;
        columnsSet += columns;
    }

    private void addCounter(Cell cell) {
        hasLegacyCounterShards |=
                cell.valueLength() > 0
                        && Counters.hasLegacyShards(
                                cell.bytes(), cell.valueOffset(), cell.valueLength());
    }

    private void addWrite(long timestamp, int ttl, long localTime) {
        addTimestamp(timestamp);
        if (localTime == Times.NEVER) {
            hasPermanentWrites = true;
        } else {
            minTtl = Math.min(minTtl, ttl);
            maxTtl = Math.max(maxTtl, ttl);
            addLocalTime(localTime);
        }
    }

    private void addDeletion(Deletion deletion) {
        if (deletion.exists()) {
            addTimestamp(deletion.timestamp());
            addLocalTime(deletion.localTime());
        }
    }

    private void addTimestamp(long timestamp) {
        if (timestamp < minTimestamp) {
            minTimestamp = timestamp;
        }
        if (timestamp > maxTimestamp) {
            maxTimestamp = timestamp;
        }
    }

    private void addLocalTime(long localTime) {
        if (localTime < minLocalTime) {
            minLocalTime = localTime;
        }
        if (localTime > maxLocalTime) {
            maxLocalTime = localTime;
        }
        tombstoneTimes.add(localTime, 1);
    }

    /**
     * Widens the covered clustering to a partition's first and last item. The others lie between.
     */
    public void cover(Clustering first, Clustering last) {
        if (order.compare(first, lowest) < 0) {
            lowest.copyFrom(first, lowestBytes);
        }
        if (order.compare(last, highest) > 0) {
            highest.copyFrom(last, highestBytes);
        }
    }

    /** Takes in the key, the deletion and the static row, before or after the partition's items. */
    public void addHead(Partition partition) {
        keys.add(partition.key().bytes(), partition.key().length());
        hasPartitionDeletions |= partition.deletion().exists();
        addDeletion(partition.deletion());
        if (!partition.staticRow().isEmpty()) {
            add(partition.staticRow());
        }
    }

    public void endPartition(long uncompressedSize) {
        partitionSizes.add(uncompressedSize);
        cellsPerPartition.add(cellsInPartition);
        cellsInPartition = 0;
    }

    public Statistics finish(
            SerializationHeader header,
            Partitioner partitioner,
            double fpChance,
            double compressionRatio,
            Lineage lineage,
            byte[] firstKey,
            byte[] lastKey) {
        boolean hasTimestamps = minTimestamp <= maxTimestamp;
        Stats stats =
                new Stats(
                        partitionSizes.build(),
                        cellsPerPartition.build(),
                        hasTimestamps ? minTimestamp : Long.MIN_VALUE,
                        hasTimestamps ? maxTimestamp : Long.MAX_VALUE,
                        minLocalTime,
                        hasPermanentWrites || !hasTimestamps ? Times.NEVER : maxLocalTime,
                        hasPermanentWrites || minTtl > maxTtl ? Times.NO_TTL : minTtl,
                        Math.max(maxTtl, Times.NO_TTL),
                        compressionRatio,
                        tombstoneTimes.build(),
                        new Slice(
                                bound(lowest, Clustering.Side.BEFORE),
                                bound(highest, Clustering.Side.AFTER)),
                        hasLegacyCounterShards,
                        columnsSet,
                        rows,
                        hasPartitionDeletions,
                        firstKey,
                        lastKey,
                        lineage);
        return new Statistics(partitioner, fpChance, keys.build(), stats, header);
    }

    /** A marker is a bound already; a row gets the bound on its outer side. */
    private static Clustering bound(Clustering place, Clustering.Side outside) {
        return place.withSide(place.side() == Clustering.Side.AT ? outside : place.side());
    }
}
