package io.sstkit.table.directory;

import io.sstkit.core.error.SstkitException;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.ComponentName;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.SSTableId;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Readability;
import io.sstkit.storage.WritableFile;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Where one job builds files out of sight. Safe for use by many threads. Every file but scratch is
 * synced when it is closed, and must be closed before it is committed. Closing the staging area
 * deletes whatever has not been committed.
 */
public final class Staging implements AutoCloseable {
    private static final String ATTACHMENT = "attachment.";
    private static final String SIDE_OF_STAGED = "side-of-staged.";
    private static final String SIDE_OF_LIVE = "side-of-live.";

    /** Ids of up to 18 digits, far above the owner's, and too many for two tasks to meet. */
    private static final long FIRST_TASK_ID = 100_000_000_000_000_000L;

    private final Folder folder;
    private final Folder scratch;
    private final AtomicLong nextId;
    private final @Nullable WriterSession session;
    private Readability limit = Readability.EVERYONE;
    private Readability schemaLimit = Readability.EVERYONE;

    Staging(Folder area, long firstId, @Nullable WriterSession session) {
        this.folder = new StagedFolder(area, true);
        this.scratch = new StagedFolder(area.child("scratch-" + Layout.uniqueName()), false);
        this.nextId = new AtomicLong(firstId);
        this.session = session;
    }

    /**
     * Joins a staging area that another process owns, given the folder at its {@link #location()}.
     * Send the {@link Descriptor#name()} of each finished SSTable to the owner, which {@linkplain
     * #adopt adopts} those that it wants. Closing deletes only this task's scratch space.
     */
    public static Staging join(Folder area) {
        long firstId = ThreadLocalRandom.current().nextLong(FIRST_TASK_ID, 9 * FIRST_TASK_ID);
        return new Staging(area, firstId, null);
    }

    /** The absolute location, for other processes to {@link #join}. */
    public String location() {
        return folder.realLocation();
    }

    /**
     * Makes all that is staged or committed here no more readable than an input. Call it before
     * writing that input's data. The SSTables of the directory itself count without being named.
     */
    public synchronized void limitTo(Readability input) {
        Readability lower = limit.and(input);
        if (!lower.everyone() && !lower.equals(limit)) {
            limit = lower;
            // Closing the area hides spills and unfinished files, whichever process writes them.
            folder.parent().orElseThrow().restrict(folder.name(), lower);
        }
    }

    /** As {@link #limitTo(Readability)}, for SSTables that are read from another directory. */
    public synchronized void limitTo(Collection<Descriptor> inputs) {
        limitTo(Descriptor.readabilityOf(inputs));
        for (Descriptor input : inputs) {
            schemaLimit = schemaLimit.and(input.folder().readability(Layout.SCHEMA));
        }
    }

    synchronized Readability schemaLimit() {
        return schemaLimit.and(limit);
    }

    synchronized Readability limit() {
        return limit;
    }

    /** A name for a new SSTable. Its id is provisional: the commit gives it the real one. */
    public Descriptor newSSTable(Version version) {
        return new Descriptor(folder, version, SSTableId.of(nextId.getAndIncrement()));
    }

    /** The SSTable that a task which joined has written under this name. */
    public Descriptor adopt(String name) {
        return ComponentName.parse(folder, name + "-" + Component.DATA.suffix())
                .map(ComponentName::sstable)
                .filter(sstable -> sstable.has(Component.DATA))
                .orElseThrow(() -> notStaged(name));
    }

    SstkitException notStaged(String name) {
        return new SstkitException(
                folder.locationOf(name)
                        + ": the staged SSTable is missing or incomplete, so nothing was published."
                        + "\nCheck that all processes see the same file system, and that nothing"
                        + " else deletes files there.");
    }

    /** A folder for spills and other files that are never published, nor synced. */
    public Folder scratch() {
        scratch.createSelf();
        return scratch;
    }

    /** Creates a file, such as of rejected records, for {@link Change#attach} to publish. */
    public WritableFile createAttachment(String name) {
        if (name.isEmpty() || name.contains("/")) {
            throw new IllegalArgumentException("Not a file name: '" + name + "'");
        }
        return folder.create(attachmentFile(name));
    }

    static String attachmentFile(String name) {
        return ATTACHMENT + name;
    }

    /**
     * Creates a side file, such as a secondary index. That of a staged SSTable is published with
     * the SSTable; that of a live one, by this area's next commit.
     *
     * @param kind up to 128 ASCII letters, digits, dots, dashes and underscores
     */
    public WritableFile createSideFile(Descriptor sstable, String kind) {
        String prefix = holds(sstable) ? SIDE_OF_STAGED : SIDE_OF_LIVE;
        return folder.create(prefix + sstable.name() + "." + SideFiles.checkKind(kind));
    }

    /** The names of an SSTable's side files here, by kind, picked from this folder's names. */
    static Map<String, String> sideFiles(Iterable<String> names, String sstable, boolean staged) {
        String prefix = (staged ? SIDE_OF_STAGED : SIDE_OF_LIVE) + sstable + ".";
        Map<String, String> files = new HashMap<>();
        for (String name : names) {
            if (name.startsWith(prefix)) {
                files.put(name.substring(prefix.length()), name);
            }
        }
        return files;
    }

    boolean holds(Descriptor sstable) {
        return sstable.folder().location().equals(folder.location());
    }

    Folder folder() {
        return folder;
    }

    /** Starts describing a commit. A staging area can serve any number of them, one at a time. */
    public Change change() {
        if (session == null) {
            throw new IllegalStateException("Only the owner of a staging area can commit");
        }
        return new Change(session, this);
    }

    @Override
    public void close() {
        Cleanup.attempt((session == null ? scratch : folder)::deleteRecursively);
    }
}
