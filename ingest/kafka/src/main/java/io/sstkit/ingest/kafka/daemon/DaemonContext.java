package io.sstkit.ingest.kafka.daemon;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.Consumer;

/**
 * What the parts that read one topic share.
 *
 * @param consumer for the group and for questions; it fetches no records
 * @param threads its part of the daemon's
 * @param memory the bytes for its flushes, which shrink when topics are added
 */
record DaemonContext(
        DaemonOptions options,
        Consumer<ByteBuffer, ByteBuffer> consumer,
        TopicLog log,
        TopicMonitor monitor,
        GroupOffsets group,
        DataLossPolicy losses,
        OutageTracker outages,
        List<TableFeed> feeds,
        int threads,
        LongSupplier memory,
        TopicMetrics metrics) {}
