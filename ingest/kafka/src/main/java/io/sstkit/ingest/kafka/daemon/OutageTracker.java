package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.kafka.registry.RegistryOutageException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reports outages of the broker and the registry, paces the retries, and decides when to give up. A
 * <em>lookup</em> is a decoder's question to either: for a schema, or for the records around one.
 */
final class OutageTracker {
    /** A busy broker may take seconds to answer. */
    private static final Duration NOTABLE_SILENCE = Duration.ofSeconds(5);

    private static final long MIN_BACKOFF_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long MAX_BACKOFF_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final TopicMonitor monitor;
    private final String brokerOutage;
    private final DaemonOptions options;
    private final TopicMetrics metrics;
    private @Nullable String lookupOutage;
    private long lookupFailedAt;
    private long retryAt;
    private long recordsAtFailure;

    OutageTracker(
            TopicMonitor monitor, String servers, DaemonOptions options, TopicMetrics metrics) {
        this.monitor = monitor;
        this.brokerOutage = silenceOf(servers);
        this.options = options;
        this.metrics = metrics;
    }

    /** Whether a record halted only because the registry or the broker could not be asked. */
    static boolean isPassing(@Nullable SstkitException halt) {
        return halt instanceof RegistryOutageException || halt instanceof Lookback.Outage;
    }

    void lookupFailed(SstkitException failure) {
        long now = System.nanoTime();
        if (lookupOutage == null) {
            lookupFailedAt = now;
        }
        lookupOutage = failure.getMessage();
        recordsAtFailure = metrics.records.get();
        retryAt =
                now
                        + Math.min(
                                MAX_BACKOFF_NANOS,
                                Math.max(MIN_BACKOFF_NANOS, (now - lookupFailedAt) / 2));
    }

    /** The record that needed the lookup may now be another daemon's. */
    void forgetLookup() {
        lookupOutage = null;
    }

    boolean isBackingOff() {
        return lookupOutage != null && System.nanoTime() - retryAt < 0;
    }

    boolean isBrokerSilent() {
        return monitor.silence().compareTo(NOTABLE_SILENCE) > 0;
    }

    /** Reports any change, and throws if an outage has lasted too long. */
    void check() {
        if (metrics.records.get() > recordsAtFailure) {
            lookupOutage = null;
        }
        boolean silent = isBrokerSilent();
        String outage = silent ? brokerOutage : lookupOutage;
        // The health check changes first, so that it agrees with the log once that has the news.
        boolean wasOut = metrics.outage != null;
        metrics.outage = outage;
        if (outage != null && !wasOut) {
            options.warn(outage + "; retrying.");
        } else if (outage == null && wasOut) {
            options.note("The outage is over.");
        }
        if (outage != null) {
            Duration length =
                    silent
                            ? monitor.silence()
                            : Duration.ofNanos(System.nanoTime() - lookupFailedAt);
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
