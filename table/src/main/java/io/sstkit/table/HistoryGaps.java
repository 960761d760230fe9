package io.sstkit.table;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.row.Times;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.SSTableId;
import io.sstkit.storage.Folder;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.SSTableFiles;
import io.sstkit.table.purge.PurgeHorizon;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Tells when a table's files may no longer hold what the table held at an instant, and which
 * snapshots may. It reads no rows.
 *
 * <p>An SSTable has one version of each value, so the flush or compaction that wrote it has dropped
 * the others. Nothing records what was dropped; the signs here only show that it could have been.
 */
public final class HistoryGaps {
    private final List<TableSource.Copy> copies;
    private final Instant instant;
    private final long writeTime;

    public HistoryGaps(TableSource source, Instant instant) {
        this.copies = source.copies();
        this.instant = instant;
        this.writeTime = Times.toMicrosClamped(instant);
    }

    /** Empty if all that was overwritten or deleted after the instant should still be there. */
    public Optional<String> ofVersions() {
        return describe(true);
    }

    /** Empty if all that expired after the instant should still be there. Flushes keep it. */
    public Optional<String> ofExpiredValues() {
        return describe(false);
    }

    private Optional<String> describe(boolean flushesCount) {
        List<String> compacted = new ArrayList<>();
        List<String> spanning = new ArrayList<>();
        boolean purged = false;
        for (TableSource.Copy copy : copies) {
            List<SSTableFiles> sstables = copy.snapshot().files();
            for (int i = 0; i < sstables.size(); i++) {
                SSTableFiles sstable = sstables.get(i);
                if (mayBeCompactedSince(sstable, i + 1)) {
                    compacted.add(sstable.name());
                } else if (flushesCount && spansInstant(sstable.descriptor())) {
                    spanning.add(sstable.name());
                }
            }
            purged |= PurgeHorizon.of(copy.snapshot().state()).timestamp() > writeTime;
        }
        List<String> signs = new ArrayList<>();
        if (!compacted.isEmpty()) {
            signs.add(name(compacted) + " may come from a later compaction");
        }
        if (!spanning.isEmpty()) {
            signs.add(name(spanning) + " took in writes from both before and after it");
        }
        if (purged) {
            signs.add("compaction has purged later deletions");
        }
        return signs.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "Older versions may already have been dropped, so the table as of "
                                + instant
                                + " may be incomplete: "
                                + String.join("; ", signs)
                                + ".\n"
                                + advice());
    }

    private static String name(List<String> sstables) {
        return sstables.get(0)
                + (sstables.size() == 1
                        ? ""
                        : " and " + Human.count(sstables.size() - 1, "other SSTable"));
    }

    /** Flushes number their SSTables 1, 2, 3 and so on, and compaction leaves gaps. */
    private boolean mayBeCompactedSince(SSTableFiles sstable, int rank) {
        SSTableId id = sstable.descriptor().id();
        long written = sstable.entry(Component.DATA).orElseThrow().modifiedMillis();
        return (!id.isNumeric() || id.number() > rank)
                && Instant.ofEpochMilli(written).isAfter(instant);
    }

    /** The header's lowest write time is that of all that went in, even if it was then dropped. */
    private boolean spansInstant(Descriptor sstable) {
        Statistics statistics = Statistics.read(sstable);
        long oldest = statistics.stats().minTimestamp();
        if (statistics.header().minTimestamp() != SerializationHeader.EPOCH_MICROS) {
            oldest = Math.min(oldest, statistics.header().minTimestamp());
        }
        return oldest < writeTime && writeTime < statistics.stats().maxTimestamp();
    }

    private String advice() {
        Set<String> helpful = new LinkedHashSet<>();
        for (TableSource.Copy copy : copies) {
            Folder home = TableName.homeOf(copy.snapshot().folder());
            Set<String> held = namesReadFrom(home);
            TableName.archivesOf(home).stream()
                    .filter(other -> addsOldData(other, held))
                    .forEach(other -> helpful.add(other.location()));
        }
        return helpful.isEmpty()
                ? "No other snapshot beside the table has more. A backup taken soon after that time may."
                : "These snapshots hold other SSTables with data that old, and may help as further sources:\n  "
                        + String.join("\n  ", helpful);
    }

    /** Names tell SSTables apart only within one table directory and its snapshots. */
    private Set<String> namesReadFrom(Folder home) {
        Set<String> names = new HashSet<>();
        for (TableSource.Copy copy : copies) {
            if (TableName.homeOf(copy.snapshot().folder()).location().equals(home.location())) {
                copy.snapshot().files().forEach(sstable -> names.add(sstable.name()));
            }
        }
        return names;
    }

    private boolean addsOldData(Folder folder, Set<String> held) {
        try (DirectorySnapshot snapshot = DirectorySnapshot.of(folder)) {
            return snapshot.files().stream()
                    .filter(sstable -> !held.contains(sstable.name()))
                    .map(sstable -> Statistics.read(sstable.descriptor()).stats())
                    .anyMatch(stats -> stats.minTimestamp() <= writeTime);
        } catch (SstkitException absentOrUnreadable) {
            return false;
        }
    }
}
