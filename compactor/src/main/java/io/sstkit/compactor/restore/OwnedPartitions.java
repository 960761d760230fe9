package io.sstkit.compactor.restore;

import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.ring.Node;
import io.sstkit.core.ring.Placement;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.RowCursor;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.DirectoryKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Takes from each node only the partitions that it owns, as {@code nodetool cleanup} would. A
 * former owner hears of no later deletion, so its rows would come back once the owners purge the
 * tombstone.
 *
 * <p>Invariant: a partition is left out only if the whole copy of one of its owners is at hand.
 */
@SuppressWarnings("serial") // A restore runs in one process.
final class OwnedPartitions implements Transforms.Step {
    static final String ALL_KEPT =
            ", so all are kept. If 'nodetool cleanup' was due, deleted rows may come back.\nTo leave a node's rows out, restore without that node.";

    private final Placement placement;

    /** A snapshot may be older than the ring that its node has now, so its rows all stay. */
    private final boolean hasSnapshot;

    private final Map<String, String> nodeByFolder = new HashMap<>();
    private final Set<String> whole = new HashSet<>();
    private final Set<String> cleaned = new ConcurrentSkipListSet<>();

    /**
     * Each copy must be that of another node of the placement. Where a node has no folder for the
     * table, an empty copy proves nothing.
     */
    OwnedPartitions(TableSource source, Placement placement, boolean allHaveFolders) {
        this.placement = placement;
        hasSnapshot =
                source.copies().stream()
                        .anyMatch(
                                copy ->
                                        DirectoryKind.of(copy.snapshot().folder())
                                                == DirectoryKind.SNAPSHOT);
        for (TableSource.Copy copy : source.copies()) {
            String node = copy.location().origin().address().orElseThrow();
            copy.snapshot()
                    .sstables()
                    .forEach(it -> nodeByFolder.put(it.folder().location(), node));
            if ((allHaveFolders || !copy.snapshot().sstables().isEmpty())
                    && copy.snapshot().missing().isEmpty()
                    && copy.otherDisks().isEmpty()) {
                whole.add(node);
            }
        }
    }

    /** Rows of no known node all stay. */
    @Override
    public RowCursor apply(RowCursor rows, StepContext context) {
        return rows;
    }

    @Override
    public Transforms.Step forInput(SSTable input) {
        String node = nodeByFolder.get(input.descriptor().folder().location());
        return node == null ? this : (rows, context) -> ownedBy(node, rows);
    }

    private RowCursor ownedBy(String node, RowCursor rows) {
        return new ForwardingCursor(rows) {
            @Override
            public boolean nextPartition() {
                while (source.nextPartition()) {
                    if (keeps(node, source.partition().key().token())) {
                        return true;
                    }
                    cleaned.add(node);
                    if (hasSnapshot) {
                        return true;
                    }
                }
                return false;
            }
        };
    }

    private boolean keeps(String node, long token) {
        List<Node> owners = placement.replicasOf(token);
        boolean ownerAtHand = false;
        for (int i = 0; i < owners.size(); i++) {
            String owner = owners.get(i).address();
            if (owner.equals(node)) {
                return true;
            }
            ownerAtHand |= whole.contains(owner);
        }
        return !ownerAtHand;
    }

    /** After the merge, says which nodes' snapshots have partitions that they do not own today. */
    Optional<String> describeKept(String table) {
        return cleaned.isEmpty() || !hasSnapshot
                ? Optional.empty()
                : Optional.of(
                        "The snapshots of "
                                + String.join(", ", cleaned)
                                + " hold partitions of "
                                + table
                                + " that other nodes own today. The ring may have changed since"
                                + ALL_KEPT);
    }

    /** After the merge, says which nodes had partitions left out, if any. */
    Optional<String> describe(String table) {
        return cleaned.isEmpty() || hasSnapshot
                ? Optional.empty()
                : Optional.of(
                        "Partitions of %s that %s held but did not own are taken from their owners alone, as after 'nodetool cleanup'.\nTo get all that a node holds, restore it by itself."
                                .formatted(table, String.join(", ", cleaned)));
    }
}
