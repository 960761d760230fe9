package io.sstkit.table.directory;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Times;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.statistics.Stats;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.SSTableId;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Works out whether a directory of the first release began with deletions, which that release did
 * not record. Its SSTables no longer show which rows a deletion met, so every deletion of a row,
 * range or partition counts that may be of the first load or flush.
 */
final class FirstLoad {
    private final long oldestTime;
    private final boolean followsTopic;

    private FirstLoad(long oldestTime, boolean followsTopic) {
        this.oldestTime = oldestTime;
        this.followsTopic = followsTopic;
    }

    /** The names of the state entries are those that the first release wrote. */
    static boolean mayHaveDeleted(List<SSTableFiles> live, Map<String, String> state) {
        // After a purge the first deletions are gone, and summaries already say what that means.
        if (live.isEmpty() || state.containsKey("purged.through")) {
            return false;
        }
        List<Descriptor> all = live.stream().map(SSTableFiles::descriptor).toList();
        try (Table table = Table.open(all, null, new TableName("unknown", "unknown"))) {
            SSTable first = firstOf(table.sstables());
            Stats stats = first.stats();
            if (stats.maxLocalTime() != Times.NEVER && stats.maxTtl() == Times.NO_TTL) {
                return true; // Nothing in it is live.
            }
            FirstLoad load =
                    new FirstLoad(
                            stats.minTimestamp(),
                            state.keySet().stream().anyMatch(name -> name.startsWith("kafka.")));
            // One load may write several SSTables. Their write times then overlap.
            return table.sstables().stream()
                    .filter(each -> each.stats().minTimestamp() <= stats.maxTimestamp())
                    .filter(each -> each.stats().maxTimestamp() >= stats.minTimestamp() - 1)
                    .filter(each -> each.stats().minLocalTime() != Times.NEVER)
                    .anyMatch(each -> load.hasDeletionIn(table, each));
        } catch (CorruptFileException reportedWhenItIsRead) {
            return true;
        }
    }

    /** The one that was written first or, once that has been compacted, has the oldest data. */
    private static SSTable firstOf(List<SSTable> inOrder) {
        SSTable lowest = inOrder.get(0);
        return lowest.descriptor().id().equals(SSTableId.of(1))
                ? lowest
                : Collections.min(
                        inOrder, Comparator.comparingLong(each -> each.stats().minTimestamp()));
    }

    private boolean hasDeletionIn(Table table, SSTable sstable) {
        try (RowCursor rows = table.cursor(List.of(sstable), Scan.ALL, Table.DEFAULT_READ_AHEAD)) {
            while (rows.nextPartition()) {
                if (mayHaveMade(rows.partition().deletion())) {
                    return true;
                }
                while (rows.nextRow()) {
                    Row row = rows.row();
                    if (mayHaveMade(row.isMarker() ? row.rangeAfter() : row.deletion())) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /**
     * A load that goes by the clock dates its deletions just before its writes. So if such a
     * deletion is newer than other data, it is of a later load. Other write times prove no order.
     */
    private boolean mayHaveMade(Deletion deletion) {
        if (!deletion.exists()) {
            return false;
        }
        boolean isByClock =
                !followsTopic
                        && MICROSECONDS.toSeconds(deletion.timestamp() + 1) == deletion.localTime();
        return !isByClock || deletion.timestamp() <= oldestTime;
    }
}
