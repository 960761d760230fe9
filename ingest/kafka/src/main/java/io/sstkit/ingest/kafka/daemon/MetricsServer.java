package io.sstkit.ingest.kafka.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.ship.BatchSender;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves {@code /metrics} in Prometheus's text format, and {@code /health}. */
final class MetricsServer implements AutoCloseable {
    private static final String PREFIX = "sstkit.";
    private static final double MILLIS = 1000;
    private static final String TEXT = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusMeterRegistry registry =
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final List<TopicRun> topics = new CopyOnWriteArrayList<>();
    private final JvmGcMetrics collections = new JvmGcMetrics();
    private final Clock clock;
    private final Supplier<@Nullable String> ownOutage;
    private final MultiGauge lag;
    private final HttpServer server;

    /** So that a client which stalls does not hold up the next health check. */
    private final ExecutorService handlers = Executors.newCachedThreadPool();

    /**
     * Starts serving.
     *
     * @param ownOutage what is unavailable to the daemon, apart from what its topics report
     * @throws SstkitException if the address cannot be had
     */
    MetricsServer(InetSocketAddress address, Clock clock, Supplier<@Nullable String> ownOutage) {
        this.clock = clock;
        this.ownOutage = ownOutage;
        this.lag =
                MultiGauge.builder(PREFIX + "lag")
                        .description("Offsets not yet published")
                        .register(registry);
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new SstkitException(
                    "Cannot serve metrics on "
                            + address.getHostString()
                            + ":"
                            + address.getPort()
                            + ": "
                            + e.getMessage()
                            + ".\nChoose another --metrics-port or --metrics-address.",
                    e);
        }
        collections.bindTo(registry);
        new JvmThreadMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
        new JvmMemoryMetrics().bindTo(registry);
        new FileDescriptorMetrics().bindTo(registry);
        server.createContext("/", this::answer);
        server.setExecutor(handlers);
        server.start();
    }

    void add(OpenTable table) {
        Tags tags = Tags.of("table", table.name());
        counter("compactions", "Compactions finished", table.compactions::get, tags);
        counter(
                "compacted.bytes",
                "Size of the SSTables that they replaced",
                table.compactedBytes::get,
                tags);
        counter("tombstones.purged", "Tombstones that they dropped", table.purged::get, tags);
        gauge("sstables", "Live SSTables", () -> table.backlog.sstables(), tags);
        gauge(
                "compaction.pending.bytes",
                "Data waiting to be compacted",
                () -> table.backlog.waitingBytes(),
                tags);
        gauge(
                "throttled",
                "1 while reading waits for compaction",
                () -> table.backlog.isBehind() ? 1 : 0,
                tags);
        table.sender.ifPresent(sender -> add(sender, tags));
    }

    private void add(BatchSender sender, Tags tags) {
        gauge("outbox.batches", "Batches waiting for --on-publish", sender::waiting, tags);
        gauge(
                "last.shipment.timestamp.seconds",
                "When --on-publish last succeeded; 0 before the first",
                () -> sender.lastSentAt() / MILLIS,
                tags);
    }

    void add(TopicRun run) {
        TopicMetrics topic = run.metrics;
        Tags tags = Tags.of("topic", run.topic());
        counter("records", "Records applied or rejected", topic.records::get, tags);
        counter(
                "records.dated.ahead",
                "Records dated over a minute ahead",
                topic.datedAhead::get,
                tags);
        counter("rejects", "Bad records set aside", topic.rejects::get, tags);
        counter("losses", "Losses that --accept-loss passed over", topic.losses::get, tags);
        gauge(
                "buffered.bytes",
                "Memory of the flush that is filling",
                () -> topic.bufferedBytes,
                tags);
        gauge(
                "outage",
                "1 while the broker or the registry is away",
                () -> topic.outage == null ? 0 : 1,
                tags);
        run.feeds.forEach(feed -> add(feed, tags.and("table", feed.table.name())));
        topics.add(run);
    }

    private void add(TableFeed feed, Tags tags) {
        counter("records.published", "Records in published SSTables", feed.published::get, tags);
        counter("flushes", "Flushes published", feed.flushes::get, tags);
        counter("flushed.bytes", "Size of the SSTables that flushes wrote", feed.bytes::get, tags);
        gauge(
                "oldest.unpublished.age.seconds",
                "Age of the oldest record that is not published; 0 if there is none",
                () -> Math.max(0, clock.millis() - feed.source.oldestUnpublished) / MILLIS,
                tags);
        gauge(
                "last.publication.timestamp.seconds",
                "When records were last published; 0 before the first",
                () -> feed.lastPublishedAt / MILLIS,
                tags);
        for (String cause : feed.tombstones.keySet()) {
            counter(
                    "tombstones",
                    "Tombstones published",
                    () -> feed.tombstones.getOrDefault(cause, 0L),
                    tags.and("cause", cause));
        }
    }

    /** Adds a figure that only grows. */
    private void counter(String name, String description, LongSupplier value, Tags tags) {
        // A meter holds its object weakly and its function strongly.
        FunctionCounter.builder(PREFIX + name, this, unused -> value.getAsLong())
                .description(description)
                .tags(tags)
                .register(registry);
    }

    private void gauge(String name, String description, Supplier<Number> value, Tags tags) {
        Gauge.builder(PREFIX + name, value).description(description).tags(tags).register(registry);
    }

    /** The port that it took. */
    int port() {
        return server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            Optional<String> outage =
                    Stream.concat(
                                    Stream.of(ownOutage.get()),
                                    topics.stream().map(run -> run.metrics.outage))
                            .filter(Objects::nonNull)
                            .findFirst();
            switch (exchange.getRequestURI().getPath()) {
                case "/metrics" -> send(exchange, 200, scrape());
                case "/health" ->
                        send(exchange, outage.isEmpty() ? 200 : 503, outage.orElse("ok") + "\n");
                default -> send(exchange, 404, "Try /metrics or /health.\n");
            }
        }
    }

    private synchronized String scrape() {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        for (TopicRun run : topics) {
            for (var lag : run.metrics.lagByPartition.entrySet()) {
                Tags tags = Tags.of("topic", run.topic(), "partition", lag.getKey().toString());
                rows.add(MultiGauge.Row.of(tags, lag.getValue()));
            }
        }
        lag.register(rows, true);
        return registry.scrape();
    }

    private static void send(HttpExchange exchange, int status, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        boolean headOnly = exchange.getRequestMethod().equals("HEAD");
        exchange.getResponseHeaders().set("Content-Type", TEXT);
        exchange.sendResponseHeaders(status, headOnly ? -1 : body.length);
        if (!headOnly) {
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        handlers.shutdownNow();
        collections.close();
        registry.close();
    }
}
