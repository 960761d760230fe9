package io.sstkit.compactor;

import io.sstkit.compactor.restore.RestoreJob;
import io.sstkit.compactor.restore.RestoreTarget;
import io.sstkit.compactor.restore.RestoredTable;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.ring.Replication;
import io.sstkit.core.ring.Ring;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.table.catalog.Catalog;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes tables out of nodes, snapshots or Medusa backups, as {@code sstkit restore} does. Replicas
 * are merged into one copy, with all write times and tombstones. After a failure or an
 * interruption, the same call carries on with the tables that are left.
 *
 * <pre>{@code
 * new Restore(Path.of("s3://backups/prod"))
 *         .backup("monday")
 *         .tables("shop.orders")
 *         .as("shop.orders_monday")
 *         .into(Path.of("restored"));
 * }</pre>
 */
public final class Restore extends CopyJob<Restore> {
    private final List<Path> sources;
    private List<String> tables = List.of();
    private @Nullable String as;
    private @Nullable Ring ring;
    private @Nullable Replication replication;

    /**
     * What a restore left in its output.
     *
     * @param directories {@code out/<keyspace>/<table>} for each table, or with a ring {@code
     *     out/<node>/<keyspace>/<table>}
     * @param schema the CQL that creates the tables
     * @param hasGaps whether the nodes at hand are known not to cover their ring, or one lacks a
     *     table
     * @param warnings what to know before importing
     */
    public record Outcome(
            List<String> directories, String schema, boolean hasGaps, List<String> warnings) {}

    /** Several sources are a node's disks, or replicas. */
    public Restore(Path source, Path... more) {
        sources = Stream.concat(Stream.of(source), Stream.of(more)).toList();
    }

    /** Each is {@code keyspace.table} or a keyspace. Default: all but the system keyspaces. */
    public Restore tables(String... names) {
        tables = List.of(names);
        return this;
    }

    /** Leaves out all writes and deletions with a later write time. */
    public Restore asOf(Instant time) {
        options = options.withAsOf(time);
        return this;
    }

    /** A new name: {@code keyspace.table} for one table, or {@code keyspace} for one keyspace. */
    public Restore as(String name) {
        as = name;
        return this;
    }

    /** Cuts the tables for the cluster whose {@code nodetool ring} prints this text. */
    public Restore ring(String nodetoolRing) {
        ring = Ring.parse("ring", nodetoolRing);
        return this;
    }

    /**
     * That of the new keyspace, as in CREATE KEYSPACE or as {@code dc1:3}. Default: the source's.
     */
    public Restore replication(String map) {
        replication = Replication.parse(map);
        return this;
    }

    /** Writes the tables below a folder, and only reads the sources. */
    public Outcome into(Path out) {
        Catalog catalog = Catalog.ofPaths(sources, options);
        Set<String> warnings = new LinkedHashSet<>(catalog.warnings());
        List<RestoredTable> done = new ArrayList<>();
        RestoreTarget target = new RestoreTarget(Locations.folder(out), as, ring, replication);
        new RestoreJob(catalog, tables, target, format, resources)
                .run(false, warnings::add, done::add);
        return new Outcome(
                done.stream()
                        .flatMap(table -> table.directories().stream())
                        .map(Folder::location)
                        .toList(),
                TableSchema.toCql(done.stream().map(RestoredTable::schema).toList()),
                done.stream().anyMatch(table -> !table.findings().isEmpty()),
                warnings.stream().map(SstkitException::forProgram).toList());
    }
}
