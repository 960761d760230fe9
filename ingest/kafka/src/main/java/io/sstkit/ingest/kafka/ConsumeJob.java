package io.sstkit.ingest.kafka;

import io.sstkit.core.api.Internal;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.work.Closing;
import io.sstkit.ingest.kafka.daemon.BrokerLogs;
import io.sstkit.ingest.kafka.daemon.Daemon;
import io.sstkit.ingest.kafka.daemon.DaemonOptions;
import io.sstkit.ingest.kafka.daemon.OpenTable;
import io.sstkit.ingest.kafka.daemon.TableFeed;
import io.sstkit.ingest.kafka.daemon.TopicFinder;
import io.sstkit.ingest.kafka.daemon.TopicLogs;
import io.sstkit.ingest.ship.BatchSender;
import io.sstkit.storage.Locations;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.writer.publish.TableWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/**
 * Applies Kafka topics to table directories, each record exactly once and in order. Beside that it
 * compacts the directory, and sends its batches and serves metrics if the options say so.
 *
 * <pre>{@code
 * ConsumeOptions options =
 *         ConsumeOptions.builder(createTable, "chat")
 *                 .bootstrapServer("localhost:9092")
 *                 .untilCaughtUp(true)
 *                 .build();
 * ConsumeResult result = new ConsumeJob(Path.of("data"), options).run();
 * }</pre>
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public final class ConsumeJob {
    private final Path out;
    private final List<ConsumeOptions> routes;
    private final ConsumeOptions options;
    private final Map<String, TableSchema> tables = new LinkedHashMap<>();
    private volatile boolean stopRequested;

    /** A job for {@code out/<keyspace>/<table>/}, which also keeps the offsets. */
    public ConsumeJob(Path out, ConsumeOptions options) {
        this(out, List.of(options));
    }

    /**
     * A job whose topics go to different tables, or are read in different ways. The broker and its
     * settings, the memory and threads, the kind of SSTables, shipping and metrics are the first's.
     */
    public ConsumeJob(Path out, List<ConsumeOptions> routes) {
        this.out = out;
        this.routes = List.copyOf(routes);
        this.options = routes.get(0);
        TopicFinder.named(routes.stream().map(each -> each.route).toList());
        for (ConsumeOptions route : routes) {
            if (route.route.options().untilCaughtUp() != options.route.options().untilCaughtUp()) {
                throw new InvalidRequestException(
                        "--until-caught-up is for all topics or for none.");
            }
            for (TableSchema table : route.route.tables()) {
                if (!tables.computeIfAbsent(table.cqlName(), name -> table).equals(table)) {
                    throw new InvalidRequestException(
                            "two topics go to "
                                    + table.cqlName()
                                    + " with different schemas. Give both the same.");
                }
            }
        }
    }

    /**
     * Consumes on the calling thread until {@link #stop} is called or, if the options say so, it
     * has caught up. Either way it publishes what it has read.
     *
     * @throws io.sstkit.core.error.SstkitException at a bad record or a loss, after publishing all
     *     before it
     */
    public ConsumeResult run() {
        if (tables.size() > 1) {
            throw new InvalidRequestException(
                    "a job with several tables has a result for each: call runAll.");
        }
        return runAll().get(0);
    }

    /** As {@link #run()}, with a result for each table, in the order of the options. */
    public List<ConsumeResult> runAll() {
        try (BrokerLogs logs = new BrokerLogs(options.client, options.route.options().clock())) {
            return runAll(logs);
        }
    }

    /**
     * For topics that need not be on a broker.
     *
     * @hidden
     */
    @Internal
    public List<ConsumeResult> runAll(TopicLogs logs) {
        DaemonOptions daemon = options.route.options();
        Lock compactionTurn = new ReentrantLock(true);
        List<OpenTable> open = new ArrayList<>();
        try {
            for (TableSchema schema : tables.values()) {
                Optional<BatchSender> sender = options.shipping.sender(schema, daemon.notes());
                WriterOptions access = options.shipping.access("sstkit consume", schema);
                TableWriter writer =
                        TableWriter.open(Locations.folder(out), schema, options.output, access);
                open.add(new OpenTable(writer, sender, daemon, compactionTurn));
            }
            new Daemon(logs, options.client, routes.stream().map(each -> each.route).toList(), open)
                    .run(() -> stopRequested);
            return open.stream().map(ConsumeJob::resultOf).toList();
        } finally {
            Closing.all(open, OpenTable::close);
        }
    }

    private static ConsumeResult resultOf(OpenTable table) {
        Map<String, Long> tombstones = new HashMap<>();
        table.feeds.forEach(
                feed ->
                        feed.tombstones.forEach(
                                (cause, count) -> tombstones.merge(cause, count, Long::sum)));
        return new ConsumeResult(
                table.name(),
                table.feeds.stream().map(feed -> feed.topic).toList(),
                Path.of(table.writer.session().folder().location()),
                sum(table, feed -> feed.published),
                sum(table, feed -> feed.rejects),
                sum(table, feed -> feed.expired),
                sum(table, feed -> feed.source.datedAhead),
                sum(table, feed -> feed.source.losses),
                sum(table, feed -> feed.blanks),
                Map.copyOf(tombstones),
                sum(table, feed -> feed.sstables),
                sum(table, feed -> feed.bytes),
                table.compactions.get(),
                table.sender.map(BatchSender::sent).orElse(0L),
                table.unsentBatches);
    }

    private static long sum(OpenTable table, Function<TableFeed, AtomicLong> figure) {
        return table.feeds.stream().map(figure).mapToLong(AtomicLong::get).sum();
    }

    /**
     * Makes {@link #run} publish what it has read and return. Any thread may call it, at any time.
     */
    public void stop() {
        stopRequested = true;
    }
}
