package io.sstkit.table.directory;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import io.sstkit.storage.LocalFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Keeps writers out of snapshots, and out of the files of a node that runs.
 *
 * <p>A running node numbers its SSTables from what it found when it started. It would give one of
 * our numbers to its next flush, and the rows of both SSTables would be lost.
 */
final class NodeGuard {
    private final Folder table;
    private final Path proc;
    private final List<Folder> dataDirectories = new ArrayList<>();
    private final List<Listing> localTableAtStart;

    /** Whether the user or the folder's name says that it is a node's, wherever it lies. */
    private final boolean claimedForNode;

    private NodeGuard(Folder table, boolean nodeStopped, Path proc) {
        this.proc = proc;
        this.claimedForNode = nodeStopped || DirectoryKind.hasTableId(table);
        this.table = table;
        for (Folder route : table.routes()) {
            DirectoryKind.dataDirectoryOf(route).ifPresent(dataDirectories::add);
        }
        localTableAtStart = localTable();
    }

    /** Refuses a folder that is not ours to change. Writes nothing. */
    static NodeGuard check(Folder table, boolean nodeStopped) {
        return check(table, nodeStopped, NodeProcesses.PROC);
    }

    static NodeGuard check(Folder table, boolean nodeStopped, Path proc) {
        DirectoryKind kind = DirectoryKind.of(table);
        if (kind == DirectoryKind.SNAPSHOT) {
            throw new InvalidRequestException(
                    table.location()
                            + " is a Cassandra snapshot, or is inside one, and sstkit never changes"
                            + " those.\nWrite to another directory (--out).");
        }
        if (kind == DirectoryKind.NODE_DATA && !nodeStopped) {
            throw new InvalidRequestException(
                    table.location()
                            + " is in the data directory of a Cassandra node, whose files must not"
                            + " change while it runs.\nWrite to another directory (--out). Only"
                            + " 'sstkit compact' and 'sstkit rewrite --in-place' can work here:"
                            + " drain and stop the node, and give them --node-stopped.");
        }
        NodeGuard guard = new NodeGuard(table, nodeStopped, proc);
        if (kind != DirectoryKind.PLAIN || guard.mayBeLinkedFromNode()) {
            guard.refuseRunningNode();
        }
        if (!nodeStopped && guard.claimedForNode && table.exists()) {
            Optional<String> blindSpot = guard.processes().flatMap(NodeProcesses::blindSpot);
            if (blindSpot.isPresent()) {
                throw new InvalidRequestException(
                        table.location()
                                + " has the name of a Cassandra node's folder, whose files must not change while the node runs. sstkit cannot tell whether it does: "
                                + blindSpot.get()
                                + ".\nWrite to another directory (--out). Or, if this is a copy or its node is drained and stopped, give --node-stopped to 'sstkit compact' or 'sstkit rewrite --in-place'.");
            }
        }
        return guard;
    }

    /** Refuses a commit if the node has started since {@link #check}, even on another machine. */
    void checkStillStopped() {
        if (dataDirectories.isEmpty() && !claimedForNode) {
            return;
        }
        refuseRunningNode();
        if (!localTable().equals(localTableAtStart)) {
            throw refusal("its system.local table changed while sstkit was working");
        }
    }

    /** A node's folder may be a link to one elsewhere. The search is slow, so skip new folders. */
    private boolean mayBeLinkedFromNode() {
        if (table.exists()) {
            return true;
        }
        for (Folder folder : DirectoryKind.withAncestors(table)) {
            if (folder.exists("system_schema") || DirectoryKind.hasTableId(folder)) {
                return true;
            }
        }
        return false;
    }

    private void refuseRunningNode() {
        OptionalLong process = processes().map(NodeProcesses::find).orElse(OptionalLong.empty());
        if (process.isPresent()) {
            throw refusal("process " + process.getAsLong() + " is using its data directory");
        }
    }

    /** Empty for a store on which no node can keep its files. */
    private Optional<NodeProcesses> processes() {
        List<Folder> routes = table.routes();
        if (!(routes.get(routes.size() - 1) instanceof LocalFolder real)) {
            return Optional.empty();
        }
        List<Path> data = dataDirectories.stream().map(each -> Path.of(each.location())).toList();
        return Optional.of(new NodeProcesses(proc, Path.of(real.location()), data));
    }

    /** The files of system.local, which a node rewrites each time that it starts. */
    private List<Listing> localTable() {
        List<Listing> listings = new ArrayList<>();
        for (Folder data : dataDirectories) {
            Folder system = data.child("system");
            for (String name : system.list().folders()) {
                Folder folder = system.child(name);
                // When we are compacting that very table, its changes are our own.
                if (name.startsWith("local-") && !name.equals(table.name())) {
                    listings.add(folder.list());
                }
            }
        }
        return listings;
    }

    private InvalidRequestException refusal(String evidence) {
        return new InvalidRequestException(
                table.location()
                        + " belongs to a Cassandra node that seems to be running: "
                        + evidence
                        + ". Changing its files would lose rows, so nothing was changed.\nDrain"
                        + " and stop the node, and keep it stopped until the work is done. Or"
                        + " write to another directory.");
    }
}
