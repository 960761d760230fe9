package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.kafka.registry.RegistryOutageException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reports outages of the broker and the registry, paces the retries, and decides when to give up.
 */
final class OutageTracker {
    /** The monitor asks every two seconds, so a shorter silence means nothing. */
    private static final Duration NOTABLE_SILENCE = Duration.ofSeconds(5);

    private static final long MIN_BACKOFF_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long MAX_BACKOFF_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final TopicMonitor monitor;
    private final String brokerOutage;
    private final DaemonOptions options;
    private final TopicMetrics metrics;
    private @Nullable String registryOutage;
    private long registryFailedAt;
    private long retryAt;
    private long recordsAtFailure;

    OutageTracker(
            TopicMonitor monitor, String servers, DaemonOptions options, TopicMetrics metrics) {
        this.monitor = monitor;
        this.brokerOutage = silenceOf(servers);
        this.options = options;
        this.metrics = metrics;
    }

    void registryFailed(RegistryOutageException failure) {
        long now = System.nanoTime();
        if (registryOutage == null) {
            registryFailedAt = now;
        }
        registryOutage = failure.getMessage();
        recordsAtFailure = metrics.records.get();
        retryAt =
                now
                        + Math.min(
                                MAX_BACKOFF_NANOS,
                                Math.max(MIN_BACKOFF_NANOS, (now - registryFailedAt) / 2));
    }

    /** The record that needed the registry may now be another daemon's. */
    void forgetRegistry() {
        registryOutage = null;
    }

    boolean isBackingOff() {
        return registryOutage != null && System.nanoTime() - retryAt < 0;
    }

    boolean isBrokerSilent() {
        return monitor.silence().compareTo(NOTABLE_SILENCE) > 0;
    }

    /** Reports any change, and throws if an outage has lasted too long. */
    void check() {
        if (metrics.records.get() > recordsAtFailure) {
            registryOutage = null;
        }
        boolean silent = isBrokerSilent();
        String outage = silent ? brokerOutage : registryOutage;
        if (outage != null && metrics.outage == null) {
            options.warn(outage + "; retrying.");
        } else if (outage == null && metrics.outage != null) {
            options.note("The outage is over.");
        }
        metrics.outage = outage;
        if (outage != null) {
            Duration length =
                    silent
                            ? monitor.silence()
                            : Duration.ofNanos(System.nanoTime() - registryFailedAt);
            giveUpIfTooLong(outage, length, options);
        }
    }

    static String silenceOf(String servers) {
        return "Kafka at " + servers + " does not answer";
    }

    static void giveUpIfTooLong(String outage, Duration length, DaemonOptions options) {
        if (options.maxOutage().filter(limit -> length.compareTo(limit) > 0).isPresent()) {
            throw new SstkitException(
                    "Giving up after "
                            + Human.duration(length)
                            + ": "
                            + outage
                            + ".\n"
                            + "Check the address and --consumer-config, or wait longer with"
                            + " --max-outage. The next run carries on from here.");
        }
    }
}
