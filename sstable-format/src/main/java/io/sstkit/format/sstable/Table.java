package io.sstkit.format.sstable;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.merge.MergeCursor;
import io.sstkit.core.merge.TieBreak;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.Closing;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.ReadableFile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The SSTables of one table, open for reading as one by any number of threads. */
public final class Table implements AutoCloseable {
    /** What the inputs of one cursor may use, together, for reading ahead. */
    public static final long DEFAULT_READ_AHEAD = 8 << 20;

    private static final int MAX_READ_AHEAD_PER_SSTABLE = 256 << 10;

    private final TableSchema schema;
    private final boolean schemaGiven;
    private final Partitioner partitioner;
    private final ClusteringOrder order;
    private final List<SSTable> sstables = new ArrayList<>();

    private final SideFileOpener sideFiles;
    private final @Nullable Instant asOf;
    private final long lastWriteTime;

    /** Finds the files that are kept beside an SSTable, such as its secondary indexes. */
    public interface SideFileOpener {
        SideFileOpener NONE = (sstable, kind) -> Optional.empty();

        Optional<ReadableFile> open(Descriptor sstable, String kind);
    }

    /** Opens SSTables, oldest first, with their side files. */
    public Table(
            List<Descriptor> descriptors,
            @Nullable TableSchema given,
            TableName name,
            SideFileOpener sideFiles,
            @Nullable Instant asOf) {
        this.sideFiles = sideFiles;
        this.asOf = asOf;
        lastWriteTime = asOf == null ? Long.MAX_VALUE : Times.toMicrosClamped(asOf);
        List<Statistics> statistics = new ArrayList<>();
        List<SerializationHeader> headers = new ArrayList<>();
        List<Clustering> bounds = new ArrayList<>();
        for (Descriptor descriptor : descriptors) {
            Statistics read = Statistics.read(descriptor);
            statistics.add(read);
            headers.add(read.header());
            bounds.add(read.stats().coveredClustering().start());
            bounds.add(read.stats().coveredClustering().end());
        }
        schemaGiven = given != null;
        schema = readingSchema(given, headers, name);
        partitioner = statistics.isEmpty() ? Partitioner.MURMUR3 : statistics.get(0).partitioner();
        order = ClusteringOrder.around(schema, bounds);
        for (int i = 0; i < descriptors.size(); i++) {
            requireSamePartitioner(descriptors.get(i), statistics.get(i).partitioner());
            SchemaFit.check(schema, descriptors.get(i), headers.get(i));
            sstables.add(
                    new SSTable(
                            descriptors.get(i), statistics.get(i), schema, order, lastWriteTime));
        }
    }

    /**
     * Opens SSTables from anywhere, oldest first.
     *
     * @param schema null to take it from the headers, of which there must be one
     */
    public static Table open(
            List<Descriptor> sstables, @Nullable TableSchema schema, TableName name) {
        return new Table(sstables, schema, name, SideFileOpener.NONE, null);
    }

    public static Table open(List<Descriptor> sstables, TableSchema schema) {
        return open(sstables, schema, new TableName(schema.keyspace(), schema.name()));
    }

    private static TableSchema readingSchema(
            @Nullable TableSchema given, List<SerializationHeader> headers, TableName name) {
        if (given == null) {
            return new HeaderSchema(headers).build(name.keyspace(), name.table());
        }
        return headers.isEmpty()
                ? given
                : SchemaFit.withStoredColumns(given, new HeaderSchema(headers));
    }

    private void requireSamePartitioner(Descriptor sstable, Partitioner found) {
        if (found != partitioner) {
            throw new InvalidRequestException(
                    sstable.folder().locationOf(sstable.name())
                            + " was written with "
                            + found.simpleName()
                            + ", but "
                            + sstables.get(0)
                            + " with "
                            + partitioner.simpleName()
                            + ".\n"
                            + "They are from different clusters: keep them in separate"
                            + " directories.");
        }
    }

    /** The reading schema. Cells refer to its columns, and not to those of the schema given. */
    public TableSchema schema() {
        return schema;
    }

    /** False if the schema comes from the headers alone, with made-up names for the key columns. */
    public boolean isSchemaGiven() {
        return schemaGiven;
    }

    /** If not null, cursors leave out the writes and deletions that have a later write time. */
    public @Nullable Instant asOf() {
        return asOf;
    }

    /** {@link #asOf} in microseconds, or else the last write time there is. */
    public long lastWriteTime() {
        return lastWriteTime;
    }

    public Partitioner partitioner() {
        return partitioner;
    }

    public ClusteringOrder order() {
        return order;
    }

    public List<SSTable> sstables() {
        return List.copyOf(sstables);
    }

    /** Those of this table's SSTables that the descriptors name. */
    public List<SSTable> sstablesOf(List<Descriptor> descriptors) {
        Set<Descriptor> wanted = new HashSet<>(descriptors);
        // Removing takes each once, even if the table was opened on it twice.
        return sstables.stream().filter(sstable -> wanted.remove(sstable.descriptor())).toList();
    }

    /** Null if the SSTable has no such side file. */
    public @Nullable ReadableFile openSideFile(SSTable sstable, String kind) {
        return sideFiles.open(sstable.descriptor(), kind).orElse(null);
    }

    /** The merge of all SSTables, tombstones included. */
    public RowCursor cursor(Scan scan) {
        return cursor(sstables, scan, DEFAULT_READ_AHEAD);
    }

    /** The merge of some of this table's SSTables. It opens only those that may matter. */
    public RowCursor cursor(List<SSTable> inputs, Scan scan, long readAheadBytes) {
        return cursor(
                inputs, scan, readAheadBytes, (sstable, share) -> sstable.cursor(scan, share));
    }

    /** The same, with a function that opens each SSTable given its share of the read-ahead. */
    public RowCursor cursor(
            List<SSTable> inputs,
            Scan scan,
            long readAheadBytes,
            BiFunction<SSTable, Integer, RowCursor> opener) {
        List<SSTable> relevant = new ArrayList<>();
        for (SSTable sstable : inputs) {
            if (sstable.relevanceTo(scan) == SSTable.Relevance.MAY_HOLD) {
                relevant.add(sstable);
            }
        }
        List<RowCursor> cursors = new ArrayList<>();
        for (SSTable sstable : relevant) {
            long share = Math.min(MAX_READ_AHEAD_PER_SSTABLE, readAheadBytes / relevant.size());
            cursors.add(opener.apply(sstable, (int) share));
        }
        return merge(cursors, scan.reversed());
    }

    /** The merge of cursors on this table's SSTables. */
    public RowCursor merge(List<RowCursor> cursors, boolean reversed) {
        return MergeCursor.of(cursors, partitioner, order, reversed, TieBreak.CASSANDRA);
    }

    /**
     * Cuts a range into at most {@code parts} consecutive ones that share the SSTables' tokens
     * evenly. Together they cover all of it, so that no key is lost to a wrong first or last key.
     */
    public static List<TokenRange> split(List<SSTable> sstables, TokenRange range, int parts) {
        if (parts == 1) {
            return List.of(range);
        }
        TokenRange held = null;
        for (SSTable sstable : sstables) {
            held = held == null ? sstable.tokens() : held.span(sstable.tokens());
        }
        if (held == null || !held.overlaps(range)) {
            return List.of(range);
        }
        List<TokenRange> ranges = new ArrayList<>(held.intersect(range).split(parts));
        ranges.set(0, new TokenRange(range.first(), ranges.get(0).last()));
        int last = ranges.size() - 1;
        ranges.set(last, new TokenRange(ranges.get(last).first(), range.last()));
        return ranges;
    }

    @Override
    public void close() {
        Closing.all(sstables, SSTable::close);
    }
}
