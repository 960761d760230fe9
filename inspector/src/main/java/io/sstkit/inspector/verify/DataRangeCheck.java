package io.sstkit.inspector.verify;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.token.Murmur3;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.chunk.ChunkedFile;
import io.sstkit.format.damage.KeyNames;
import io.sstkit.format.damage.PartitionRules;
import io.sstkit.format.damage.TolerantWalk;
import io.sstkit.format.data.DataCursor;
import io.sstkit.format.filter.BloomFilter;
import io.sstkit.format.index.IndexCheck;
import io.sstkit.format.index.RowIndexCheck;
import io.sstkit.format.salvage.Loss;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.statistics.StatisticsCollector;
import io.sstkit.format.statistics.Stats;
import io.sstkit.format.version.Component;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a range of Data.db once, and shows each partition and item to every check. */
final class DataRangeCheck {
    private static final long PROGRESS_STEP = 1 << 20;

    private final SSTable sstable;
    private final @Nullable BloomFilter filter;
    private final long start;
    private final long end;
    private final Findings findings;
    private final KeyNames names;
    private final PartitionRules rules;
    private final IndexCheck index;
    private final List<Component> indexFiles;
    private final StatisticsCollector statistics;
    private final Murmur3 hash = new Murmur3();
    private final PartitionKey firstKey = new PartitionKey();
    private final PartitionKey key = new PartitionKey();
    private boolean hasKey;
    private long position;
    private long partitions;
    private long rows;

    /** The other checks compare values, and so pass over an item with a malformed one. */
    private boolean isMalformed;

    /** The table has one SSTable. The filter is null if it is unreadable. */
    DataRangeCheck(Table table, @Nullable BloomFilter filter, long start, long end) {
        this.sstable = table.sstables().get(0);
        this.findings = new Findings(sstable.descriptor());
        this.filter = filter;
        this.start = start;
        this.end = end;
        this.names = KeyNames.of(sstable);
        this.rules = new PartitionRules(table.schema(), this::broken);
        this.index = new IndexCheck(start, this::inPartitionIndex, this::inRowIndex);
        this.indexFiles = sstable.descriptor().version().format().indexComponents();
        this.statistics = new StatisticsCollector(table.schema());
    }

    CheckedRange run(LongConsumer progress) {
        if (sstable.hasIndex()) {
            index.open(() -> sstable.index().entries());
        }
        long told = start;
        Consumer<DataCursor> reader = this::checkPartition;
        try (TolerantWalk walk = new TolerantWalk(sstable, start, end, this::lost)) {
            while (walk.next(reader)) {
                if (walk.position() - told > PROGRESS_STEP) {
                    progress.accept(stored(walk.position()) - stored(told));
                    told = walk.position();
                }
            }
        }
        progress.accept(stored(end) - stored(told));
        index.finish(end);
        return new CheckedRange(findings, partitions, rows, computedStats(), firstKey, key);
    }

    /** Roughly how much of the file holds the data up to a position. */
    private long stored(long upTo) {
        ChunkedFile data = sstable.data();
        return (long) (data.storedLength() * Math.min(1, (upTo + 1.0) / (data.length() + 1)));
    }

    private void checkPartition(DataCursor cursor) {
        Partition partition = cursor.partition();
        position = cursor.partitionPosition();
        checkKey(partition.key());
        isMalformed = false;
        rules.start(partition);
        if (!isMalformed) {
            statistics.addHead(partition);
        }
        RowIndexCheck blocks = index.check(partition, position);
        long rowsInPartition = 0;
        while (cursor.nextRow()) {
            Row item = cursor.row();
            position = cursor.itemPosition();
            if (blocks != null) {
                blocks.add(item, position);
            }
            isMalformed = false;
            rules.add(item);
            if (!isMalformed) {
                statistics.add(item);
                statistics.cover(item.clustering(), item.clustering());
            }
            rowsInPartition += item.isMarker() ? 0 : 1;
        }
        rules.end();
        if (blocks != null) {
            blocks.finish(cursor.position());
        }
        partitions++;
        rows += rowsInPartition;
    }

    private void checkKey(PartitionKey next) {
        boolean inOrder = !hasKey || sstable.statistics().partitioner().compare(key, next) < 0;
        if (!hasKey) {
            firstKey.set(next);
            hasKey = true;
        }
        key.set(next);
        if (!inOrder) {
            inData(Check.KEY_ORDER, "the key does not sort after the one before it");
        }
        hash.hash(key.bytes(), 0, key.length());
        if (filter != null && !filter.mayContain(hash.first(), hash.second())) {
            String problem = "the filter denies this key, which hides it from reads";
            String file = sstable.descriptor().location(Component.FILTER);
            findings.add(
                    Check.BLOOM_FILTER,
                    () ->
                            Finding.of(Check.BLOOM_FILTER, file, problem)
                                    .inPartition(names.key(key)));
        }
    }

    private void broken(PartitionRules.Rule rule, String problem) {
        isMalformed |= rule == PartitionRules.Rule.VALUE;
        inData(Check.valueOf(rule.name()), problem);
    }

    private void inData(Check check, String problem) {
        findings.add(
                check,
                () -> {
                    CorruptFileException place = sstable.data().corruptAt(position, problem, null);
                    return Finding.of(check, place).inPartition(names.key(key));
                });
    }

    private void inPartitionIndex(RuntimeException fault, @Nullable PartitionKey at) {
        inIndex(Check.PARTITION_INDEX, indexFiles.get(0), fault, at);
    }

    private void inRowIndex(RuntimeException fault) {
        inIndex(Check.ROW_INDEX, indexFiles.get(indexFiles.size() - 1), fault, key);
    }

    private void inIndex(
            Check check, Component file, RuntimeException fault, @Nullable PartitionKey at) {
        Finding found = Findings.unreadable(check, sstable.descriptor().location(file), fault);
        findings.add(check, () -> at == null ? found : found.inPartition(names.key(at)));
    }

    private void lost(Loss loss) {
        index.excuseGap();
        if (loss.chunks().isEmpty()) {
            findings.add(Finding.of(Check.DECODING, loss.cause()).losing(loss));
        }
        for (Loss.DamagedChunk chunk : loss.chunks()) {
            findings.add(Finding.of(Check.CHUNK, chunk.cause()).losing(loss));
        }
    }

    private Stats computedStats() {
        Statistics stated = sstable.statistics();
        return statistics
                .finish(
                        stated.header(),
                        stated.partitioner(),
                        stated.bloomFilterFpChance(),
                        stated.stats().compressionRatio(),
                        stated.stats().lineage(),
                        firstKey.toByteArray(),
                        key.toByteArray())
                .stats();
    }
}
