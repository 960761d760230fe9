package io.sstkit.table.directory;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.ComponentName;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import io.sstkit.storage.Locations;
import io.sstkit.storage.MissingFileException;
import io.sstkit.storage.ReadableFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table directory as it was at one moment: its live SSTables, schema and state. Taking one never
 * writes. Its SSTables stay readable until it is closed, whatever writers do meanwhile; as their
 * space is not freed until then, do not keep it while idle. Safe for use by many threads.
 */
public final class DirectorySnapshot implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Layout layout;
    private final GuardedFolder folder;
    private final Contents contents;
    private final LastCommit commit;
    private final @Nullable Runnable afterClose;
    private @Nullable List<MissingSSTable> missing;
    private List<MissingSSTable> missingFromBackup = List.of();

    private DirectorySnapshot(
            Layout layout,
            GuardedFolder folder,
            Contents contents,
            LastCommit commit,
            @Nullable Runnable afterClose) {
        this.layout = layout;
        this.folder = folder;
        this.contents = contents;
        this.commit = commit;
        this.afterClose = afterClose;
    }

    public static DirectorySnapshot of(Path directory) {
        return of(Locations.folder(directory));
    }

    public static DirectorySnapshot of(Folder table) {
        DirectorySnapshot snapshot = take(new Layout(table), null, null);
        try {
            if (snapshot.contents.all().isEmpty() && snapshot.schema().isEmpty()) {
                TablesBelow.refuse(table);
            }
            return snapshot;
        } catch (RuntimeException e) {
            snapshot.close();
            throw e;
        }
    }

    /** Of the one SSTable that a file belongs to, whatever else the folder holds. */
    public static DirectorySnapshot ofSSTable(Folder table, String fileName) {
        String location = table.locationOf(fileName);
        ComponentName name = ComponentName.parse(table, fileName).orElse(null);
        if (name == null) {
            throw new InvalidRequestException(
                    location
                            + " is not part of an SSTable.\nGive a table directory, or a file"
                            + " with a name like nb-1-big-Data.db.");
        }
        DirectorySnapshot one = take(new Layout(table), name.sstable().name(), null);
        one.missing = List.of();
        return one;
    }

    static DirectorySnapshot take(
            Layout layout, @Nullable String onlySSTable, @Nullable Runnable afterClose) {
        Folder table = layout.table();
        if (!table.exists()) {
            throw new InvalidRequestException(
                    table.location()
                            + ": no such directory.\nGive the folder that holds the table's"
                            + " SSTables, such as DIR/<keyspace>/<table>.");
        }
        Backoff patience = new Backoff(table, PATIENCE);
        do {
            GuardedFolder folder = new GuardedFolder(layout);
            DirectorySnapshot snapshot = null;
            try {
                Listing first = folder.list();
                if (Layout.hasOwn(first)) {
                    FormatFile.check(layout);
                }
                LastCommit commit = LastCommit.read(layout, first);
                Contents contents = observe(layout, folder, first, commit, onlySSTable);
                if (contents != null && folder.guard(contents.live())) {
                    snapshot = new DirectorySnapshot(layout, folder, contents, commit, afterClose);
                    return snapshot;
                }
            } finally {
                if (snapshot == null) {
                    folder.close();
                }
            }
        } while (patience.pause());
        throw new SstkitException(
                table.location()
                        + " never stops changing for long enough to be listed.\nIf a node is"
                        + " running on it, take a snapshot with nodetool and read that.");
    }

    /**
     * The contents, or null if they changed under our eyes.
     *
     * <p>A listing is not atomic: it can show a new file and miss the log that makes it dead. But a
     * log is created before its files and deleted after them. So for a file that is in the first
     * and the third listing, the log is there throughout the second.
     */
    private static @Nullable Contents observe(
            Layout layout,
            Folder folder,
            Listing first,
            LastCommit commit,
            @Nullable String onlySSTable) {
        Map<String, String> logs = Contents.readLogs(layout.table(), folder.list());
        if (commit.standInLog() != null) {
            logs.put(Layout.COMMIT, commit.standInLog());
        }
        Listing after = folder.list();
        if (!first.fileNames().equals(after.fileNames())
                || !Objects.equals(commit.manifest(), LastCommit.manifestOf(layout, after))) {
            return null;
        }
        return onlySSTable == null
                ? Contents.of(folder, SSTableFiles.group(folder, after.files()), logs)
                : Contents.ofOne(folder, after, logs, onlySSTable);
    }

    /** Where a table directory keeps its attachments. */
    public static Folder attachmentsOf(Folder table) {
        return new Layout(table).attachments();
    }

    public Folder folder() {
        return layout.table();
    }

    /**
     * The live SSTables, in id order.
     *
     * @throws SstkitException if any is {@link #incomplete()}: answers without it could be wrong
     */
    public List<Descriptor> sstables() {
        if (!incomplete().isEmpty()) {
            throw new SstkitException(
                    String.join(
                                    ";\n",
                                    incomplete().stream()
                                            .map(SSTableFiles::describeMissing)
                                            .toList())
                            + ".\nRestore what is missing from a backup. If the rest are mere"
                            + " leftovers, move them out of the directory.");
        }
        List<Descriptor> sstables = new ArrayList<>();
        for (SSTableFiles sstable : contents.live()) {
            sstables.add(sstable.descriptor());
        }
        return Collections.unmodifiableList(sstables);
    }

    /** The live SSTables with their files, in id order, even if others are incomplete. */
    public List<SSTableFiles> files() {
        return contents.live();
    }

    /** The files of one of this snapshot's SSTables. */
    public SSTableFiles filesOf(Descriptor sstable) {
        return Objects.requireNonNull(contents.all().get(sstable.name()), sstable.name());
    }

    /** Components whose Data.db or Statistics.db is missing, and that no log accounts for. */
    public List<SSTableFiles> incomplete() {
        return contents.incomplete();
    }

    /** Adds to {@link #missing()} what only the manifest of a backup can tell. */
    public synchronized DirectorySnapshot ofBackup(List<MissingSSTable> lost) {
        missingFromBackup = List.copyOf(lost);
        return this;
    }

    synchronized boolean isDamagedBackup() {
        return !missingFromBackup.isEmpty();
    }

    /** What our manifest or a Cassandra snapshot's says should be here, but is not. */
    public synchronized List<MissingSSTable> missing() {
        if (missing == null) {
            List<MissingSSTable> found = new ArrayList<>(missingFromOurManifest());
            found.addAll(SnapshotManifest.missingFrom(layout.table(), contents));
            found.addAll(missingFromBackup);
            missing = List.copyOf(found);
        }
        return missing;
    }

    private List<MissingSSTable> missingFromOurManifest() {
        Manifest manifest;
        try {
            manifest = Manifest.parse(layout, commit.manifest());
        } catch (SstkitException damaged) {
            String file = layout.own().locationOf(Layout.MANIFEST);
            String problem = "is damaged, so missing SSTables would go unnoticed";
            return List.of(new MissingSSTable(Layout.MANIFEST, file, problem));
        }
        List<MissingSSTable> found = new ArrayList<>();
        for (String name : manifest.lostFrom(layout.table(), contents).keySet()) {
            String file = folder.locationOf(name + "-" + Component.DATA.suffix());
            if (!contents.holds(name)) {
                found.add(
                        new MissingSSTable(
                                name,
                                file,
                                "is missing, though the directory's manifest lists it"));
            } else if (Objects.requireNonNull(contents.all().get(name)).missing().isEmpty()) {
                found.add(
                        new MissingSSTable(
                                name,
                                file,
                                "is not the file that the directory's manifest lists: it was swapped or damaged"));
            }
        }
        return found;
    }

    /** The text of schema.cql. */
    public Optional<String> schema() {
        return Optional.ofNullable(commit.schema());
    }

    public String schemaLocation() {
        return folder.locationOf(Layout.SCHEMA);
    }

    /** The state entries, by name. */
    public Map<String, String> state() {
        return Collections.unmodifiableMap(Manifest.parse(layout, commit.manifest()).state());
    }

    /** The locations of the outboxes that commits here have had batches for. */
    public Set<String> outboxes() {
        return Manifest.parse(layout, commit.manifest()).shipped().keySet();
    }

    /** Whether these SSTables are known to be the whole table. */
    public Provenance provenance() {
        return Manifest.parse(layout, commit.manifest()).provenanceOf(contents);
    }

    /** Empty if this very SSTable has no such side file; readers must then do without. */
    public Optional<ReadableFile> openSideFile(Descriptor sstable, String kind) {
        try {
            String name = SideFiles.nameOf(sstable.name(), filesOf(sstable).fingerprint(), kind);
            return Optional.of(layout.side().open(name));
        } catch (MissingFileException none) {
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        folder.close();
        if (afterClose != null) {
            afterClose.run();
        }
    }
}
