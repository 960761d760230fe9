package io.sstkit.format.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.data.DataCursor;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.CassandraSSTables;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.Version;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/**
 * Collects the statistics of the data that Cassandra wrote, and expects the ones that it stored.
 */
class CollectorAgreesWithCassandraTest {
    @Test
    void onEveryFileWithTypedBounds() {
        for (Descriptor descriptor : CassandraSSTables.all()) {
            if (descriptor.version().hasTypedClusteringBounds()) {
                try (Table table = Table.open(List.of(descriptor), null, new TableName("k", "t"))) {
                    SSTable sstable = table.sstables().get(0);
                    Statistics theirs = sstable.statistics();
                    assertThat(describe(collect(sstable, table.schema())))
                            .as(descriptor.location(Component.DATA))
                            .isEqualTo(describe(theirs));
                }
            }
        }
    }

    private static Statistics collect(SSTable sstable, TableSchema schema) {
        StatisticsCollector collector = new StatisticsCollector(schema);
        try (DataCursor cursor = sstable.storedCursor(1 << 16)) {
            while (cursor.nextPartition()) {
                collector.addHead(cursor.partition());
                while (cursor.nextRow()) {
                    collector.add(cursor.row());
                    collector.cover(cursor.row().clustering(), cursor.row().clustering());
                }
                collector.endPartition(cursor.position() - cursor.partitionPosition());
            }
        }
        Statistics stored = sstable.statistics();
        return collector.finish(
                stored.header(),
                stored.partitioner(),
                0.01,
                1,
                Lineage.NONE,
                Bytes.EMPTY,
                Bytes.EMPTY);
    }

    private static Map<String, Object> describe(Statistics statistics) {
        Stats stats = statistics.stats();
        ByteWriter covered = new ByteWriter();
        new CoveredClusteringCodec(Version.OA, statistics.header())
                .write(stats.coveredClustering(), covered);
        Map<String, Object> facts = new TreeMap<>();
        facts.put("timestamps", List.of(stats.minTimestamp(), stats.maxTimestamp()));
        facts.put("local times", List.of(stats.minLocalTime(), stats.maxLocalTime()));
        facts.put("TTLs", List.of(stats.minTtl(), stats.maxTtl()));
        facts.put("counts", List.of(stats.partitionCount(), stats.rows(), stats.columnsSet()));
        facts.put(
                "means", List.of(stats.partitionSizes().mean(), stats.cellsPerPartition().mean()));
        facts.put(
                "flags",
                List.of(stats.mayHavePartitionDeletions(), stats.hasLegacyCounterShards()));
        facts.put("tombstones", stats.tombstoneTimes().countBefore(Times.NEVER));
        facts.put("keys", KeySketch.estimateDistinct(List.of(statistics.keySketch())));
        facts.put("covered", Arrays.hashCode(covered.toByteArray()));
        return facts;
    }
}
