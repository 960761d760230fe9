package io.sstkit.table.purge;

import io.sstkit.core.schema.TableOptions;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.purge.Obstacle;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.statistics.Lineage;
import java.io.Serializable;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What may be purged from a table, before looking at any other SSTable.
 *
 * <p>Invariant: a tombstone goes only when nothing older can still arrive, and nobody still needs
 * to receive it. Each {@link Obstacle} is one way in which that can fail.
 *
 * @param now the second at which cells are judged live or expired
 * @param graceSeconds negative if it is not known, and then rows are copied as they are
 * @param wholeTable whether all the table's data is in the SSTables at hand
 * @param onlyRepaired the table's {@code only_purge_repaired_tombstones}
 * @param topicBound the write time above which a topic may still deliver records
 * @param loadedAfter the write time above which tombstones may be those of the running load
 */
public record PurgePolicy(
        long now,
        int graceSeconds,
        boolean wholeTable,
        boolean onlyRepaired,
        long topicBound,
        long loadedAfter)
        implements Serializable {
    private static final int UNKNOWN_GRACE = -1;

    /** Under {@code tombstone_gc}, age frees no tombstone unless the user gives a grace period. */
    private static final int NO_GRACE_PERIOD = -2;

    public static final PurgePolicy KEEP_ALL =
            new PurgePolicy(0, UNKNOWN_GRACE, false, false, TopicBound.UNKNOWN, Long.MAX_VALUE);

    /** The table's own policy, with the grace period that the user gave, if any. */
    public static PurgePolicy of(Table table, long now, OptionalInt grace, boolean wholeTable) {
        TableOptions options = table.schema().options();
        OptionalInt stated = table.isSchemaGiven() ? options.gcGraceSeconds() : OptionalInt.empty();
        return new PurgePolicy(
                now,
                grace.orElse(
                        stated.orElse(options.keepsTombstones() ? NO_GRACE_PERIOD : UNKNOWN_GRACE)),
                wholeTable,
                options.onlyPurgeRepairedTombstones(),
                TopicBound.ENDED,
                Long.MAX_VALUE);
    }

    /** The same, with what a directory knows of its own wholeness and of its topics. */
    public PurgePolicy within(Provenance provenance, TopicBound topics) {
        return new PurgePolicy(
                now,
                graceSeconds,
                wholeTable || provenance.isWholeTable(),
                onlyRepaired,
                topics.writeTime(),
                loadedAfter);
    }

    /** The same, as if the user had vouched for the whole table. */
    public PurgePolicy vouched() {
        return new PurgePolicy(now, graceSeconds, true, onlyRepaired, topicBound, loadedAfter);
    }

    /** The same, keeping every tombstone with a higher write time. */
    public PurgePolicy keepingAfter(long writeTime) {
        return new PurgePolicy(now, graceSeconds, wholeTable, onlyRepaired, topicBound, writeTime);
    }

    public boolean knowsGrace() {
        return graceSeconds >= 0;
    }

    /** What died strictly before this second is past its grace period. */
    public long gcBefore() {
        return knowsGrace() ? now - graceSeconds : Long.MIN_VALUE;
    }

    /** The first second at which what died at this second is past its grace period. */
    long graceEnd(long localTime) {
        return localTime + graceSeconds + 1;
    }

    /** Whether a tombstone with this state of repair and write time may go once past grace. */
    public boolean allows(Lineage lineage, long writeTime) {
        return obstacleFor(lineage) == null && obstacleAt(writeTime) == null;
    }

    @Nullable Obstacle obstacleFor(Lineage lineage) {
        if (!knowsGrace()) {
            return graceSeconds == NO_GRACE_PERIOD ? Obstacle.TOMBSTONE_GC : Obstacle.UNKNOWN_GRACE;
        }
        if (!wholeTable) {
            return Obstacle.NOT_WHOLE_TABLE;
        }
        return onlyRepaired && !lineage.isRepaired() ? Obstacle.UNREPAIRED : null;
    }

    @Nullable Obstacle obstacleAt(long writeTime) {
        if (writeTime > topicBound) {
            return Obstacle.TOPIC_UNREAD;
        }
        return writeTime > loadedAfter ? Obstacle.JUST_LOADED : null;
    }
}
