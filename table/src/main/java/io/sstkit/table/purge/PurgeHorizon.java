package io.sstkit.table.purge;

import io.sstkit.core.row.Times;
import io.sstkit.table.directory.Change;
import java.util.Map;

/**
 * The highest write time of any tombstone that has been purged from a directory.
 *
 * <p>A purge assumes that no older write is still to come. Once a deletion at 10 is purged, a load
 * at 5 brings the row back; so such a write is refused.
 */
public record PurgeHorizon(long timestamp) {
    private static final String ENTRY = "purged.through";

    /** Reads a directory's state entries. */
    public static PurgeHorizon of(Map<String, String> state) {
        String stored = state.get(ENTRY);
        return new PurgeHorizon(stored == null ? Times.NO_TIMESTAMP : Long.parseLong(stored));
    }

    public PurgeHorizon raisedTo(long purged) {
        return new PurgeHorizon(Math.max(timestamp, purged));
    }

    public void recordIn(Change change) {
        if (timestamp != Times.NO_TIMESTAMP) {
            change.state(ENTRY, Long.toString(timestamp));
        }
    }
}
