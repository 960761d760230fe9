package io.sstkit.format.sstable;

import io.sstkit.core.schema.FolderNames;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.storage.Folder;
import java.util.ArrayList;
import java.util.List;

/** A keyspace and a table. SSTables name neither, so without a schema they come from the path. */
public record TableName(String keyspace, String table) implements Comparable<TableName> {
    private static final int ID_LENGTH = 32;

    /**
     * Reads {@code <keyspace>/<table>} or {@code <keyspace>/<table>-<id>}, which {@code backups} or
     * {@code snapshots/<tag>} may follow. The names are made valid, since output folders are called
     * after them.
     */
    public static TableName of(Folder directory) {
        Folder table = homeOf(directory);
        String keyspace = table.parentOrSelf().name();
        return new TableName(
                keyspace.isEmpty()
                        ? SchemaParser.DEFAULT_KEYSPACE
                        : FolderNames.nearest(keyspace, FolderNames.LONGEST_KEYSPACE),
                FolderNames.nearest(withoutId(table), FolderNames.LONGEST_TABLE));
    }

    /** As {@code keyspace.table}, without quotes. */
    public String qualified() {
        return keyspace + "." + table;
    }

    @Override
    public int compareTo(TableName other) {
        int byKeyspace = keyspace.compareTo(other.keyspace);
        return byKeyspace != 0 ? byKeyspace : table.compareTo(other.table);
    }

    /** The table's own folder, given that or a folder of its snapshots or backups. */
    public static Folder homeOf(Folder folder) {
        if (folder.parentOrSelf().name().equals("snapshots")) {
            return folder.parentOrSelf().parentOrSelf();
        }
        return folder.name().equals("backups") ? folder.parentOrSelf() : folder;
    }

    /** A folder's name, without the dash and id that a node puts after the name of a table. */
    public static String withoutId(Folder table) {
        return withoutId(table.name());
    }

    /** Whether a folder's name ends in a table id, as those that a node makes do. */
    public static boolean hasId(String name) {
        return !withoutId(name).equals(name);
    }

    /** Whether a sub-folder of this name belongs to the table whose folder holds it. */
    public static boolean belongsToTable(String subfolder) {
        return subfolder.startsWith(".")
                || subfolder.equals("snapshots")
                || subfolder.equals("backups");
    }

    /** The folders that keep earlier SSTables of a table: each snapshot, then the backups. */
    public static List<Folder> archivesOf(Folder home) {
        List<Folder> archives = new ArrayList<>(home.child("snapshots").children());
        archives.add(home.child("backups"));
        return archives;
    }

    public static String withoutId(String name) {
        int dash = name.lastIndexOf('-');
        return dash > 0 && name.length() - dash - 1 == ID_LENGTH ? name.substring(0, dash) : name;
    }
}
