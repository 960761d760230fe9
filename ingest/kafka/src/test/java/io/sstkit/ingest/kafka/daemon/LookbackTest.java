package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.ingest.kafka.ConsumeResult;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookbackTest {
    private static final String SCHEMA = "CREATE TABLE t (k int PRIMARY KEY, v int)";

    @Test
    void aRunThatStartsAtANullValueWaitsOutAnOutageOfTheBroker(@TempDir Path out) {
        Clock clock = Clock.systemUTC();
        MemoryTopic topic = new MemoryTopic(1, clock);
        topic.append(0, clock.millis(), "1", "{\"k\": 1, \"v\": 1}");
        topic.consume(out, topic.options(SCHEMA));
        topic.append(0, clock.millis(), "1", null);
        topic.failOffsets(1);
        List<String> warnings = new CopyOnWriteArrayList<>();

        ConsumeResult result =
                topic.consume(out, topic.options(SCHEMA).log(note -> {}, warnings::add));

        assertThat(result.records()).isOne();
        assertThat(result.rejects()).isZero();
        assertThat(warnings).anyMatch(it -> it.endsWith("that explain another; retrying."));
    }
}
