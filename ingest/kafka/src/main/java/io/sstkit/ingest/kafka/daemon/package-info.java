/**
 * Applies Kafka topics to table directories, each record exactly once and in order.
 *
 * <pre>
 * each fetcher:       poll -> write times -> chunks -> decoding -> in order into the flush
 * the topic's thread: partitions, the group, seal -> write -> publish
 * </pre>
 *
 * <p>A topic's partitions are divided among <em>fetchers</em>, each a thread with a consumer of its
 * own. They only read forward. The topic's thread starts and stops them and publishes, so that all
 * decisions about offsets are made in one place. A record is <em>read</em> when it has a write
 * time, <em>applied</em> when it is in a flush, and <em>published</em> when that flush has been
 * committed with its offsets. A flush is <em>sealed</em> when it takes no more, and is then written
 * while the next one fills. To <em>settle</em> is to publish all that has been applied and forget
 * all else that has been read. A <em>daemon</em> runs until it is stopped; a <em>job</em> ends when
 * it has caught up. A <em>route</em> says which tables some topics go to, and a <em>feed</em> is
 * one topic going into one table.
 */
@NullMarked
package io.sstkit.ingest.kafka.daemon;

import org.jspecify.annotations.NullMarked;
