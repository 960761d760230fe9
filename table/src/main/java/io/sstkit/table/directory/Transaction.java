package io.sstkit.table.directory;

import io.sstkit.core.error.SstkitException;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.SSTableId;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import io.sstkit.storage.Readability;
import io.sstkit.table.directory.LogRecord.Action;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One commit, from its plan up to the moment at which it happens. {@link PendingCommit} explains
 * that moment, and does what follows it.
 *
 * <p>Invariant: no new SSTable has a durable name in the table directory before a durable log makes
 * it dead, and the log does not commit before all their names are durable. Otherwise a power cut
 * could leave a compaction's inputs dead and half of its output missing.
 */
final class Transaction {
    static final String UNFINISHED_LOG = "log";

    private final String id = Layout.uniqueName();
    private final Layout layout;
    private final Change change;
    private final Folder staging;
    private final Listing staged;
    private final Manifest previous;
    private final Contents contents;
    private final @Nullable Shipper shipper;
    private final List<Addition> additions = new ArrayList<>();
    private final Map<String, String> attachments = new LinkedHashMap<>();
    private final boolean keptHere;
    private final @Nullable String newSchema;
    private final Readability limit;
    private long nextSSTable;
    private boolean mayHaveHappened;

    /** A staged SSTable and the name that it is given. */
    private record Addition(SSTableFiles staged, Descriptor published, String fingerprint) {
        String publishedName(Listing.Entry file) {
            return published.name() + "-" + staged.suffixOf(file);
        }
    }

    /** Checks the change against the directory as it is now, and assigns ids. Writes nothing. */
    Transaction(Layout layout, Change change, Manifest previous, @Nullable Shipper shipper) {
        this.layout = layout;
        this.change = change;
        this.previous = previous;
        this.staging = change.staging.folder();
        this.staged = staging.list();
        this.limit = change.staging.limit();
        this.contents = Contents.of(layout.table());
        boolean newData = change.removed.isEmpty() && !change.added.isEmpty();
        this.shipper = newData ? shipper : null;
        this.keptHere = this.shipper == null || !this.shipper.shipOnly();
        this.nextSSTable = Math.max(previous.nextSSTable(), contents.highestId() + 1);
        checkRemovals();
        assignIds();
        this.newSchema =
                change.schemaFor(
                        additions.isEmpty()
                                ? Version.DEFAULT
                                : additions.get(0).published.version());
    }

    private void checkRemovals() {
        Set<String> live =
                contents.live().stream().map(SSTableFiles::name).collect(Collectors.toSet());
        for (String name : change.removed) {
            if (!live.contains(name)) {
                throw new SstkitException(
                        layout.table().locationOf(name)
                                + " was taken away while it was being rewritten, so nothing was"
                                + " changed.\nTry again when nothing else is moving files.");
            }
        }
    }

    private void assignIds() {
        Map<String, SSTableFiles> sstables = SSTableFiles.group(staging, staged.files());
        for (String name : change.added) {
            SSTableFiles files = sstables.get(name);
            if (files == null || !files.missing().isEmpty()) {
                throw change.staging.notStaged(name);
            }
            if (nextSSTable > Integer.MAX_VALUE) {
                throw new SstkitException(
                        layout.table().location()
                                + " has run out of the SSTable ids that Cassandra accepts.\nWrite"
                                + " to a new directory.");
            }
            SSTableId assigned = SSTableId.of(nextSSTable++);
            Descriptor published =
                    new Descriptor(layout.table(), files.descriptor().version(), assigned);
            additions.add(new Addition(files, published, files.fingerprint()));
        }
    }

    String id() {
        return id;
    }

    /** Whether the deciding step has been attempted. */
    boolean mayHaveHappened() {
        return mayHaveHappened;
    }

    /**
     * Does all that can still be undone, and then takes the one step that cannot.
     *
     * <p>A writer that loses the lock just after a check fails all the same: each step moves
     * something that its successor begins by deleting.
     */
    void decide(WriterLock lock) {
        for (String name : staged.fileNames()) {
            staging.restrict(name, limit);
        }
        if (shipper != null) {
            pack(shipper.startPacking(id));
        }
        TransactionLog log = transactionLog();
        Folder parcel = layout.work().child(id);
        parcel.createSelf();
        layout.work().restrict(id, limit);
        gather(new StagedFolder(parcel, false));
        if (!log.records().isEmpty()) {
            Layout.writeText(parcel, UNFINISHED_LOG, log.toText());
            Layout.writeText(parcel, Layout.DECISION, log.withCommit().toText());
        }
        parcel.sync();
        lock.checkHeld();
        mayHaveHappened = log.records().isEmpty();
        layout.work().rename(id, layout.own(), Layout.COMMIT);
        layout.own().sync();
        if (!log.records().isEmpty()) {
            Folder table = layout.table();
            layout.commit().rename(UNFINISHED_LOG, table, log.name());
            table.sync();
            moveSSTablesIn();
            table.sync();
            lock.checkHeld();
            mayHaveHappened = true;
            layout.commit().rename(Layout.DECISION, table, log.name());
        }
    }

    private void pack(Folder batch) {
        batch.parent().orElseThrow().restrict(batch.name(), limit);
        for (Addition addition : additions) {
            for (Listing.Entry file : addition.staged.files()) {
                staging.linkOrCopy(file.name(), batch, addition.publishedName(file));
                batch.restrict(addition.publishedName(file), limit);
            }
        }
        String schema = newSchema != null ? newSchema : LastCommit.read(layout).schema();
        if (schema != null) {
            writeSchema(batch, schema);
        }
        batch.sync();
    }

    private void writeSchema(Folder folder, String text) {
        Layout.writeText(folder, Layout.SCHEMA, text);
        Readability old = layout.table().readability(Layout.SCHEMA);
        folder.restrict(Layout.SCHEMA, change.staging.schemaLimit().and(old));
    }

    private List<Addition> localAdditions() {
        return keptHere ? additions : List.of();
    }

    private TransactionLog transactionLog() {
        List<LogRecord> records = new ArrayList<>();
        for (Addition addition : localAdditions()) {
            String path = TransactionLog.pathOf(layout.table(), addition.published.name());
            records.add(new LogRecord(Action.ADD, path, 0, addition.staged.files().size()));
        }
        for (SSTableFiles old : contents.live()) {
            if (change.removed.contains(old.name())) {
                String path = TransactionLog.pathOf(layout.table(), old.name());
                records.add(
                        new LogRecord(Action.REMOVE, path, old.lastModified(), old.files().size()));
            }
        }
        return new TransactionLog(TransactionLog.freshName(), records);
    }

    /** Collects everything that is published besides SSTables. */
    private void gather(Folder parcel) {
        Manifest manifest = nextManifest();
        Layout.writeText(parcel, Layout.MANIFEST, manifest.toText());
        parcel.restrict(Layout.MANIFEST, limit);
        if (newSchema != null && !newSchema.equals(LastCommit.read(layout).schema())) {
            writeSchema(parcel, newSchema);
        }
        Folder published = new StagedFolder(layout.attachments(), false);
        for (String name : change.attachments) {
            String unique = String.format(Locale.ROOT, "%06d-%s", manifest.sequence(), name);
            staging.rename(Staging.attachmentFile(name), parcel, PendingCommit.ATTACHMENT + unique);
            attachments.put(name, published.locationOf(unique));
        }
        List<String> names = staged.fileNames();
        for (Addition addition : localAdditions()) {
            String sstable = addition.published.name();
            Staging.sideFiles(names, addition.staged.name(), true)
                    .forEach(
                            (kind, file) -> moveSide(file, parcel, sstable, addition.staged, kind));
        }
        for (SSTableFiles live : contents.live()) {
            Staging.sideFiles(names, live.name(), false)
                    .forEach((kind, file) -> moveSide(file, parcel, live.name(), live, kind));
        }
    }

    private void moveSide(String file, Folder parcel, String name, SSTableFiles of, String kind) {
        String published = SideFiles.nameOf(name, of.fingerprint(), kind);
        staging.rename(file, parcel, PendingCommit.SIDE + published);
    }

    private Manifest nextManifest() {
        Provenance provenance = nextProvenance();
        Map<String, String> sstables = new HashMap<>();
        for (SSTableFiles live : contents.live()) {
            sstables.put(live.name(), live.fingerprint());
        }
        localAdditions().forEach(added -> sstables.put(added.published.name(), added.fingerprint));
        // What is missing stays listed, so that a later write does not erase the evidence.
        if (change.keepsState && !change.acceptsMissing) {
            sstables.putAll(previous.lostFrom(layout.table(), contents));
        }
        sstables.keySet().removeAll(change.removed);
        Map<String, String> state = new HashMap<>(change.keepsState ? previous.state() : Map.of());
        state.putAll(change.state);
        Map<String, String> shipped =
                shipper == null ? previous.shipped() : shipper.withShipment(previous.shipped(), id);
        return new Manifest(
                previous.sequence() + 1,
                id,
                nextSSTable,
                provenance,
                false,
                sstables,
                shipped,
                state);
    }

    private Provenance nextProvenance() {
        if (!keptHere) {
            return Provenance.SHARE;
        }
        if (change.vouched) {
            return Provenance.WHOLE;
        }
        Provenance current = previous.provenanceOf(contents);
        return current.isWholeTable() ? change.source : current;
    }

    /** Data.db comes last, for the tools that go by it and know nothing of logs. */
    private void moveSSTablesIn() {
        for (boolean data : new boolean[] {false, true}) {
            for (Addition addition : localAdditions()) {
                for (Listing.Entry file : addition.staged.files()) {
                    if (data == addition.staged.suffixOf(file).equals(Component.DATA.suffix())) {
                        staging.rename(file.name(), layout.table(), addition.publishedName(file));
                    }
                }
            }
        }
    }

    /** What was published, once the commit has happened. Drops the files that were only shipped. */
    Commit finish(Optional<Folder> batch) {
        Folder home = keptHere ? layout.table() : batch.orElse(layout.table());
        List<Descriptor> added = new ArrayList<>();
        long bytes = 0;
        for (Addition addition : additions) {
            added.add(addition.published.in(home));
            bytes += addition.staged.size();
            if (!keptHere) {
                Cleanup.attempt(
                        () -> addition.staged.files().forEach(f -> staging.delete(f.name())));
            }
        }
        return new Commit(List.copyOf(added), bytes, Map.copyOf(attachments), batch);
    }
}
