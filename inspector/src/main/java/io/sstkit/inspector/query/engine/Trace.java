package io.sstkit.inspector.query.engine;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.display.Human;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.version.Descriptor;
import io.sstkit.inspector.query.read.ReadCounts;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What one run of a query read. It is complete once the results are closed. */
public final class Trace {
    private final long startNanos = System.nanoTime();
    private final Map<SSTable, Use> uses = new LinkedHashMap<>();
    private final ReadCounts counts = new ReadCounts();

    /** What came of the index that chose the partitions, if any did. */
    private @Nullable String searched;

    private final Map<String, String> passedOver = new LinkedHashMap<>();
    private final Set<String> unusable = new LinkedHashSet<>();
    private long rows;
    private Duration elapsed = Duration.ZERO;

    /** What became of one SSTable. */
    private static final class Use {
        /** MAY_HOLD if it was read, else why not; null if it was never considered. */
        SSTable.@Nullable Relevance relevance;

        /** Of Data.db, uncompressed. Queries that overlap on one table count each other's. */
        long bytes;
    }

    Trace(Table table) {
        for (SSTable sstable : table.sstables()) {
            Use use = new Use();
            use.bytes = -sstable.bytesRead();
            uses.put(sstable, use);
        }
    }

    /** Of several verdicts on one SSTable, keeps the one that came closest to reading it. */
    synchronized void considered(SSTable sstable, SSTable.Relevance relevance) {
        Use use = requireNonNull(uses.get(sstable));
        SSTable.Relevance earlier = use.relevance;
        if (earlier == null
                || (earlier != SSTable.Relevance.MAY_HOLD
                        && (relevance == SSTable.Relevance.MAY_HOLD
                                || relevance.compareTo(earlier) > 0))) {
            use.relevance = relevance;
        }
    }

    void passedOver(String indexName, String reason) {
        passedOver.put(indexName, reason);
    }

    void unusable(String problem) {
        unusable.add(problem);
    }

    void searched(String indexName, int partitions, List<SSTable> scanned) {
        searched =
                "  index "
                        + indexName
                        + ": searched, "
                        + Human.count(partitions, "partition")
                        + " to check; "
                        + Human.count(scanned.size(), "SSTable")
                        + " without it scanned";
        for (SSTable sstable : scanned) {
            considered(sstable, SSTable.Relevance.MAY_HOLD);
        }
    }

    void finish(long resultRows) {
        rows = resultRows;
        elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
        for (Map.Entry<SSTable, Use> entry : uses.entrySet()) {
            entry.getValue().bytes += entry.getKey().bytesRead();
        }
    }

    public ReadCounts counts() {
        return counts;
    }

    /** Whether a secondary index chose the partitions. */
    public boolean usedIndex() {
        return searched != null;
    }

    /** What is wrong with each index file that could not be read, and was done without. */
    public List<String> unusableIndexFiles() {
        return List.copyOf(unusable);
    }

    /** What became of each SSTable and index, then the totals. */
    public String describe() {
        StringJoiner lines = new StringJoiner("\n").add("trace:");
        boolean oneFolder =
                uses.keySet().stream()
                                .map(sstable -> sstable.descriptor().folder().location())
                                .distinct()
                                .count()
                        == 1;
        int read = 0;
        long bytes = 0;
        for (Map.Entry<SSTable, Use> entry : uses.entrySet()) {
            Use use = entry.getValue();
            read += use.relevance == SSTable.Relevance.MAY_HOLD ? 1 : 0;
            bytes += use.bytes;
            Descriptor sstable = entry.getKey().descriptor();
            String name = oneFolder ? sstable.name() : sstable.folder().locationOf(sstable.name());
            lines.add("  " + name + ": " + fate(use));
        }
        if (searched != null) {
            lines.add(searched);
        } else {
            passedOver.forEach(
                    (index, why) -> lines.add("  index " + index + ": not used, as " + why));
        }
        String data = Human.bytes(bytes) + " of data";
        return lines.add(
                        "  SSTables: "
                                + read
                                + " read, "
                                + (uses.size() - read)
                                + " skipped; "
                                + data)
                .add("  crossed: " + counts)
                .add("  returned: " + Human.count(rows, "row") + " in " + Human.duration(elapsed))
                .toString();
    }

    private static String fate(Use use) {
        SSTable.Relevance relevance = use.relevance;
        if (relevance == null) {
            return "skipped, not needed";
        }
        return switch (relevance) {
            case MAY_HOLD -> "read, " + Human.bytes(use.bytes);
            case OUTSIDE_KEY_RANGE -> "skipped by its key range";
            case NOT_IN_BLOOM_FILTER -> "skipped by its Bloom filter";
            case OUTSIDE_CLUSTERING_RANGE -> "skipped by its clustering range";
            case WRITTEN_LATER -> "skipped by its write times";
        };
    }
}
