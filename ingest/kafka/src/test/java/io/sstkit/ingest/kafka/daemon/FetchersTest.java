package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.ingest.kafka.ConsumeOptions;
import io.sstkit.ingest.kafka.ConsumeResult;
import io.sstkit.inspector.TableReader;
import io.sstkit.inspector.query.Results;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However the partitions are divided among threads, each is applied once and in order. */
class FetchersTest {
    private static final String SCHEMA =
            "CREATE TABLE t (p int, k int, n int, padding text, PRIMARY KEY (p, k))";

    /** Large enough for each partition to fill several chunks. */
    private static final String PADDING = "x".repeat(4_000);

    private final Random random = new Random(1);
    private final Map<List<Object>, Object> expected = new HashMap<>();
    private MemoryTopic topic;
    private long records;

    /** What follows each value, and takes no room in its row. */
    private int spaces;

    @TempDir private Path out;

    /** All records have one time, so only their order says which wins. */
    private void put(int partition, int count) {
        for (int i = 0; i < count; i++) {
            int k = random.nextInt(200);
            int n = (int) records++;
            String value =
                    "{\"p\": %d, \"k\": %d, \"n\": %d, \"padding\": \"%s\"}" + " ".repeat(spaces);
            topic.append(
                    partition, 1_700_000_000_000L, null, value.formatted(partition, k, n, PADDING));
            expected.put(List.of(partition, k), n);
        }
    }

    private ConsumeOptions.Builder options(int threads) {
        return topic.options(SCHEMA).threads(threads).flushInterval(Duration.ofMillis(20));
    }

    private Map<List<Object>, Object> rows(String where) {
        Map<List<Object>, Object> rows = new HashMap<>();
        try (TableReader reader = TableReader.open(out.resolve("sstkit/t"));
                Results results = reader.select("SELECT p, k, n FROM t " + where)) {
            while (results.next()) {
                rows.put(List.of(results.get("p"), results.get("k")), results.get("n"));
            }
        }
        return rows;
    }

    @ParameterizedTest(name = "{0} partitions, {1} threads")
    @CsvSource({"1, 4", "3, 2", "4, 4", "2, 8"})
    void eachRecordIsAppliedOnceAndInOrder(int partitions, int threads) {
        topic = new MemoryTopic(partitions, Clock.systemUTC());
        put(0, 1_500);
        IntStream.range(1, partitions).forEach(partition -> put(partition, 600));

        assertThat(topic.consume(out, options(threads)).records()).isEqualTo(records);
        assertThat(rows("")).isEqualTo(expected);
        assertThat(topic.consume(out, options(threads)).records()).isZero();
    }

    @Test
    void aBadRecordStopsItsPartitionJustBeforeItAndTheOthersLoseNothing() {
        topic = new MemoryTopic(3, Clock.systemUTC());
        put(1, 700);
        Map<List<Object>, Object> beforeIt = Map.copyOf(expected);
        topic.append(1, 1_700_000_000_000L, null, "not JSON");
        IntStream.range(0, 3).forEach(partition -> put(partition, 700));

        assertThatThrownBy(() -> topic.consume(out, options(6)))
                .hasMessageContaining("partition 1, offset 700");
        assertThat(rows("WHERE p = 1")).isEqualTo(beforeIt);

        ConsumeResult rest = topic.consume(out, options(6).maxErrors(1));
        assertThat(rest.rejects()).isOne();
        assertThat(rows("")).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0} MiB for {1} partitions, bulky: {2}")
    @CsvSource({
        "2, 1, true, 1, 1",
        "192, 1, true, 4, 4",
        "192, 2, true, 4, 2",
        "192, 100, true, 4, 1",
        "4096, 1, true, 8, 8",
        "2, 1, false, 1, 1",
        "4096, 1, false, 2.5, 2.5"
    })
    void fetchesGrowWithTheMemoryAndTheRecords(
            long memory, int partitions, boolean isBulky, double perBroker, double perPartition) {
        assertThat(Fetcher.tuning(memory << 20, partitions, isBulky, false))
                .containsEntry("fetch.max.bytes", bytesOf(perBroker))
                .containsEntry("max.partition.fetch.bytes", bytesOf(perPartition));
    }

    private static String bytesOf(double mebibytes) {
        return Long.toString((long) (mebibytes * (1 << 20)));
    }

    @ParameterizedTest(name = "bulky: {0}")
    @CsvSource({"true, 8", "false, 2.5"})
    void onlyBulkyRecordsMakeAFetcherGoOnWithLargerFetches(boolean isBulky, double largest) {
        topic = new MemoryTopic(1, Clock.systemUTC());
        topic.offsetsPerPoll = 100;
        spaces = isBulky ? 40_000 : 0;
        put(0, 600);

        assertThat(topic.consume(out, options(1).memory(1L << 30)).records()).isEqualTo(records);
        assertThat(rows("")).isEqualTo(expected);
        assertThat(topic.fetchSizes).endsWith(bytesOf(largest)).startsWith(bytesOf(2.5));
    }

    @Test
    void allFetchersShareOneAllowanceOfErrors() {
        topic = new MemoryTopic(4, Clock.systemUTC());
        for (int partition = 0; partition < 4; partition++) {
            topic.append(partition, 1_700_000_000_000L, null, "not JSON");
            put(partition, 300);
        }

        assertThatThrownBy(() -> topic.consume(out, options(4).maxErrors(3)))
                .hasMessageContaining("offset 0");
        assertThat(topic.consume(out, options(4).maxErrors(3)).rejects()).isOne();
        assertThat(rows("")).isEqualTo(expected);
    }
}
