package io.sstkit.table;

import io.sstkit.core.ring.Replication;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.version.Descriptor;
import io.sstkit.table.directory.DirectoryKind;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Tells whether a source's rows may also be on nodes whose files were not given. */
public final class OtherReplicas {
    private OtherReplicas() {}

    /** True if it comes from fewer nodes than have each row. Unless the schema says, several do. */
    public static boolean mayExist(TableSource source) {
        Set<Object> nodes = new HashSet<>();
        for (TableSource.Copy copy : source.copies()) {
            Object node =
                    DirectoryKind.of(copy.snapshot().folder()) == DirectoryKind.PLAIN ? null : copy;
            // Older SSTables may have been streamed from other nodes.
            for (Descriptor sstable : copy.snapshot().sstables()) {
                Lineage lineage = Statistics.read(sstable).stats().lineage();
                if (!lineage.commitLog().isEmpty()) {
                    node = Objects.requireNonNullElse(lineage.hostId(), copy);
                }
            }
            if (node != null) {
                nodes.add(node);
            }
        }
        Replication replication = source.table().schema().replication();
        return !nodes.isEmpty() && nodes.size() < (replication == null ? 2 : replication.copies());
    }
}
