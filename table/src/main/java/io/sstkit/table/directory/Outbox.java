package io.sstkit.table.directory;

import io.sstkit.storage.Folder;
import java.util.List;
import java.util.Locale;

/**
 * A folder of sealed batches that wait to be sent to a cluster. Several tables may share one, and
 * it may be on any file system.
 *
 * <p>A batch is a sub-folder named {@code <16 digits>-<8 hex digits>}: the time of its arrival in
 * microseconds, raised if need be so that names sort in order of arrival, and its sender. It
 * appears and disappears by one rename. Names that start with a dot are work in progress.
 */
public final class Outbox {
    private static final int NUMBER_LENGTH = 16;
    private static final int SENDER_LENGTH = 8;
    private static final String REMOVING = ".removing-";

    private final Folder folder;
    private long lastNumber;

    public Outbox(Folder folder) {
        this.folder = folder;
    }

    Folder folder() {
        return folder;
    }

    /** The batches, oldest first. Each holds {@code <keyspace>/<table>/}. */
    public List<Folder> batches() {
        return batchNames().stream().map(folder::child).toList();
    }

    private List<String> batchNames() {
        return folder.list().folders().stream().filter(Outbox::isBatchName).toList();
    }

    private static boolean isBatchName(String name) {
        return name.length() == NUMBER_LENGTH + 1 + SENDER_LENGTH
                && name.charAt(NUMBER_LENGTH) == '-'
                && name.chars().limit(NUMBER_LENGTH).allMatch(c -> c >= '0' && c <= '9');
    }

    /** Removes a batch that has been sent, if it is still there. No crash leaves a part of it. */
    public void remove(Folder batch) {
        String name = batch.name();
        if (!isBatchName(name)) {
            throw new IllegalArgumentException(batch.location() + " is not a batch");
        }
        if (folder.exists(name)) {
            folder.rename(name, folder, REMOVING + name);
        }
        folder.sync();
        for (String leftover : folder.list().folders()) {
            if (leftover.startsWith(REMOVING)) {
                folder.child(leftover).deleteRecursively();
            }
        }
    }

    /** A batch name that sorts after all that are here. */
    synchronized String nextBatchName(int sender) {
        for (String name : batchNames()) {
            lastNumber = Math.max(lastNumber, Long.parseLong(name, 0, NUMBER_LENGTH, 10));
        }
        lastNumber = Math.max(lastNumber + 1, System.currentTimeMillis() * 1000);
        return String.format(Locale.ROOT, "%016d-%08x", lastNumber, sender);
    }
}
