package io.sstkit.inspector;

import io.sstkit.core.error.SstkitException;
import io.sstkit.core.work.Closing;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.TableName;
import io.sstkit.inspector.query.Results;
import io.sstkit.inspector.query.engine.Query;
import io.sstkit.table.TableSource;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.table.catalog.CatalogTable;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Answers CQL SELECT from a table directory, as it was on opening. From a node or a backup, FROM
 * picks the table, which is opened at its first query. It never writes. Safe for use by many
 * threads.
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
    private final Catalog catalog;

    /** Sorted, because a JVM's first hash of a record would add 20 ms to a short program. */
    private final Map<TableName, TableSource> open = new TreeMap<>();

    private final Set<String> warnings = new LinkedHashSet<>();

    /** Null if each query picks its table. */
    private final @Nullable Table only;

    private boolean closed;

    TableReader(Catalog catalog) {
        this.catalog = catalog;
        warnings.addAll(catalog.warnings());
        boolean chosen = catalog.isOneTable() || catalog.options().table() != null;
        only = chosen ? tableOf(catalog.table()) : null;
    }

    private synchronized Table tableOf(CatalogTable chosen) {
        TableSource source = open.get(chosen.name());
        if (source == null) {
            if (closed) {
                throw new IllegalStateException("This reader is closed.");
            }
            source = chosen.open();
            try {
                warnings.addAll(source.warnings());
                warnings.addAll(catalog.warningsOn(chosen));
            } catch (RuntimeException e) {
                source.close();
                throw e;
            }
            open.put(chosen.name(), source);
        }
        return source.table();
    }

    /** What to know before trusting the answers so far, such as that a commit log was not read. */
    public synchronized List<String> warnings() {
        return warnings.stream().map(SstkitException::forProgram).toList();
    }

    /**
     * Opens a table directory, or one SSTable by any of its files, under the folder's schema.cql.
     * {@link Inspector} has more options.
     */
    public static TableReader open(Path path) {
        return open(path, null);
    }

    /** The same under the given CQL schema, if it is not null. */
    public static TableReader open(Path path, @Nullable String schema) {
        return (schema == null ? new Inspector() : new Inspector().schema(schema)).open(path);
    }

    /**
     * Runs a query. Close its results before this reader.
     *
     * @param values one for each {@code ?}, of any class that stands for its CQL type
     * @throws io.sstkit.core.error.InvalidRequestException if Cassandra would refuse it
     */
    public Results select(String cql, Object... values) {
        return selectAt(catalog.options().clock().instant(), cql, values);
    }

    /** The same, judging at the given moment what has expired. */
    public Results selectAt(Instant now, String cql, Object... values) {
        return Query.prepare(
                        only != null ? only : tableOf(catalog.table(Query.tableOf(cql))),
                        cql,
                        now,
                        values)
                .execute();
    }

    @Override
    public synchronized void close() {
        closed = true;
        Closing.all(List.copyOf(open.values()), TableSource::close);
    }
}
