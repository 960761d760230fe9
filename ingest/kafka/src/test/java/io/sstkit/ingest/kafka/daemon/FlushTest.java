package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.ingest.kafka.ConsumeResult;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlushTest {
    @ParameterizedTest
    @CsvSource({"SizeTiered, 3", "Unified, 4"})
    void manyThreadsDoNotMakeACompactionDue(String strategy, int sstables, @TempDir Path out) {
        MemoryTopic topic = new MemoryTopic(1, Clock.systemUTC());
        String text = "x".repeat(100_000);
        for (int k = 0; k < 400; k++) {
            topic.append(
                    0, 1_700_000_000_000L, null, "{\"k\": " + k + ", \"v\": \"" + text + "\"}");
        }
        String schema =
                "CREATE TABLE t (k int PRIMARY KEY, v text) WITH compaction = {'class': '%sCompactionStrategy'}"
                        .formatted(strategy);

        ConsumeResult result =
                topic.consume(
                        out, topic.options(schema).threads(8).flushInterval(Duration.ofHours(1)));

        assertThat(result.records()).isEqualTo(400);
        assertThat(result.sstables()).isEqualTo(sstables);
        assertThat(result.compactions()).isZero();
    }
}
