package io.sstkit.core.schema;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cql.Suggestions;
import io.sstkit.core.cqltype.CompositeType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.ring.Placement;
import io.sstkit.core.ring.Replication;
import io.sstkit.core.ring.Ring;
import io.sstkit.core.schema.Column.Kind;
import io.sstkit.core.token.Partitioner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One table, as its SSTables store it. Immutable; between processes it travels as {@link #toCql()}.
 *
 * <p>Get one from {@code SchemaParser} or {@link #builder}.
 */
public final class TableSchema {
    private final SchemaBuilder origin;
    private final List<Column> partitionKey;
    private final List<Column> clustering;
    private final List<Column> statics;
    private final List<Column> regulars;
    private final List<Column> selectAll;
    private final Map<String, Column> visibleByName = new HashMap<>();
    private final CqlType partitionKeyType;

    /** Takes over the builder, which nobody else may hold. */
    TableSchema(SchemaBuilder origin) {
        this.origin = origin;
        partitionKey = origin.stored(Kind.PARTITION_KEY);
        clustering = origin.stored(Kind.CLUSTERING);
        statics = origin.stored(Kind.STATIC);
        regulars = origin.stored(Kind.REGULAR);
        List<Column> visible = new ArrayList<>();
        for (Column column : storedColumns()) {
            if (!column.isHidden()) {
                visible.add(column);
                visibleByName.put(column.name(), column);
            }
        }
        visible.sort(TableSchema::compareSelectOrder);
        selectAll = List.copyOf(visible);
        List<CqlType> keyTypes = new ArrayList<>();
        for (Column column : partitionKey) {
            keyTypes.add(column.type());
        }
        partitionKeyType = keyTypes.size() == 1 ? keyTypes.get(0) : new CompositeType(keyTypes);
    }

    /** Key columns in key order; then statics and regulars, each by name whether complex or not. */
    private static int compareSelectOrder(Column a, Column b) {
        if (a.kind() != b.kind() || a.isPrimaryKey()) {
            return a.kind().compareTo(b.kind());
        }
        return Column.compareStorageOrder(a.name(), false, b.name(), false);
    }

    public static SchemaBuilder builder(String keyspace, String name) {
        return new SchemaBuilder(keyspace, name);
    }

    public SchemaBuilder toBuilder() {
        return origin.copy();
    }

    public String keyspace() {
        return origin.keyspace;
    }

    public String name() {
        return origin.name;
    }

    /** Keyspace and table, as CQL spells them. */
    public String cqlName() {
        return CqlText.name(keyspace()) + "." + CqlText.name(name());
    }

    public List<Column> partitionKey() {
        return partitionKey;
    }

    /** The type of the one key column, or the composite of several. */
    public CqlType partitionKeyType() {
        return partitionKeyType;
    }

    /** In key order. A {@linkplain #isStaticCompact static compact} table has one, hidden. */
    public List<Column> clustering() {
        return clustering;
    }

    /** In storage order, hidden ones included. */
    public List<Column> statics() {
        return statics;
    }

    /** In storage order, hidden ones included. */
    public List<Column> regulars() {
        return regulars;
    }

    /** The partition key, clustering, static and regular columns, hidden ones included. */
    public List<Column> storedColumns() {
        List<Column> columns = new ArrayList<>(partitionKey);
        columns.addAll(clustering);
        columns.addAll(statics);
        columns.addAll(regulars);
        return columns;
    }

    /** The columns of {@code SELECT *}, in its order: the stored ones that are not hidden. */
    public List<Column> selectAllColumns() {
        return selectAll;
    }

    /** The column that users know by this name. */
    public @Nullable Column column(String name) {
        return visibleByName.get(name);
    }

    /** The message for a name that {@link #column} does not find, with the nearest one. */
    public String noSuchColumn(String name) {
        return "table "
                + cqlName()
                + " has no column "
                + CqlText.name(name)
                + "."
                + Suggestions.didYouMean(name, selectAll.stream().map(Column::name).toList());
    }

    /** The static or regular column that an SSTable's header calls by this name, hidden or not. */
    public @Nullable Column storedColumn(String name, boolean isStatic) {
        for (Column column : isStatic ? statics : regulars) {
            if (column.name().equals(name)) {
                return column;
            }
        }
        return null;
    }

    public TableOptions options() {
        return origin.options;
    }

    public List<IndexDefinition> indexes() {
        return List.copyOf(origin.indexes);
    }

    /** The keyspace's replication, if the script had its CREATE KEYSPACE. */
    public @Nullable Replication replication() {
        return origin.replication;
    }

    /** Whether its keyspace uses ScyllaDB's tablets, which the ring does not place. */
    public boolean usesTablets() {
        return origin.tablets;
    }

    /**
     * Where the table's replicas lie on a ring.
     *
     * @param chosen overrides the replication of its keyspace
     * @throws InvalidRequestException if the ring does not decide that
     */
    public Placement placeOn(Ring ring, @Nullable Replication chosen, Partitioner partitioner) {
        partitioner.requireMurmur3("A ring");
        if (usesTablets()) {
            throw new InvalidRequestException(
                    "Keyspace "
                            + keyspace()
                            + " uses ScyllaDB's tablets, so the ring does not say which nodes hold"
                            + " a row.\nWrite one directory, without a ring, and have ScyllaDB"
                            + " stream it to the nodes, which its manual calls \"load and stream\".");
        }
        Replication replication = chosen != null ? chosen : replication();
        if (replication == null) {
            throw new InvalidRequestException(
                    "A ring needs the replication of keyspace "
                            + keyspace()
                            + ".\nPut its CREATE KEYSPACE in the schema. Commands and Spark also take --replication, such as dc1:3.");
        }
        return ring.place(replication);
    }

    /** What follows MASKED WITH in the column's definition; null if it is not masked. */
    @Nullable String maskOf(String column) {
        return origin.masks.get(column);
    }

    public boolean isCounterTable() {
        for (Column column : storedColumns()) {
            if (column.isCounter()) {
                return true;
            }
        }
        return false;
    }

    /** Whether it was created WITH COMPACT STORAGE. An INSERT then writes no row liveness. */
    public boolean isCompactStorage() {
        return origin.compactStorage;
    }

    /**
     * Whether it is compact and declares no clustering column. Its declared columns are then stored
     * as statics, beside a hidden clustering column and a hidden regular one.
     */
    public boolean isStaticCompact() {
        return origin.isStaticCompact();
    }

    /** Null unless this is a materialized view. */
    public @Nullable View view() {
        return origin.view;
    }

    /**
     * Whether a row exists only while its own liveness does, whatever cells it has. So it is in a
     * view whose key holds a column from outside the key of its base table.
     */
    public boolean hasStrictLiveness() {
        View view = view();
        if (view != null) {
            for (Column column : view.base().selectAllColumns()) {
                Column inView = column(column.name());
                if (inView != null && inView.isPrimaryKey() && !column.isPrimaryKey()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The script for Cassandra 5.0. */
    public String toCql() {
        return toCql(CassandraRelease.V6_0);
    }

    /**
     * A script that this release and later ones accept, and that parses to an equal schema. Each
     * statement ends with a semicolon at the end of a line.
     */
    public String toCql(CassandraRelease oldest) {
        return SchemaPrinter.print(this, oldest);
    }

    /** One script for Cassandra 5.0 that makes all these tables, and what they share only once. */
    public static String toCql(List<TableSchema> tables) {
        return SchemaPrinter.printAll(tables, CassandraRelease.V5_0, "\n");
    }

    /** This table under another name. Its user types move with it, and its indexes are renamed. */
    public TableSchema renamed(String newKeyspace, String newName) {
        return SchemaParser.parse(origin.copyAs(newKeyspace, newName).build().toCql());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableSchema that
                && cqlName().equals(that.cqlName())
                && storedColumns().equals(that.storedColumns())
                && isCompactStorage() == that.isCompactStorage()
                && options().equals(that.options())
                && origin.masks.equals(that.origin.masks)
                && usesTablets() == that.usesTablets()
                && indexes().equals(that.indexes())
                && Objects.equals(replication(), that.replication())
                && Objects.equals(view(), that.view());
    }

    @Override
    public int hashCode() {
        return Objects.hash(keyspace(), name(), selectAll);
    }

    @Override
    public String toString() {
        return cqlName();
    }

    /**
     * The partition key and then the clustering columns, without any that a compact table hides.
     */
    public List<Column> primaryKey() {
        return selectAllColumns().stream().filter(Column::isPrimaryKey).toList();
    }

    /** The static and regular columns that this schema stores, and the other does not. */
    public List<Column> columnsMissingFrom(TableSchema other) {
        List<Column> missing = new ArrayList<>();
        for (Column column : storedColumns()) {
            if (!column.isPrimaryKey()
                    && other.storedColumn(column.name(), column.isStatic()) == null) {
                missing.add(column);
            }
        }
        return missing;
    }
}
