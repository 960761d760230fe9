package io.sstkit.writer.publish;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.storage.Folder;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.output.Share;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Holds a table directory in order to add data to it.
 *
 * <pre>{@code
 * try (TableWriter table = TableWriter.open(out, schema, options, WriterOptions.of("my job"));
 *         Publication load = table.beginLoad(Clock.systemUTC(), OptionalLong.empty())) {
 *     load.sorter().append(batch);
 *     load.publish(change -> {});
 * }
 * }</pre>
 */
public final class TableWriter implements AutoCloseable {
    private final ShareDirectories directories;
    private final WriteGate gate;
    private final WriteOptions options;
    private final boolean heldSSTables;

    private TableWriter(ShareDirectories directories, WriteGate gate, WriteOptions options) {
        this.directories = directories;
        this.gate = gate;
        this.options = options;
        this.heldSSTables = gate.hasHeldSSTables();
    }

    /**
     * Takes {@code out/<keyspace>/<table>/}, creating it if need be.
     *
     * @throws InvalidRequestException if the table cannot be written, or the schema does not fit
     *     the one that is stored there
     */
    public static TableWriter open(
            Folder out, TableSchema schema, WriteOptions options, WriterOptions access) {
        return open(out, List.of(), schema, options, access);
    }

    /**
     * Takes {@code out/<share>/<keyspace>/<table>/} for each share, or with none the one directory.
     * State entries and attachments go to the last share, whose commit completes a publication.
     */
    public static TableWriter open(
            Folder out,
            List<Share> shares,
            TableSchema schema,
            WriteOptions options,
            WriterOptions access) {
        WriteGate gate = new WriteGate(schema, options);
        ShareDirectories directories = ShareDirectories.open(out, schema, shares, access);
        try {
            directories.look(gate::inspect);
            return new TableWriter(directories, gate, options);
        } catch (RuntimeException e) {
            directories.close();
            throw e;
        }
    }

    /** The table's directory under an output folder. */
    public static Folder folderIn(Folder out, TableSchema schema) {
        return out.child(schema.keyspace()).child(schema.name());
    }

    /** Mutations must use this schema's columns: it may hold dropped ones that the given lacks. */
    public TableSchema schema() {
        return gate.schema();
    }

    public WriteOptions options() {
        return options;
    }

    /** For other work on the directory meanwhile, such as compaction. */
    public WriterSession session() {
        return sessions().get(sessions().size() - 1);
    }

    /** That of each share, or else the only one. */
    public List<WriterSession> sessions() {
        return directories.sessions();
    }

    /** The state entries as last committed. */
    public Map<String, String> state() {
        try (DirectorySnapshot now = session().snapshot()) {
            return now.state();
        }
    }

    /** Whether the directory held SSTables when it was taken. */
    boolean heldSSTables() {
        return heldSSTables;
    }

    /** Whether the directory holds SSTables now. */
    public boolean hasSSTables() {
        for (WriterSession each : sessions()) {
            try (DirectorySnapshot now = each.snapshot()) {
                if (!now.sstables().isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Starts a publication whose records all bring their own write times, with so many bytes to
     * sort in.
     */
    public Publication begin(WriteClock clock, long memory) {
        return new Publication(
                this, options.withMemory(memory), gate(false).guard(clock), null, false);
    }

    /**
     * Starts a load. Unless a write time is given, its writes and deletions are newer than all that
     * the directory has held, and it is not published before the clock has reached their time.
     */
    public Publication beginLoad(Clock clock, OptionalLong writeTime) {
        return beginLoad(clock, writeTime, false);
    }

    /** The same. A load that overwrites replaces all SSTables, whose times thus do not count. */
    public Publication beginLoad(Clock clock, OptionalLong writeTime, boolean overwrites) {
        WriteClock times = gate(overwrites).timesOfLoad(clock, writeTime);
        return new Publication(
                this, options, times, writeTime.isEmpty() ? clock : null, overwrites);
    }

    /** As {@link #beginLoad}, for a load that has already been given a time in another table. */
    public Publication beginLoadFrom(long loadTime, Clock clock) {
        Clock then = Clock.fixed(Times.ofMicros(loadTime), ZoneOffset.UTC);
        return new Publication(
                this, options, gate(false).timesOfLoad(then, OptionalLong.empty()), clock, false);
    }

    /** The write time that a load would get if it began now. */
    public long nextLoadTime(Clock clock) {
        return gate(false).timesOfLoad(clock, OptionalLong.empty()).loadTime();
    }

    /** The gate as of the last commit, or as if the directory were new. */
    WriteGate gate(boolean asNew) {
        directories.look(gate::update);
        return asNew ? new WriteGate(schema(), options) : gate;
    }

    StagedShares stage() {
        return directories.stage();
    }

    @Override
    public void close() {
        directories.close();
    }
}
