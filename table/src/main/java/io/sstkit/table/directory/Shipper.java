package io.sstkit.table.directory;

import io.sstkit.storage.Folder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gets each commit's batch into the outbox exactly once.
 *
 * <p>The batch is packed before the commit, as {@code .incoming-<sender>-<commit id>/batch}, and
 * renamed into sight after it. The manifest names the commit, so after a crash a packed batch is
 * either known to be due or known to be void; and one that is no longer there has been delivered.
 */
final class Shipper {
    private static final String INCOMING = ".incoming-";
    private static final String BATCH = "batch";

    private final Shipping shipping;
    private final Folder outbox;
    private final int sender;
    private final String ownPrefix;

    Shipper(Shipping shipping, Layout layout, String identity) {
        this.shipping = shipping;
        this.outbox = shipping.outbox().folder();
        // With the location, since a copy of a directory has the identity of its original.
        this.sender = layout.table().realLocation().hashCode() ^ identity.hashCode();
        this.ownPrefix = INCOMING + identity + Integer.toHexString(sender) + "-";
    }

    boolean shipOnly() {
        return shipping.shipOnly();
    }

    /** Creates the folder that a commit's files are to be linked or copied into. */
    Folder startPacking(String commitId) {
        Folders.createDurably(outbox);
        Folder table = tableIn(outbox.child(ownPrefix + commitId).child(BATCH));
        Folders.createDurably(table);
        return table;
    }

    /** The manifest's record of shipments, once this commit has one. */
    Map<String, String> withShipment(Map<String, String> shipped, String commitId) {
        Map<String, String> updated = new HashMap<>(shipped);
        updated.put(outbox.realLocation(), commitId);
        return updated;
    }

    /** Delivers the batch that is due, if any, and gives its table folder; deletes void ones. */
    Optional<Folder> settle(Manifest committed) {
        Optional<Folder> delivered = Optional.empty();
        List<String> names = outbox.list().folders();
        for (String name : names) {
            Folder incoming = outbox.child(name);
            String commitId = name.substring(name.lastIndexOf('-') + 1);
            if (name.startsWith(INCOMING) && committed.shipped().containsValue(commitId)) {
                if (incoming.exists(BATCH)) {
                    String batch = shipping.outbox().nextBatchName(sender);
                    incoming.rename(BATCH, outbox, batch);
                    delivered = Optional.of(tableIn(outbox.child(batch)));
                }
                outbox.sync();
                Cleanup.attempt(incoming::deleteRecursively);
            } else if (name.startsWith(ownPrefix)) {
                incoming.deleteRecursively();
            }
        }
        return delivered;
    }

    private Folder tableIn(Folder batch) {
        return batch.child(shipping.keyspace()).child(shipping.table());
    }
}
