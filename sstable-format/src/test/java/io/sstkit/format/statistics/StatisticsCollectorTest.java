package io.sstkit.format.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Slice;
import io.sstkit.core.row.Times;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticsCollectorTest {
    private final SampleTable table = new SampleTable();

    @Test
    void aFileOfExpiringDataHasALastLocalTime() {
        table.startPartition();
        table.add(expiringRow());

        Stats stats = table.stats();

        assertThat(List.of(stats.minLocalTime(), stats.maxLocalTime())).containsExactly(600L, 900L);
        assertThat(List.of(stats.minTtl(), stats.maxTtl())).containsExactly(100, 400);
        assertThat(stats.droppableTombstoneRatio(600)).isZero();
        assertThat(stats.droppableTombstoneRatio(901)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"liveness", "cell", "static"})
    void oneWriteThatNeverExpiresKeepsTheFileAlive(String write) {
        Row row = table.row(1);
        switch (write) {
            case "liveness" -> row.liveness().set(1, Times.NO_TTL, Times.NEVER);
            case "cell" -> table.cell(row, "v").setTimes(1, Times.NO_TTL, Times.NEVER);
            default ->
                    table.cell(table.partition().staticRow(), "s")
                            .setTimes(1, Times.NO_TTL, Times.NEVER);
        }
        table.startPartition();
        table.add(expiringRow());
        table.add(row);

        Stats stats = table.stats();

        assertThat(stats.maxLocalTime()).isEqualTo(Times.NEVER);
        assertThat(stats.minTtl()).isZero();
        assertThat(stats.minTimestamp()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"partition", "range", "row", "column", "cell"})
    void everyKindOfDeletionCounts(String kind) {
        Row item = table.row(1);
        switch (kind) {
            case "partition" -> table.partition().deletion().set(99, 120);
            case "range" ->
                    item.setMarker(Clustering.bottom(), new Deletion(), new Deletion(99, 120));
            case "row" -> item.deletion().set(99, 120);
            case "column" -> table.cell(item, "tags").delete(99, 120);
            default -> table.cell(item, "v").delete(99, 120);
        }
        table.startPartition();
        table.add(item);
        table.add(expiringRow());

        Stats stats = table.stats();

        assertThat(stats.maxTimestamp()).isEqualTo(99);
        assertThat(stats.minLocalTime()).isEqualTo(120);
        assertThat(stats.tombstoneTimes().countBefore(121)).isEqualTo(1);
        assertThat(stats.mayHavePartitionDeletions()).isEqualTo(kind.equals("partition"));
        assertThat(stats.minTtl()).isEqualTo(kind.equals("cell") ? 0 : 100);
    }

    @Test
    void countsAComplexColumnOnceAndItsDeletionNotAtAll() {
        table.startPartition();
        Row row = expiringRow();
        table.cell(row, "tags").delete(1, 1);
        for (int element = 0; element < 2; element++) {
            table.cell(row, "tags")
                    .setPath(new byte[] {0, 0, 0, (byte) element}, 0, 4)
                    .delete(2, 2);
        }
        table.add(row);

        Stats stats = table.stats();

        assertThat(List.of(stats.partitionCount(), stats.rows(), stats.columnsSet()))
                .containsExactly(1L, 1L, 2L);
        assertThat(stats.cellsPerPartition().percentile(1)).isEqualTo(3);
        assertThat(stats.partitionSizes().percentile(1)).isEqualTo(103);
    }

    @Test
    void coversRowsAndMarkersInStorageOrder() {
        Clustering rangeEnd = SampleTable.place(Clustering.Side.BEFORE, 2);
        Row marker = new Row();
        marker.setMarker(rangeEnd, new Deletion(1, 1), new Deletion());
        table.startPartition();
        table.add(table.row(5));
        table.add(table.row(9));
        table.add(marker);

        Slice covered = table.stats().coveredClustering();

        assertThat(table.compare(covered.start(), SampleTable.place(Clustering.Side.BEFORE, 9)))
                .isZero();
        assertThat(table.compare(covered.end(), rangeEnd)).isZero();
    }

    @Test
    void bucketsValuesAsCassandraDoes() {
        for (long value : new long[] {0, 1, 2, 8, 9, 10, 11, 1 << 20, Long.MAX_VALUE}) {
            Histogram.Builder builder = new Histogram.Builder(156);
            builder.add(value);
            Histogram histogram = builder.build();
            int bucket = 0;
            while (bucket < 155 && histogram.upperLimit(bucket) < value) {
                bucket++;
            }
            assertThat(histogram.countIn(bucket)).as("bucket of %d", value).isEqualTo(1);
        }
    }

    @Test
    void summarisesScatteredTimesInAHundredEntries() {
        TombstoneHistogramBuilder builder = new TombstoneHistogramBuilder();
        Random random = new Random(4);
        for (int i = 0; i < 100_000; i++) {
            builder.add(1_700_000_000L + random.nextInt(600_000_000), 1);
        }

        TombstoneHistogram histogram = builder.build();

        assertThat(histogram.size()).isEqualTo(100);
        assertThat(histogram.countBefore(Times.NEVER)).isEqualTo(100_000);
        assertThat(histogram.countBefore(1_850_000_000)).isCloseTo(25_000, within(1500L));
        for (int i = 1; i < histogram.size(); i++) {
            assertThat(histogram.time(i)).isGreaterThan(histogram.time(i - 1));
            assertThat(histogram.time(i) % 60).isZero();
        }
    }

    private Row expiringRow() {
        Row row = table.row(0);
        row.liveness().set(10, 100, 600);
        table.cell(row, "v").setTimes(20, 400, 900);
        return row;
    }
}
