package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.ingest.kafka.position.Checkpoint;
import io.sstkit.table.directory.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The tables that were last fed from a topic together. Each of their directories has the entry:
 *
 * <pre>
 * fed.with.TOPIC = keyspace.table,keyspace.table
 * </pre>
 *
 * <p>A group has one offset for all its tables, so a table that joins them later would miss all
 * that the group has passed. The offsets alone cannot show this: the missing records look as if
 * another daemon had read them.
 */
final class Companions {
    private final String entry;
    private final List<String> names;
    private boolean isRecorded;

    /** Refuses a table that would start in the middle of a group's reading. */
    Companions(DaemonOptions options, List<TableFeed> feeds) {
        entry = "fed.with." + options.topic();
        names = feeds.stream().map(feed -> feed.table.name()).toList();
        isRecorded = names.size() > 1;
        for (TableFeed feed : feeds) {
            Map<String, String> state = feed.table.writer.state();
            isRecorded |= state.containsKey(entry);
            List<String> newcomers = new ArrayList<>(names);
            newcomers.removeAll(List.of(state.getOrDefault(entry, feed.table.name()).split(",")));
            if (options.group().isPresent()
                    && state.containsKey(Checkpoint.entryName(options.topic()))
                    && !newcomers.isEmpty()) {
                throw new InvalidRequestException(
                        "topic "
                                + options.topic()
                                + " has been read into "
                                + feed.table.name()
                                + " without "
                                + String.join(", ", newcomers)
                                + ", and a group cannot go back for some of its tables.\nConsume the added tables in another daemon, with a --group of their own.");
            }
        }
    }

    void recordIn(Change change) {
        if (isRecorded) {
            change.state(entry, String.join(",", names));
        }
    }
}
