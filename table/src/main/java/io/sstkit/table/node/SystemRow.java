package io.sstkit.table.node;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.work.Closing;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.Folder;
import io.sstkit.table.directory.DirectorySnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A live row of a system table. Its columns come from the SSTables' headers, so that one reader
 * serves every release.
 *
 * @param key the partition key and then the clustering values, as text
 * @param values the columns that are not null. Of collections that are not frozen, only sets of
 *     text.
 */
record SystemRow(List<String> key, Map<String, Object> values) {
    /** Nothing in the schema expires, so any time will do to judge liveness. */
    private static final long ANY_TIME = 0;

    /** The rows of one table, merged from its folders on all disks. */
    static List<SystemRow> readAll(List<Folder> folders) {
        List<DirectorySnapshot> snapshots = new ArrayList<>();
        try {
            List<Descriptor> sstables = new ArrayList<>();
            for (Folder folder : folders) {
                snapshots.add(DirectorySnapshot.of(folder));
                sstables.addAll(snapshots.get(snapshots.size() - 1).sstables());
            }
            return sstables.isEmpty() ? List.of() : read(sstables, TableName.of(folders.get(0)));
        } finally {
            Closing.all(snapshots, DirectorySnapshot::close);
        }
    }

    private static List<SystemRow> read(List<Descriptor> sstables, TableName name) {
        List<SystemRow> rows = new ArrayList<>();
        try (Table table = Table.open(sstables, null, name);
                RowCursor cursor = table.cursor(Scan.ALL)) {
            while (cursor.nextPartition()) {
                byte[] key = cursor.partition().key().toByteArray();
                while (cursor.nextRow()) {
                    Row row = cursor.row();
                    Map<String, Object> values = row.isMarker() ? Map.of() : valuesOf(row);
                    if (!values.isEmpty()) {
                        rows.add(
                                new SystemRow(
                                        keyOf(table.schema(), key, row.clustering()), values));
                    }
                }
            }
        }
        return rows;
    }

    private static List<String> keyOf(TableSchema schema, byte[] partition, Clustering clustering) {
        List<String> key = new ArrayList<>();
        key.add(textOf(schema.partitionKeyType(), partition, 0, partition.length));
        for (int i = 0; i < clustering.size(); i++) {
            CqlType type = schema.clustering().get(i).type();
            key.add(textOf(type, clustering.bytes(), clustering.offset(i), clustering.length(i)));
        }
        return key;
    }

    private static String textOf(CqlType type, byte[] bytes, int offset, int length) {
        Object value = length <= 0 ? null : JavaValues.read(type, bytes, offset, length);
        return value == null ? "" : NodeRing.textOf(value);
    }

    private static Map<String, Object> valuesOf(Row row) {
        Map<String, Object> values = new LinkedHashMap<>();
        Map<String, List<String>> sets = new HashMap<>();
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            if (cell.hasPath()
                    && cell.isLive(ANY_TIME)
                    && cell.column().type().cqlName().equals("set<text>")) {
                String element =
                        textOf(Types.TEXT, cell.bytes(), cell.pathOffset(), cell.pathLength());
                sets.computeIfAbsent(cell.column().name(), name -> new ArrayList<>()).add(element);
            } else if (!cell.column().isComplex() && cell.isLive(ANY_TIME)) {
                Object value =
                        JavaValues.read(
                                cell.column().type(),
                                cell.bytes(),
                                cell.valueOffset(),
                                cell.valueLength());
                if (value != null) {
                    values.put(cell.column().name(), value);
                }
            }
        }
        values.putAll(sets);
        return values;
    }

    /** The last part of the key: the name of the keyspace, table, column, type or index. */
    String name() {
        return key.get(key.size() - 1);
    }

    /** A column that every release fills. */
    <T> T get(String column, Class<T> type) {
        Object value = values.get(column);
        if (!type.isInstance(value)) {
            throw new SstkitException(
                    "The node's system_schema has no usable "
                            + column
                            + " for "
                            + String.join(".", key)
                            + ".\nCheck that none of its SSTables is missing.");
        }
        return type.cast(value);
    }

    String text(String column) {
        return get(column, String.class);
    }

    /** The elements of a list or set as text; none if it is null. */
    List<String> texts(String column) {
        List<String> texts = new ArrayList<>();
        if (values.get(column) instanceof Iterable<?> elements) {
            elements.forEach(element -> texts.add(String.valueOf(element)));
        }
        return texts;
    }

    /** A changeable copy of a map of texts; empty if it is null. */
    Map<String, String> textMap(String column) {
        Map<String, String> texts = new LinkedHashMap<>();
        if (values.get(column) instanceof Map<?, ?> map) {
            map.forEach((name, value) -> texts.put(String.valueOf(name), String.valueOf(value)));
        }
        return texts;
    }
}
