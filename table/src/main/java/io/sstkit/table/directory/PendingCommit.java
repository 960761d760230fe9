package io.sstkit.table.directory;

import io.sstkit.storage.Folder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The folder {@code .sstkit/commit}: all that a commit publishes besides SSTables.
 *
 * <p>It appears whole, by one rename. It then holds the <em>decision</em>: the transaction log with
 * its COMMIT line. The commit happens when the decision is renamed over the unfinished log in the
 * table directory. That one atomic step tells Cassandra, by the log's arrival, and tells us, by the
 * file's absence here; and our half stays true after a node has acted on the log and deleted it. A
 * commit that changes no SSTables has no decision, and so happens when the folder appears.
 */
final class PendingCommit {
    /** Prefixes for the files that are bound for the folders of attachments and side files. */
    static final String ATTACHMENT = "attachment.";

    static final String SIDE = "side.";

    private PendingCommit() {}

    /** Completes the pending commit if it has happened, and drops it if not. Can be repeated. */
    static void settle(Layout layout) {
        Folder commit = layout.commit();
        if (!commit.exists()) {
            return;
        }
        if (commit.exists(Layout.MANIFEST) && isDecided(layout)) {
            complete(layout);
            return;
        }
        String standIn = standInLog(layout);
        if (standIn != null) {
            Layout.writeText(layout.table(), TransactionLog.freshName(), standIn);
            layout.table().sync();
        }
        // The manifest goes first: left without the decision, it would pass for committed.
        commit.delete(Layout.MANIFEST);
        commit.sync();
        layout.own().sync(); // In case it is gone because a completion got as far as moving it.
        commit.deleteRecursively();
    }

    /**
     * Whether the decision has reached the table directory. An object store renames by copying and
     * then deleting, so there a crash can leave it in both places.
     */
    static boolean isDecided(Layout layout) {
        String decision = Layout.readText(layout.commit(), Layout.DECISION);
        return decision == null
                || Contents.readLogs(layout.table(), layout.table().list()).values().stream()
                        .anyMatch(log -> log.strip().equals(decision.strip()));
    }

    /**
     * For a commit that is not decided: its unfinished log, if the table directory has lost that. A
     * store whose overwrite is not atomic can lose or tear the log at the deciding step, which
     * would bring the new SSTables to life beside the old. A node deletes the log on purpose.
     */
    static @Nullable String standInLog(Layout layout) {
        String decision = Layout.readText(layout.commit(), Layout.DECISION);
        if (decision == null
                || !layout.commit().exists(Layout.MANIFEST)
                || layout.commit().exists(Transaction.UNFINISHED_LOG)
                || DirectoryKind.of(layout.table()) == DirectoryKind.NODE_DATA) {
            return null;
        }
        String unfinished = decision.substring(0, decision.stripTrailing().lastIndexOf('\n') + 1);
        return Contents.readLogs(layout.table(), layout.table().list()).containsValue(unfinished)
                ? null
                : unfinished;
    }

    private static void complete(Layout layout) {
        Folder commit = layout.commit();
        layout.table().sync(); // Makes the decision durable before anything that follows from it.
        List<String> names = commit.list().fileNames();
        if (names.size() > 1) {
            layout.own().sync();
        }
        moveAll(commit, names, ATTACHMENT, layout.attachments());
        moveAll(commit, names, SIDE, layout.side());
        if (names.contains(Layout.SCHEMA)) {
            commit.rename(Layout.SCHEMA, layout.table(), Layout.SCHEMA);
            layout.table().sync();
        }
        // Last, because the folder counts for as long as it holds the manifest.
        commit.rename(Layout.MANIFEST, layout.own(), Layout.MANIFEST);
        layout.own().sync();
        commit.deleteRecursively();
    }

    private static void moveAll(Folder commit, List<String> names, String prefix, Folder target) {
        List<String> bound = names.stream().filter(name -> name.startsWith(prefix)).toList();
        if (!bound.isEmpty()) {
            Folders.createDurably(target);
            bound.forEach(name -> commit.rename(name, target, name.substring(prefix.length())));
        }
        if (target.exists()) {
            target.sync(); // Also for an earlier attempt, which may have moved them and died.
        }
    }
}
