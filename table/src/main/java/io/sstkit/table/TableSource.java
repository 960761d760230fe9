package io.sstkit.table;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.ring.Node;
import io.sstkit.core.ring.Placement;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.work.Closing;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.Folder;
import io.sstkit.storage.MeteredFolder;
import io.sstkit.storage.ReadableFile;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.MissingSSTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A table in one or more folders, as they were on opening: one schema with all its drop times, the
 * SSTables, and what is known to be missing. It never writes.
 *
 * <p>Invariant: no row is read against the evidence. What a manifest, a schema.cql or a node's own
 * schema says about the data is obeyed, or else {@link #table()} refuses.
 */
public final class TableSource implements AutoCloseable {
    private final SourceOptions options;
    private final List<Copy> copies = new ArrayList<>();
    private final List<DirectorySnapshot> owned = new ArrayList<>();
    private final Schemas schemas;
    private @Nullable Table table;
    private @Nullable LongConsumer progress;

    /** One folder's version of the table. */
    public record Copy(CopyLocation location, DirectorySnapshot snapshot) {
        public String name() {
            return location.name();
        }

        /** Says so if this is only one disk's part of a node's table. */
        public Optional<String> otherDisks() {
            return location.origin().otherDisks(location.folder());
        }
    }

    private TableSource(SourceOptions options) {
        this.options = options;
        this.schemas = new Schemas(options);
    }

    /** Opens a table directory, or the one SSTable that a file belongs to. */
    public static TableSource open(Path path, SourceOptions options) {
        return open(CopyLocation.of(path), options);
    }

    public static TableSource open(Folder folder, SourceOptions options) {
        return open(CopyLocation.of(folder), options);
    }

    public static TableSource open(CopyLocation location, SourceOptions options) {
        return openUnchecked(List.of(location), options);
    }

    /** Opens one copy or several as one table. */
    public static TableSource open(List<CopyLocation> locations, SourceOptions options) {
        return locations.size() == 1
                ? open(locations.get(0), options)
                : openCopies(locations, options);
    }

    /** Reads no SSTable yet, so that even damaged copies give their schema and files. */
    public static TableSource openUnchecked(List<CopyLocation> locations, SourceOptions options) {
        return build(options, source -> source.addUnchecked(locations));
    }

    /** Reads a snapshot that the caller keeps open, such as a writer's. */
    public static TableSource of(DirectorySnapshot snapshot, SourceOptions options) {
        TableSource source = new TableSource(options);
        source.schemas.add(snapshot, CopyOrigin.NONE);
        source.copies.add(new Copy(CopyLocation.of(snapshot.folder()), snapshot));
        return source;
    }

    /** Opens copies of one table, all of which must be readable. */
    public static TableSource openCopies(List<CopyLocation> locations, SourceOptions options) {
        requireDistinctLabels(locations);
        return build(options, source -> locations.forEach(source::addReadable));
    }

    /**
     * Opens the copies that a quorum is counted among.
     *
     * @param down hears the name of each that cannot be read, and why. It is left out, but its
     *     schema still counts if it can be read.
     */
    public static TableSource openReplicas(
            List<CopyLocation> locations,
            SourceOptions options,
            BiConsumer<String, SstkitException> down) {
        requireDistinctLabels(locations);
        Set<String> seen = new HashSet<>();
        for (CopyLocation location : locations) {
            if (!seen.add(location.realPath())) {
                throw new InvalidRequestException(
                        location.path() + " is given twice, but is only one replica.");
            }
        }
        return build(options, source -> source.addReplicas(locations, down));
    }

    /** No report could tell two copies of one name apart. */
    private static void requireDistinctLabels(List<CopyLocation> locations) {
        Set<String> labels = new HashSet<>();
        for (CopyLocation copy : locations) {
            if (copy.label() != null && !labels.add(copy.label())) {
                throw new InvalidRequestException(
                        "Two directories are called "
                                + copy.label()
                                + ".\nGive each its own name.");
            }
        }
    }

    private static TableSource build(SourceOptions options, Consumer<TableSource> steps) {
        TableSource source = new TableSource(options);
        try {
            steps.accept(source);
            return source;
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }

    private void addUnchecked(List<CopyLocation> locations) {
        for (CopyLocation location : locations) {
            copies.add(take(location));
        }
    }

    private void addReplicas(
            List<CopyLocation> locations, BiConsumer<String, SstkitException> down) {
        for (CopyLocation location : locations) {
            try {
                addReadable(location);
            } catch (SstkitException e) {
                down.accept(location.name(), e);
            }
        }
        if (copies.isEmpty()) {
            throw new SstkitException("No replica can be read.");
        }
    }

    /** Finds a copy's faults now, because {@link #table()} would fail for all copies together. */
    private void addReadable(CopyLocation location) {
        Copy copy = take(location);
        if (holdsNoTable(copy)) {
            throw new InvalidRequestException(describeNoTable(copy));
        }
        copy.snapshot.sstables().forEach(Statistics::read);
        requireWhole(copy);
        copies.add(copy);
    }

    private Copy take(CopyLocation location) {
        DirectorySnapshot snapshot = location.snapshot();
        owned.add(snapshot);
        schemas.add(snapshot, location.origin());
        return new Copy(location, snapshot);
    }

    public SourceOptions options() {
        return options;
    }

    public List<Copy> copies() {
        return List.copyOf(copies);
    }

    /** That of the first copy, which is usually the only one. */
    public DirectorySnapshot snapshot() {
        return copies.get(0).snapshot;
    }

    /** The node of each copy in turn. Two copies from one node are not two replicas. */
    public List<Node> nodesIn(Placement placement) {
        List<Node> nodes = new ArrayList<>();
        for (Copy copy : copies) {
            Node node = copy.location.nodeIn(placement);
            if (nodes.contains(node)) {
                throw new InvalidRequestException(
                        "Two directories are given for node "
                                + node
                                + ".\nGive one for each node, or take those two without --ring.");
            }
            nodes.add(node);
        }
        return nodes;
    }

    /** The given schema or else the stored one, with every known drop time. Null if neither. */
    public @Nullable TableSchema declaredSchema() {
        return schemas.declared();
    }

    /** What the folders and their node say, without the user. Null if nothing that can be read. */
    public @Nullable TableSchema storedSchema() {
        return schemas.stored();
    }

    /** What one copy and its node say by themselves. */
    public Optional<TableSchema> storedSchemaOf(Copy copy) {
        return schemas.ownOf(copy.snapshot);
    }

    /** For work that destroys data: another table's grace period would purge too much here. */
    public void requireOwnSchema() {
        TableSchema stored = storedSchema();
        TableSchema declared = declaredSchema();
        if (stored != null && declared != null && !stored.name().equals(declared.name())) {
            throw new InvalidRequestException(
                    "The schema given is that of "
                            + declared.cqlName()
                            + ", but "
                            + (snapshot().schema().isPresent()
                                    ? snapshot().schemaLocation()
                                    : "its node")
                            + " describes "
                            + stored.cqlName()
                            + ".\nGive this table's schema, or leave out --schema.");
        }
    }

    /** The SSTables of all copies as one table, which closes with this source. */
    public synchronized Table table() {
        if (table == null) {
            List<Descriptor> sstables = new ArrayList<>();
            for (Copy copy : copies) {
                sstables.addAll(copy.snapshot.sstables());
            }
            table = openTable(sstables, declaredSchema());
        }
        return table;
    }

    /**
     * Opens SSTables of this source that the caller has chosen or wrapped. The caller closes it.
     *
     * @param schema usually {@link #declaredSchema()}; null shows the files as they are stored
     */
    public Table openTable(List<Descriptor> sstables, @Nullable TableSchema schema) {
        for (Copy copy : copies) {
            requireWhole(copy);
        }
        if (schema == null && sstables.isEmpty()) {
            throw new InvalidRequestException(describeNoTable(copies.get(0)));
        }
        return new Table(
                progress == null ? sstables : metered(sstables, progress),
                schema,
                TableName.of(snapshot().folder()),
                this::openSideFile,
                options.asOf());
    }

    /**
     * Has the tables that are opened from now on tell, from any thread, how much data they read.
     */
    public void reportReadsTo(LongConsumer bytes) {
        progress = bytes;
    }

    /** The stored bytes of Data.db in all copies, which is what one scan reads. */
    public long dataBytes() {
        return copies.stream()
                .flatMap(copy -> copy.snapshot.files().stream())
                .mapToLong(files -> files.entry(Component.DATA).orElseThrow().size())
                .sum();
    }

    private static List<Descriptor> metered(List<Descriptor> sstables, LongConsumer progress) {
        ObjIntConsumer<String> meter =
                (file, bytes) ->
                        progress.accept(file.endsWith(Component.DATA.suffix()) ? bytes : 0);
        return sstables.stream().map(it -> it.in(new MeteredFolder(it.folder(), meter))).toList();
    }

    private Optional<ReadableFile> openSideFile(Descriptor sstable, String kind) {
        return copies.size() == 1 ? snapshot().openSideFile(sstable, kind) : Optional.empty();
    }

    private void requireWhole(Copy copy) {
        if (!options.acceptMissing() && !copy.snapshot.missing().isEmpty()) {
            throw new SstkitException(
                    MissingSSTable.describe(copy.snapshot.missing())
                            + "\nWithout it, rows may be lost and deleted rows may come back.\n"
                            + MissingSSTable.advice(copy.snapshot));
        }
        Optional<String> otherDisks =
                options.acceptMissing() ? Optional.empty() : copy.otherDisks();
        if (otherDisks.isPresent()) {
            throw new InvalidRequestException(
                    otherDisks.get()
                            + "\nGive all the node's disks as sources. To go on with this part alone, give --accept-missing.");
        }
    }

    private boolean holdsNoTable(Copy copy) {
        return copy.snapshot.sstables().isEmpty() && !schemas.isStoredFor(copy.snapshot);
    }

    private static String describeNoTable(Copy copy) {
        return copy.location.path()
                + " holds neither SSTables nor a schema.cql.\n"
                + "Give the folder that holds the table's files, such as DIR/<keyspace>/<table>.";
    }

    /** What the user should know about {@link #table()} before trusting an answer. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        TableSchema reading = table().schema();
        for (Copy copy : copies) {
            // A node's folder for a table without rows looks just like a wrong path.
            if (holdsNoTable(copy)) {
                warnings.add(describeNoTable(copy));
            }
            if (!copy.snapshot.missing().isEmpty()) {
                warnings.add(MissingSSTable.describe(copy.snapshot.missing()));
            }
            copy.otherDisks().ifPresent(warnings::add);
        }
        if (table().isSchemaGiven()) {
            SchemaGaps.unknownColumns(requireNonNull(declaredSchema()), reading)
                    .ifPresent(warnings::add);
        }
        historyWarning().ifPresent(warnings::add);
        return warnings;
    }

    /** For a table that is read as of an instant, says so if older versions may be gone. */
    public Optional<String> historyWarning() {
        return Optional.ofNullable(options.asOf())
                .flatMap(asOf -> new HistoryGaps(this, asOf).ofVersions());
    }

    /** Says what the key columns are called, if no schema names them. */
    public Optional<String> note() {
        return table().isSchemaGiven()
                ? Optional.empty()
                : Optional.of(SchemaGaps.madeUpKeyNames(table().schema()));
    }

    @Override
    public synchronized void close() {
        try {
            if (table != null) {
                table.close();
            }
        } finally {
            Closing.all(owned, DirectorySnapshot::close);
        }
    }
}
