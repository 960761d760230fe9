package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.error.SstkitException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class OutageTrackerTest {
    @Test
    void theHealthCheckAgreesWithEachLineAsItIsLogged() {
        TopicMetrics metrics = new TopicMetrics();
        List<String> log = new ArrayList<>();
        DaemonOptions options = loggingTo(line -> log.add(line + " Outage: " + metrics.outage));
        try (TopicMonitor monitor = new TopicMonitor(new MemoryTopic(1, options.clock()))) {
            OutageTracker outages = new OutageTracker(monitor, "broker", options, metrics);

            outages.lookupFailed(new SstkitException("no registry"));
            outages.check();
            outages.check();
            metrics.records.incrementAndGet();
            outages.check();
        }

        assertThat(log)
                .containsExactly(
                        "no registry; retrying. Outage: no registry",
                        "The outage is over. Outage: null");
    }

    @Test
    @Timeout(60)
    void aBrokerThatHasAnsweredIsNotSilent() throws InterruptedException {
        try (TopicMonitor monitor = new TopicMonitor(new MemoryTopic(1, Clock.systemUTC()))) {
            while (monitor.latest() == null || !monitor.silence().isZero()) {
                Thread.sleep(1);
            }
            assertThat(monitor.latest().ends()).hasSize(1);
        }
    }

    private static DaemonOptions loggingTo(Consumer<String> log) {
        return new DaemonOptions(
                MemoryTopic.NAME,
                Optional.empty(),
                StartPoint.EARLIEST,
                Duration.ofMinutes(1),
                false,
                0,
                Optional.empty(),
                false,
                Optional.empty(),
                Duration.ZERO,
                Optional.empty(),
                Clock.systemUTC(),
                log,
                log);
    }
}
