package io.sstkit.table.directory;

import io.sstkit.core.error.SstkitException;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Deletes what is dead. Nothing here changes what a reader or a node would see. */
final class Cleanup {
    private Cleanup() {}

    /**
     * Runs a step that only tidies up, even on an interrupted thread. Its failure must not mask the
     * outcome of the work, and costs only space until the next writer tries again.
     */
    static void attempt(Runnable step) {
        boolean interrupted = Thread.interrupted();
        try {
            step.run();
        } catch (SstkitException e) {
            // It is left for the next writer.
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Deletes dead SSTables, then their logs and side files.
     *
     * @return false if some had to stay because readers may be using them
     */
    static boolean sweep(Layout layout) {
        Folder table = layout.table();
        Contents contents = Contents.of(table);
        // No reader can be using the SSTables of a transaction that did not commit.
        List<String> replacing =
                contents.logs().stream()
                        .filter(log -> log.isCommitted() && !log.dead().isEmpty())
                        .map(TransactionLog::name)
                        .toList();
        Set<String> waiting = new HashSet<>(replacing);
        Readers.doneWith(layout, replacing).forEach(waiting::remove);
        Set<String> remaining = new HashSet<>(contents.all().keySet());
        List<TransactionLog> due = new ArrayList<>();
        List<Listing.Entry> doomed = new ArrayList<>();
        for (TransactionLog log : contents.logs()) {
            if (!waiting.contains(log.name())) {
                due.add(log);
                for (String name : log.dead()) {
                    SSTableFiles sstable = contents.all().get(name);
                    if (sstable != null && remaining.remove(name)) {
                        doomed.addAll(sstable.files());
                    }
                }
            }
        }
        // Oldest first: a node checks the time of the newest remaining file against the log.
        doomed.sort(Comparator.comparingLong(Listing.Entry::modifiedMillis));
        if (!doomed.isEmpty()) {
            table.sync(); // A crashed writer's verdict may not be durable yet.
            doomed.forEach(file -> table.delete(file.name()));
        }
        if (due.stream().anyMatch(log -> !log.dead().isEmpty())) {
            table.sync(); // Were a log to go and a file to stay, the file would come to life.
        }
        due.forEach(log -> table.delete(log.name()));
        SideFiles.retain(layout, remaining);
        return waiting.isEmpty();
    }
}
