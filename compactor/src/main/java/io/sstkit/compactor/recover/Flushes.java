package io.sstkit.compactor.recover;

import io.sstkit.compactor.job.CopyDestination;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Times;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.statistics.Stats;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.SSTableId;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.DirectorySnapshot;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Which cell tombstones are known to be as a flush or a load wrote them. Only those are surely
 * deletions: a compaction turns an expired value into a tombstone that looks the same.
 *
 * <p>An SSTable does not say which of the two wrote it. But a compaction takes a new id and removes
 * its inputs, so a tombstone that it has passed on leaves a lower id missing. That id was given out
 * after the tombstone was made, so ids that went missing earlier do not count.
 */
final class Flushes implements Serializable {
    private static final long serialVersionUID = 1;
    private static final long THOUSAND = 1000;

    /**
     * A file's time trails the clock by a tick of the kernel, and tar and S3 keep whole seconds.
     */
    private static final long FILE_TIME_LAG_MILLIS = 1000;

    /** When the tombstones were made that an SSTable vouches for, in milliseconds. */
    record Span(long after, long until) implements Serializable {
        static final Span ALL = new Span(Long.MIN_VALUE, Long.MAX_VALUE);
        static final Span NONE = new Span(0, 0);

        boolean contains(Cell tombstone) {
            // The write time is finer, but a client may have set it to anything.
            long millis = tombstone.timestamp() / THOUSAND;
            long made =
                    millis / THOUSAND == tombstone.localTime()
                            ? millis
                            : tombstone.localTime() * THOUSAND;
            return after < made && made <= until;
        }
    }

    private final HashMap<String, Span> spans = new HashMap<>();

    Flushes(TableSource source) {
        source.copies().forEach(copy -> add(copy.snapshot()));
    }

    Span of(Descriptor sstable) {
        return spans.getOrDefault(placeOf(sstable), Span.NONE);
    }

    private static String placeOf(Descriptor sstable) {
        return sstable.storedIn() + '/' + sstable.name();
    }

    private void add(DirectorySnapshot copy) {
        List<Descriptor> sstables = copy.sstables();
        Map<Descriptor, Statistics> read = new HashMap<>();
        Lineage own = Lineage.NONE;
        for (Descriptor sstable : sstables) {
            Statistics statistics = read.computeIfAbsent(sstable, Statistics::read);
            Lineage lineage = statistics.stats().lineage();
            own = lineage.commitLog().isEmpty() ? own : lineage;
        }
        long merged = CopyDestination.mergedUpTo(copy.state());
        boolean isLoaded = copy.provenance().isWholeTable();
        long nextId = 1;
        // No id that was given out since this time is missing.
        long completeSince = Long.MIN_VALUE;
        for (Descriptor sstable : sstables) {
            Statistics statistics = Objects.requireNonNull(read.get(sstable));
            SSTableId id = sstable.id();
            long number = id.isNumeric() ? id.number() : 0;
            completeSince = number == nextId ? completeSince : Long.MAX_VALUE;
            nextId = number + 1;
            if (!isWrittenBy(own, statistics.stats().lineage())) {
                continue;
            }
            long writtenBy =
                    copy.filesOf(sstable).entry(Component.DATA).orElseThrow().modifiedMillis()
                            + FILE_TIME_LAG_MILLIS;
            if (id.isNumeric() && number > merged && mayBeFlush(statistics, isLoaded)) {
                spans.put(
                        placeOf(sstable),
                        completeSince == Long.MIN_VALUE
                                ? Span.ALL
                                : new Span(completeSince, writtenBy));
            }
            if (hasHeaderOfFlush(statistics)) {
                spans.put(placeOf(sstable), Span.ALL);
            }
            completeSince = Math.min(completeSince, writtenBy);
        }
    }

    /** An SSTable that was streamed or imported got its id here, whatever was done to it before. */
    private static boolean isWrittenBy(Lineage own, Lineage other) {
        return Objects.equals(own.hostId(), other.hostId())
                && own.commitLog().isEmpty() == other.commitLog().isEmpty();
    }

    /**
     * A flush covers one stretch of the commit log, and nothing in it was deleted before the lowest
     * time in its header. A load's header has only the clock's time.
     */
    private static boolean mayBeFlush(Statistics sstable, boolean isLoaded) {
        Stats stats = sstable.stats();
        return stats.lineage().commitLog().size() <= 1
                && (isLoaded || stats.minLocalTime() >= sstable.header().minLocalTime());
    }

    /**
     * The lowest TTL in a flush's header is that of its expiring values. A compaction takes it from
     * its inputs' statistics, where a value without a TTL counts as 0.
     */
    private static boolean hasHeaderOfFlush(Statistics sstable) {
        return sstable.stats().lineage().commitLog().size() == 1
                && sstable.header().minTtl() > 0
                && sstable.stats().maxLocalTime() == Times.NEVER;
    }
}
