package io.sstkit.writer.publish;

import io.sstkit.core.display.ShellWords;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.purge.PurgeHorizon;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Says how published SSTables get into a cluster, as lines for a summary.
 *
 * <p>Invariant: following the advice neither revives a row nor loses a deletion. So no command
 * names a folder with data that may have been sent before. A folder from which tombstones were
 * purged is offered only for an empty table, because it no longer deletes what a cluster holds.
 */
public final class ShippingAdvice {
    /** For the summary of any work that purges. */
    public static final String AFTER_PURGE =
            "Tombstones have been purged here, so import these files only into an empty table.";

    private ShippingAdvice() {}

    /** After a load, and after any compaction that followed it. */
    public static List<String> afterLoad(TableWriter table, Publication.Result load) {
        if (load.commit().added().isEmpty()) {
            return List.of();
        }
        Optional<Folder> batch = load.commit().batch();
        if (batch.isPresent()) {
            return streaming(batch.get());
        }
        List<String> lines = new ArrayList<>();
        if (table.sessions().stream().anyMatch(session -> isPurged(session.snapshot()))) {
            lines.add(AFTER_PURGE);
        }
        if (table.heldSSTables() && load.shares().isEmpty()) {
            lines.add(
                    "The directory also holds earlier data. If a cluster has been sent that, sending it again can revive deleted rows:");
            lines.add("load with --outbox, which keeps each load's files apart.");
        } else if (table.heldSSTables()) {
            lines.add(
                    "The folders also hold earlier data. If the nodes have imported that, importing it again can revive deleted rows:");
            lines.add("give each load a new --out.");
        } else if (!table.hasSSTables()) {
            return List.of();
        } else if (load.shares().isEmpty()) {
            lines.addAll(streaming(table.session().folder()));
        } else {
            lines.addAll(importing(table.schema(), load.shares()));
        }
        return lines;
    }

    /** After a directory was divided among the nodes of a ring. */
    public static List<String> afterSplit(TableSchema schema, List<PublishedShare> shares) {
        List<String> lines = importing(schema, shares);
        if (!lines.isEmpty()
                && shares.stream()
                        .filter(share -> !share.commit().added().isEmpty())
                        .anyMatch(share -> isPurged(DirectorySnapshot.of(share.directory())))) {
            lines.add(0, AFTER_PURGE);
        }
        return lines;
    }

    /** After a restore of any number of tables, with one of them as the example. */
    public static List<String> afterRestore(TableSchema schema, Folder directory, boolean forRing) {
        List<String> lines = new ArrayList<>();
        if (schema.replication() == null) {
            lines.add(
                    "The sources do not give the replication of "
                            + schema.keyspace()
                            + ", so create that keyspace first.");
        }
        lines.add(
                "Create each table from the schema.cql in its folder, and then "
                        + (forRing
                                ? "import each node's folders on that node, once:"
                                : "stream the folder in, once:"));
        if (isUrl(directory)) {
            lines.add(
                    "Cassandra's tools take only local paths, so first copy folders such as "
                            + directory.location()
                            + " to local ones that end in the same keyspace and table.");
        } else {
            lines.add(
                    "  " + (forRing ? importCommand(schema, directory) : streamCommand(directory)));
        }
        lines.add(
                "A table that is in use may have purged later deletions. Importing into it would bring those rows back.");
        return lines;
    }

    private static boolean isPurged(DirectorySnapshot snapshot) {
        try (snapshot) {
            return PurgeHorizon.of(snapshot.state()).timestamp() != Times.NO_TIMESTAMP;
        }
    }

    private static List<String> streaming(Folder folder) {
        if (isUrl(folder)) {
            return List.of(
                    "To load it into a cluster, once, copy it to a local folder that ends in the same keyspace and table, and give that to sstableloader.");
        }
        return List.of("To load it into a cluster, once:", "  " + streamCommand(folder));
    }

    private static String streamCommand(Folder folder) {
        return ShellWords.join("sstableloader", "-d", "HOST", folder.location());
    }

    /** Cassandra's tools take only local paths. */
    private static boolean isUrl(Folder folder) {
        return !Locations.isLocal(Path.of(folder.location()));
    }

    /** The node resolves the path, not the shell, so it is absolute. */
    private static String importCommand(TableSchema schema, Folder directory) {
        String path = Path.of(directory.location()).toAbsolutePath().normalize().toString();
        return ShellWords.join("nodetool", "import", schema.keyspace(), schema.name(), path);
    }

    private static List<String> importing(TableSchema schema, List<PublishedShare> shares) {
        List<String> lines = new ArrayList<>();
        for (PublishedShare each : shares) {
            if (!each.commit().added().isEmpty() && isUrl(each.directory())) {
                return List.of(
                        "Copy each node's folder to that node, and give it to nodetool import there, once.");
            }
            if (!each.commit().added().isEmpty()) {
                lines.add(
                        "  "
                                + importCommand(schema, each.directory())
                                + "  # on "
                                + each.share().name());
            }
        }
        if (!lines.isEmpty()) {
            lines.add(
                    0, "Copy each folder to the same path on its node, and import it there, once:");
        }
        return lines;
    }
}
