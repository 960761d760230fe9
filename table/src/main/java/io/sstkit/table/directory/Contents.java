package io.sstkit.table.directory;

import io.sstkit.core.error.SstkitException;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import io.sstkit.storage.MissingFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a folder's files amount to. This is the one place that decides which SSTables are live, and
 * it asks only the folder and the transaction logs in it.
 *
 * @param all every SSTable with a file in the folder, dead ones too, by name
 * @param live in id order
 * @param incomplete not dead, but without Data.db or Statistics.db
 */
record Contents(
        Map<String, SSTableFiles> all,
        List<SSTableFiles> live,
        List<SSTableFiles> incomplete,
        List<TransactionLog> logs) {

    /** For the writer, under whom nothing changes. */
    static Contents of(Folder table) {
        Listing listing = table.list();
        Map<String, SSTableFiles> all = SSTableFiles.group(table, listing.files());
        return of(table, all, readLogs(table, listing));
    }

    static Contents of(Folder table, Map<String, SSTableFiles> all, Map<String, String> logTexts) {
        List<TransactionLog> logs = new ArrayList<>();
        Set<String> dead = new HashSet<>();
        for (Map.Entry<String, String> text : logTexts.entrySet()) {
            TransactionLog log = TransactionLog.parse(table, text.getKey(), text.getValue());
            log.checkAgainst(table, all);
            dead.addAll(log.dead());
            logs.add(log);
        }
        List<SSTableFiles> inOrder = new ArrayList<>(all.values());
        inOrder.sort((a, b) -> a.descriptor().compareTo(b.descriptor()));
        List<SSTableFiles> live = new ArrayList<>();
        List<SSTableFiles> incomplete = new ArrayList<>();
        for (SSTableFiles sstable : inOrder) {
            if (dead.contains(sstable.name())) {
                continue;
            }
            if (sstable.missing().isEmpty()) {
                live.add(sstable);
            } else if (sstable.hasAnyComponent()) {
                incomplete.add(sstable);
            }
        }
        return new Contents(all, List.copyOf(live), List.copyOf(incomplete), logs);
    }

    /** Of one SSTable, whose neighbours may be of any version and in any state. */
    static Contents ofOne(
            Folder table, Listing listing, Map<String, String> logTexts, String sstable) {
        for (Map.Entry<String, String> text : logTexts.entrySet()) {
            TransactionLog log = TransactionLog.parse(table, text.getKey(), text.getValue());
            if (log.dead().contains(sstable)) {
                throw new SstkitException(
                        table.locationOf(sstable)
                                + " is not part of the table: by "
                                + log.name()
                                + (log.isCommitted() ? " it is replaced" : " it is unfinished")
                                + ".\nGive the directory instead, or copy the SSTable elsewhere.");
            }
        }
        List<Listing.Entry> files = new ArrayList<>(listing.files());
        files.removeIf(file -> !file.name().startsWith(sstable + "-"));
        if (files.isEmpty()) {
            throw new MissingFileException("read", table.locationOf(sstable), null);
        }
        return of(table, SSTableFiles.group(table, files), Map.of());
    }

    /** The text of each transaction log that is still there, by name. */
    static Map<String, String> readLogs(Folder table, Listing listing) {
        Map<String, String> logs = new LinkedHashMap<>();
        for (Listing.Entry file : listing.files()) {
            if (TransactionLog.isLogName(file.name())) {
                String text = Layout.readText(table, file.name());
                if (text != null) {
                    logs.put(file.name(), text);
                }
            }
        }
        return logs;
    }

    /** Whether the SSTable is here and not dead, even if it is incomplete. */
    boolean holds(String name) {
        SSTableFiles files = all.get(name);
        return files != null
                && files.hasAnyComponent()
                && logs.stream().noneMatch(log -> log.dead().contains(name));
    }

    /** The highest numeric id that any file here has, or 0. */
    long highestId() {
        return all.values().stream()
                .map(sstable -> sstable.descriptor().id())
                .mapToLong(id -> id.isNumeric() ? id.number() : 0)
                .max()
                .orElse(0);
    }
}
