package io.sstkit.table.catalog;

import io.sstkit.format.sstable.TableName;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.node.NodeRing;
import java.util.List;
import java.util.Set;

/** One node's tables at the chosen moment, from its data directories or from its backup. */
interface ReplicaTables {
    Set<TableName> tables();

    /** The copy of one of {@link #tables()}. */
    CopyLocation copyOf(TableName table);

    NodeRing ring();

    /** What the user should know before trusting any answer. */
    List<String> warnings();

    /** Where the node's files are, for messages. */
    String location();

    /** Whether the node has files or a folder for a table, and not just its schema or nothing. */
    default boolean holds(TableName table) {
        return tables().contains(table);
    }

    /** Every folder that a table has or had, on any disk. None in a backup. */
    default List<TableFolder> folders() {
        return List.of();
    }
}
