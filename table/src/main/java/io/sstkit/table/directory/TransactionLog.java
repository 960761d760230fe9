package io.sstkit.table.directory;

import io.sstkit.core.error.SstkitException;
import io.sstkit.core.row.Times;
import io.sstkit.format.version.Component;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import io.sstkit.table.directory.LogRecord.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A transaction log in Cassandra's format, written by a node or by us. If it ends in COMMIT, the
 * SSTables that it removes are dead; otherwise those that it adds are.
 *
 * <p>Records hold absolute paths, but count by name alone, so that a copied directory reads as its
 * original does.
 */
record TransactionLog(String name, List<LogRecord> records) {

    /** Matches {@code [[format-]version_]txn_<operation>_<id>.log}. */
    static boolean isLogName(String name) {
        return name.endsWith(".log")
                && !name.startsWith(".")
                && (name.startsWith("txn_") || name.contains("_txn_"));
    }

    /** A name that every release from 3.0 on accepts: a known operation and a time-based UUID. */
    static String freshName() {
        long high = Times.toUuidHighBits(System.currentTimeMillis() * 1000);
        long low = ThreadLocalRandom.current().nextLong() >>> 2 | Long.MIN_VALUE;
        return "nb_txn_compaction_" + new UUID(high, low) + ".log";
    }

    /** The path by which a record names an SSTable. A line cannot hold a line break. */
    static String pathOf(Folder table, String sstable) {
        String folder = table.realLocation().replace('\n', '?').replace('\r', '?');
        return folder + "/" + sstable + "-";
    }

    static TransactionLog parse(Folder table, String name, String text) {
        List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
        List<LogRecord> records = new ArrayList<>();
        for (String line : lines) {
            LogRecord record = LogRecord.parse(line);
            boolean last = records.size() == lines.size() - 1;
            // A crash can tear only the last line.
            if (!last && (record == null || record.isFinal())) {
                throw untrusted(table, name, "line " + (records.size() + 1) + " is damaged");
            }
            if (record != null) {
                records.add(record);
            }
        }
        return new TransactionLog(name, records);
    }

    String toText() {
        StringBuilder text = new StringBuilder();
        records.forEach(record -> text.append(record.toLine()));
        return text.toString();
    }

    TransactionLog withCommit() {
        List<LogRecord> all = new ArrayList<>(records);
        all.add(new LogRecord(Action.COMMIT, "", 0, 0));
        return new TransactionLog(name, all);
    }

    boolean isCommitted() {
        return endsWith(Action.COMMIT);
    }

    private boolean endsWith(Action action) {
        return !records.isEmpty() && records.get(records.size() - 1).action() == action;
    }

    /** The names of the SSTables that this log makes dead. */
    List<String> dead() {
        Action losing = isCommitted() ? Action.REMOVE : Action.ADD;
        return records.stream().filter(r -> r.action() == losing).map(LogRecord::sstable).toList();
    }

    /** Refuses a log that the files contradict: obeying it could throw away the only copy. */
    void checkAgainst(Folder table, Map<String, SSTableFiles> present) {
        if (endsWith(Action.ABORT) || dead().stream().noneMatch(present::containsKey)) {
            return;
        }
        // A node with several disks keeps a full copy of the log on each.
        boolean oneDisk =
                records.stream().filter(r -> !r.isFinal()).map(LogRecord::folder).distinct().count()
                        == 1;
        String here = table.realLocation() + "/";
        for (LogRecord record : records) {
            if (record.action() != Action.REMOVE) {
                continue;
            }
            SSTableFiles files = present.get(record.sstable());
            boolean writtenHere = record.folder().equals(here);
            if (isCommitted()) {
                if (writtenHere && files != null && changedSince(files, record.updateTime())) {
                    String problem = " has changed since this log marked it as replaced";
                    throw untrusted(table, name, record.sstable() + problem);
                }
            } else if ((writtenHere || oneDisk) && (files == null || !files.has(Component.DATA))) {
                String problem = ", which it was to replace, is already gone";
                throw untrusted(table, name, "it is unfinished, yet " + record.sstable() + problem);
            }
        }
    }

    /** To the second, and not counting Statistics.db, which a node rewrites when it likes. */
    private static boolean changedSince(SSTableFiles files, long updateTime) {
        for (Listing.Entry file : files.files()) {
            if (!file.name().endsWith(Component.STATISTICS.suffix())
                    && file.modifiedMillis() / 1000 > updateTime / 1000) {
                return true;
            }
        }
        return false;
    }

    private static SstkitException untrusted(Folder table, String name, String problem) {
        return new SstkitException(
                table.locationOf(name)
                        + ": this transaction log cannot be trusted: "
                        + problem
                        + ".\nIt decides which SSTables count. Keep either all that it ADDs or all"
                        + " that it REMOVEs, whichever are complete, and move the others and the"
                        + " log out of the directory.");
    }
}
