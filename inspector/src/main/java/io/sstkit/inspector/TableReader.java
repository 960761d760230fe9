package io.sstkit.inspector;

import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.directory.DirectorySnapshot;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.TableName;
import io.sstkit.inspector.query.Query;
import io.sstkit.inspector.query.Results;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Answers CQL SELECT from a table directory, as it was on opening. It never writes. Safe for use by
 * many threads.
 *
 * <pre>{@code
 * try (TableReader table = TableReader.open(Path.of("data/sstkit/chat"));
 *         Results rows = table.select("SELECT content FROM chat WHERE room = ?", 7)) {
 *     while (rows.next()) {
 *         System.out.println(rows.get("content"));
 *     }
 * }
 * }</pre>
 */
public final class TableReader implements AutoCloseable {
    private final DirectorySnapshot snapshot;
    private final Table table;

    private TableReader(DirectorySnapshot snapshot, Table table) {
        this.snapshot = snapshot;
        this.table = table;
    }

    /**
     * Opens a table directory, or one SSTable by any of its files, under the folder's schema.cql.
     */
    public static TableReader open(Path path) {
        return open(path, null);
    }

    /** The same under the given CQL schema, if it is not null. */
    public static TableReader open(Path path, @Nullable String schema) {
        DirectorySnapshot snapshot = DirectorySnapshot.of(path);
        try {
            TableName name = TableName.of(snapshot.folder());
            TableSchema given =
                    schema == null
                            ? null
                            : SchemaParser.parseForDirectory(
                                    "schema", schema, name.keyspace(), name.table());
            return new TableReader(snapshot, Table.open(snapshot, given));
        } catch (RuntimeException e) {
            snapshot.close();
            throw e;
        }
    }

    /**
     * Runs a query. Close its results before this reader.
     *
     * @param values one for each {@code ?}, of any class that stands for its CQL type
     * @throws io.sstkit.core.error.InvalidRequestException if Cassandra would refuse it
     */
    public Results select(String cql, Object... values) {
        return selectAt(Instant.now(), cql, values);
    }

    /** The same, judging at the given moment what has expired. */
    public Results selectAt(Instant now, String cql, Object... values) {
        return Query.prepare(table, cql, now, values).execute();
    }

    @Override
    public void close() {
        try (snapshot) {
            table.close();
        }
    }
}
