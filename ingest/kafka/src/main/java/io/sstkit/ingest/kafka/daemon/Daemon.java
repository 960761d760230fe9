package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.work.Parallel;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.table.purge.TopicBound;
import io.sstkit.writer.publish.WriteOptions;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of consuming topics into table directories. Each topic has a thread; the calling one
 * starts them, and watches for more. A failure of one topic stops all, after each has published
 * what it has read.
 */
public final class Daemon {
    private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final long SEARCH_NANOS = TimeUnit.SECONDS.toNanos(2);

    final TopicLogs logs;
    final ClientSettings settings;
    private final List<TopicRoute> routes;
    private final DaemonOptions options;
    private final Map<String, OpenTable> tables = new LinkedHashMap<>();
    private final TopicFinder finder;
    private final WriteOptions means;
    private final Map<String, TopicRun> runs = new ConcurrentHashMap<>();
    private final Map<TopicRun, TopicBound> bounds = new ConcurrentHashMap<>();
    private final List<Thread> threads = new ArrayList<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final AtomicInteger running = new AtomicInteger();

    /**
     * Takes the tables of all routes. What is not of one topic follows the first route's options.
     */
    public Daemon(
            TopicLogs logs,
            ClientSettings settings,
            List<TopicRoute> routes,
            List<OpenTable> open) {
        this.logs = logs;
        this.settings = settings;
        this.routes = routes;
        this.options = routes.get(0).options();
        this.finder = new TopicFinder(routes, logs, settings);
        this.means = open.get(0).writer.options();
        open.forEach(table -> tables.put(table.name(), table));
    }

    /**
     * Consumes until a stop is requested or, if the options say so, it has caught up. Either way it
     * publishes what it has read.
     *
     * @throws SstkitException at a bad record or a loss, after publishing all before it
     */
    public void run(BooleanSupplier stopRequested) {
        try (MetricsServer server = serveMetrics()) {
            settings.warnings().forEach(options::warn);
            try {
                consume(server, () -> failure.get() != null || stopRequested.getAsBoolean());
                tables.values().forEach(table -> table.finishCompacting(stopRequested));
                // While reading, the stored bounds allowed for late records. Now store the exact
                // ones.
                bounds.forEach((run, bound) -> run.feeds.forEach(feed -> feed.table.store(bound)));
            } finally {
                // A cluster waits even for what was published before a failure.
                Duration patience = options.untilCaughtUp() ? options.patience() : Duration.ZERO;
                tables.values().forEach(table -> table.finishSending(patience, stopRequested));
            }
        }
    }

    private @Nullable MetricsServer serveMetrics() {
        InetSocketAddress address = options.metricsAddress().orElse(null);
        if (address == null) {
            return null;
        }
        MetricsServer server = new MetricsServer(address, options.clock(), () -> finder.outage);
        tables.values().forEach(server::add);
        options.note(
                "Metrics are at http://"
                        + address.getHostString()
                        + ":"
                        + server.port()
                        + "/metrics.");
        return server;
    }

    private void consume(@Nullable MetricsServer server, BooleanSupplier ends) {
        try {
            boolean isFirst = true;
            boolean isSearching = true;
            long searchedAt = System.nanoTime() - SEARCH_NANOS;
            while (!ends.getAsBoolean() && (isSearching || running.get() > 0)) {
                InterruptedWorkException.check("the topics");
                if (isSearching && System.nanoTime() - searchedAt >= SEARCH_NANOS) {
                    Map<String, TopicRoute> found = finder.find();
                    searchedAt = System.nanoTime();
                    if (found != null) {
                        start(found, isFirst, server, ends);
                        isFirst = false;
                        isSearching = finder.hasPatterns() && !options.untilCaughtUp();
                    }
                }
                LockSupport.parkNanos(WATCH_NANOS);
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        threads.forEach(thread -> Parallel.awaitEnd(thread, thread::interrupt));
        Parallel.rethrow(failure.get());
    }

    /**
     * Registers all new topics before starting any, so that each knows its share of memory and
     * threads.
     */
    private void start(
            Map<String, TopicRoute> found,
            boolean isFirst,
            @Nullable MetricsServer server,
            BooleanSupplier ends) {
        if (isFirst) {
            routes.stream()
                    .filter(route -> !found.containsValue(route))
                    .forEach(this::reportNoMatch);
        }
        boolean isAlone = found.size() == 1 && !finder.hasPatterns();
        List<TopicRun> added = new ArrayList<>();
        for (String topic : found.keySet()) {
            if (!runs.containsKey(topic)) {
                added.add(
                        newRun(topic, Objects.requireNonNull(found.get(topic)), isFirst, isAlone));
            }
        }
        added.forEach(run -> runs.put(run.topic(), run));
        for (TopicRun run : added) {
            if (server != null) {
                server.add(run);
            }
            launch(run, ends);
        }
    }

    private TopicRun newRun(String topic, TopicRoute route, boolean isFirst, boolean isAlone) {
        List<String> names = route.tables().stream().map(TableSchema::cqlName).toList();
        List<OpenTable> own = names.stream().map(tables::get).toList();
        // A topic that a pattern finds after the first start is new, and all of it is wanted.
        boolean isNew =
                !route.topics().contains(topic) && (!isFirst || hasOffsets(own.get(0), route));
        StartPoint from = isNew ? StartPoint.EARLIEST : route.options().from();
        DaemonOptions its = route.options().forTopic(topic, from, isAlone);
        if (!isAlone) {
            its.note("Reading into " + String.join(", ", names) + ".");
        }
        return new TopicRun(this, route, its, own);
    }

    private static boolean hasOffsets(OpenTable table, TopicRoute route) {
        return TopicBound.of(table.writer.state()).byTopic().keySet().stream()
                .anyMatch(route.pattern().orElseThrow().asMatchPredicate());
    }

    private void reportNoMatch(TopicRoute route) {
        String finding =
                "no topic of its own matches --topic-pattern " + route.pattern().orElseThrow();
        if (options.untilCaughtUp()) {
            throw new SstkitException(
                    finding
                            + ".\nIt must match the whole name of a topic that this user may describe.");
        }
        options.warn(finding + " yet; waiting for one.");
    }

    private void launch(TopicRun run, BooleanSupplier ends) {
        Thread caller = Thread.currentThread();
        Runnable work =
                () -> {
                    try {
                        Optional.ofNullable(run.run(ends))
                                .ifPresent(bound -> bounds.put(run, bound));
                    } catch (RuntimeException | Error e) {
                        fail(e);
                    } finally {
                        running.decrementAndGet();
                        LockSupport.unpark(caller);
                    }
                };
        Thread thread = new Thread(work, "sstkit-topic-" + run.topic());
        running.incrementAndGet();
        threads.add(thread);
        thread.start();
    }

    /** The first failure is thrown in the end. Any other must not be lost behind it. */
    private void fail(Throwable cause) {
        if (!failure.compareAndSet(null, cause)) {
            options.warn(
                    cause instanceof SstkitException
                            ? String.valueOf(cause.getMessage())
                            : cause.toString());
        }
    }

    int topicCount() {
        return runs.size();
    }

    int threadsPerTopic() {
        return Math.max(1, means.threads() / topicCount());
    }

    long memoryPerTopic() {
        return means.memory() / topicCount();
    }

    boolean haveAllStarts() {
        return runs.values().stream().allMatch(run -> run.hasStart);
    }
}
