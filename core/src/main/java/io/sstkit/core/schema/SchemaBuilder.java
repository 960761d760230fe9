package io.sstkit.core.schema;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.ring.Replication;
import io.sstkit.core.schema.Column.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects a table's columns as they are declared, and lays them out as they are stored.
 *
 * <p>It takes whatever files can hold. The rules of CREATE TABLE are the parser's to apply.
 */
public final class SchemaBuilder {
    private final List<Column> columns = new ArrayList<>();
    private final Map<String, Long> dropTimes = new HashMap<>();
    final List<IndexDefinition> indexes = new ArrayList<>();

    /** What follows MASKED WITH, by the name of the column. */
    final Map<String, String> masks = new HashMap<>();

    final String keyspace;
    final String name;
    TableOptions options = TableOptions.UNKNOWN;
    boolean compactStorage;
    boolean tablets;
    @Nullable Replication replication;
    @Nullable View view;

    SchemaBuilder(String keyspace, String name) {
        this.keyspace = keyspace;
        this.name = name;
    }

    /** Appends a column to the partition key. */
    public SchemaBuilder partitionKey(String column, CqlType type) {
        return add(column, type, Kind.PARTITION_KEY, false, false);
    }

    /** Appends a clustering column. */
    public SchemaBuilder clustering(String column, CqlType type, boolean descending) {
        return add(column, type, Kind.CLUSTERING, descending, false);
    }

    public SchemaBuilder staticColumn(String column, CqlType type) {
        return add(column, type, Kind.STATIC, false, false);
    }

    public SchemaBuilder regular(String column, CqlType type) {
        return add(column, type, Kind.REGULAR, false, false);
    }

    /**
     * Adds a column that files hold but users cannot see. It replaces a hidden one of that name.
     */
    public SchemaBuilder hidden(String column, CqlType type, boolean isStatic) {
        columns.removeIf(
                known ->
                        known.isHidden()
                                && known.isStatic() == isStatic
                                && known.name().equals(column));
        return add(column, type, isStatic ? Kind.STATIC : Kind.REGULAR, false, true);
    }

    /** Takes a column as another schema has it, in place of the one of its name and kind. */
    public SchemaBuilder put(Column column) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).kind() == column.kind()
                    && columns.get(i).name().equals(column.name())) {
                columns.set(i, column);
                return this;
            }
        }
        columns.add(column);
        return this;
    }

    /** Records when a column, hidden now or added again since, was dropped. The latest counts. */
    public SchemaBuilder droppedAt(String column, long microseconds) {
        dropTimes.put(column, Math.max(microseconds, dropTime(column)));
        return this;
    }

    /** The default is {@link TableOptions#UNKNOWN}, under which nothing is purged. */
    public SchemaBuilder options(TableOptions newOptions) {
        options = newOptions;
        return this;
    }

    /**
     * Keeps what another schema of the same table knows and this one leaves unsaid: its masks, its
     * {@code tombstone_gc} and whether it uses tablets. Forgetting those would show masked values,
     * purge too early or misplace rows. Call it after the columns and options are set.
     */
    public SchemaBuilder keepSafeguardsOf(TableSchema other) {
        for (Column column : columns) {
            String mask = other.maskOf(column.name());
            if (mask != null && !column.isHidden()) {
                masks.putIfAbsent(column.name(), mask);
            }
        }
        options =
                options.withDefaultTombstoneGc(
                        other.options().settingsOf(TableOptions.TOMBSTONE_GC));
        tablets |= other.usesTablets();
        return this;
    }

    SchemaBuilder index(IndexDefinition index) {
        indexes.add(index);
        return this;
    }

    public SchemaBuilder replication(@Nullable Replication newReplication) {
        replication = newReplication;
        return this;
    }

    /** Stores the declared columns as COMPACT STORAGE does, with the hidden ones that it adds. */
    SchemaBuilder compactStorage(boolean compact) {
        compactStorage = compact;
        return this;
    }

    public TableSchema build() {
        if (declared(Kind.PARTITION_KEY).isEmpty()) {
            throw new IllegalStateException("table " + name + " needs a partition key");
        }
        return new TableSchema(copy());
    }

    SchemaBuilder copy() {
        return copyAs(keyspace, name);
    }

    /** Index names are unique in a keyspace, so a table with a new name needs new ones. */
    SchemaBuilder copyAs(String newKeyspace, String newName) {
        SchemaBuilder copy = new SchemaBuilder(newKeyspace, newName);
        copy.columns.addAll(columns);
        copy.dropTimes.putAll(dropTimes);
        for (IndexDefinition index : indexes) {
            String rest =
                    index.name()
                            .substring(index.name().startsWith(name + "_") ? name.length() + 1 : 0);
            copy.indexes.add(
                    newName.equals(name)
                            ? index
                            : new IndexDefinition(
                                    newName + "_" + rest,
                                    index.kind(),
                                    index.customClass(),
                                    index.column(),
                                    index.target(),
                                    index.options()));
        }
        copy.masks.putAll(masks);
        copy.tablets = tablets;
        copy.options = options;
        copy.compactStorage = compactStorage;
        copy.replication = replication;
        copy.view = view;
        return copy;
    }

    boolean isStaticCompact() {
        return compactStorage && declared(Kind.CLUSTERING).isEmpty();
    }

    /** The stored columns of one kind, in order and numbered. */
    List<Column> stored(Kind kind) {
        List<Column> stored = compactStorage ? compactLayout(kind) : declared(kind);
        for (Column column : columns) {
            if (column.isHidden() && column.kind() == kind) {
                stored.add(column);
            }
        }
        if (!kind.isPrimaryKey()) {
            stored.sort(new StorageOrder());
        }
        for (int i = 0; i < stored.size(); i++) {
            stored.set(i, stored.get(i).at(i, dropTime(stored.get(i).name())));
        }
        return List.copyOf(stored);
    }

    private List<Column> compactLayout(Kind kind) {
        List<Column> values = declared(Kind.REGULAR);
        List<Column> layout = new ArrayList<>();
        if (kind == Kind.PARTITION_KEY || !isStaticCompact()) {
            layout.addAll(declared(kind));
            if (kind == Kind.REGULAR && values.isEmpty()) {
                layout.add(
                        Column.of(unusedName("value", "value", 1), Types.EMPTY, kind, false, true));
            }
        } else if (kind == Kind.CLUSTERING) {
            layout.add(
                    Column.of(unusedName("column1", "column", 2), Types.TEXT, kind, false, true));
        } else if (kind == Kind.STATIC) {
            for (Column value : values) {
                layout.add(Column.of(value.name(), value.type(), kind, false, false));
            }
        } else {
            boolean counters = !values.isEmpty() && values.get(0).isCounter();
            CqlType type = counters ? Types.COUNTER : Types.BLOB;
            layout.add(Column.of(unusedName("value", "value", 1), type, kind, false, true));
        }
        return layout;
    }

    private String unusedName(String firstChoice, String stem, int firstSuffix) {
        List<String> used = new ArrayList<>();
        for (Column column : columns) {
            used.add(column.name());
        }
        String candidate = firstChoice;
        for (int suffix = firstSuffix; used.contains(candidate); suffix++) {
            candidate = stem + suffix;
        }
        return candidate;
    }

    private List<Column> declared(Kind kind) {
        List<Column> declared = new ArrayList<>();
        for (Column column : columns) {
            if (!column.isHidden() && column.kind() == kind) {
                declared.add(column);
            }
        }
        return declared;
    }

    private long dropTime(String column) {
        return dropTimes.getOrDefault(column, Column.NEVER_DROPPED);
    }

    private SchemaBuilder add(
            String column, CqlType type, Kind kind, boolean descending, boolean hidden) {
        columns.add(Column.of(column, type, kind, descending, hidden));
        return this;
    }

    /** A class rather than a lambda, whose first use costs start-up time. */
    private static final class StorageOrder implements Comparator<Column> {
        @Override
        public int compare(Column a, Column b) {
            return Column.compareStorageOrder(a.name(), a.isComplex(), b.name(), b.isComplex());
        }
    }
}
