package io.sstkit.conformance.agent;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.cassandra.db.ColumnFamilyStore;
import org.apache.cassandra.db.Keyspace;
import org.apache.cassandra.db.compaction.CompactionManager;
import org.apache.cassandra.db.compaction.CompactionManager.AllSSTableOpStatus;
import org.apache.cassandra.db.lifecycle.LifecycleTransaction;
import org.apache.cassandra.io.sstable.Descriptor;
import org.apache.cassandra.io.sstable.IVerifier;
import org.apache.cassandra.io.sstable.format.SSTableReader;
import org.apache.cassandra.service.StorageService;
import org.apache.cassandra.utils.FBUtilities;

/** What nodetool does to one table. */
final class TableOperations {
    private final ColumnFamilyStore table;

    TableOperations(String keyspace, String name) {
        table = Keyspace.open(keyspace).getColumnFamilyStore(name);
    }

    List<String> perform(String operation, List<String> args) throws Exception {
        switch (operation) {
            case "flush" -> table.forceBlockingFlush(ColumnFamilyStore.FlushReason.USER_FORCED);
            case "truncate" -> table.truncateBlockingWithoutSnapshot();
            case "import" -> importFrom(args.get(0), Boolean.parseBoolean(args.get(1)));
            case "snapshot" -> table.snapshot(args.get(0));
            case "repair" -> repair();
            case "compact" -> {
                return List.of(compact(args).toString());
            }
            case "upgrade" -> {
                return List.of(upgrade().toString());
            }
            case "verify" -> {
                IVerifier.Options extended = IVerifier.options().extendedVerification(true).build();
                return List.of(timed(() -> table.verify(extended)).toString());
            }
            case "sstables" -> {
                return table.getLiveSSTables().stream()
                        .sorted(SSTableReader.idComparator)
                        .map(SSTableReader::getFilename)
                        .toList();
            }
            case "directory" -> {
                return List.of(table.getDirectories().getDirectoryForNewSSTables().absolutePath());
            }
            default -> throw new IllegalArgumentException("no operation is named " + operation);
        }
        return List.of();
    }

    private void repair() throws Exception {
        Map<String, String> options =
                new HashMap<>(Map.of("incremental", "false", "columnFamilies", table.name));
        StorageService.instance.repair(table.getKeyspaceName(), options, List.of()).right.get();
    }

    private void importFrom(String folder, boolean verify) {
        boolean resetLevel = true;
        boolean clearRepaired = true;
        boolean invalidateCaches = true;
        boolean copyData = false;
        List<String> refused =
                table.importNewSSTables(
                        Set.of(folder),
                        resetLevel,
                        clearRepaired,
                        verify,
                        verify,
                        invalidateCaches,
                        verify,
                        copyData);
        if (!refused.isEmpty()) {
            throw new IllegalStateException("Cassandra refused to import " + refused);
        }
    }

    private Duration upgrade() throws Exception {
        boolean skipCurrentVersion = false;
        long ofAnyAge = Long.MAX_VALUE;
        boolean skipSameCompression = false;
        int allThreads = 0;
        return timed(
                () ->
                        table.sstablesRewrite(
                                skipCurrentVersion, ofAnyAge, skipSameCompression, allThreads));
    }

    private static Duration timed(Callable<AllSSTableOpStatus> operation) throws Exception {
        long start = System.nanoTime();
        AllSSTableOpStatus status = operation.call();
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        if (status != AllSSTableOpStatus.SUCCESSFUL) {
            throw new IllegalStateException("the operation ended as " + status);
        }
        LifecycleTransaction.waitForDeletions();
        return time;
    }

    /** Compacts the named Data.db files, or with none the whole table. */
    private Duration compact(List<String> dataFiles) throws Exception {
        List<Descriptor> chosen =
                table.getLiveSSTables().stream()
                        .filter(sstable -> dataFiles.contains(sstable.getFilename()))
                        .map(sstable -> sstable.descriptor)
                        .toList();
        if (chosen.size() != dataFiles.size()) {
            throw new IllegalArgumentException("not all of these are live: " + dataFiles);
        }
        long start = System.nanoTime();
        if (chosen.isEmpty()) {
            table.forceMajorCompaction();
        } else {
            long gcBefore = table.gcBefore(FBUtilities.nowInSeconds());
            CompactionManager.instance.submitUserDefined(table, chosen, gcBefore).get();
        }
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        LifecycleTransaction.waitForDeletions();
        return time;
    }
}
