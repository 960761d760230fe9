package io.sstkit.conformance.agent;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.cassandra.cql3.QueryProcessor;
import org.apache.cassandra.db.ColumnFamilyStore;
import org.apache.cassandra.db.Keyspace;
import org.apache.cassandra.db.compaction.CompactionManager;
import org.apache.cassandra.db.compaction.CompactionManager.AllSSTableOpStatus;
import org.apache.cassandra.db.lifecycle.LifecycleTransaction;
import org.apache.cassandra.io.sstable.Descriptor;
import org.apache.cassandra.io.sstable.format.SSTableReader;
import org.apache.cassandra.service.StorageService;
import org.apache.cassandra.utils.FBUtilities;

/** What nodetool does to one table. */
final class TableOperations {
    private static final long FREE_IDS = 1_000_000;

    private final String keyspace;
    private final ColumnFamilyStore table;

    TableOperations(String keyspace, String name) {
        this.keyspace = keyspace;
        table = Keyspace.open(keyspace).getColumnFamilyStore(name);
    }

    List<String> perform(String operation, List<String> args) throws Exception {
        switch (operation) {
            case "flush" -> StorageService.instance.forceKeyspaceFlush(keyspace, table.name);
            case "truncate" -> {
                table.truncateBlockingWithoutSnapshot();
                LifecycleTransaction.waitForDeletions();
            }
            case "import" -> importFrom(args.get(0), Boolean.parseBoolean(args.get(1)));
            case "snapshot" ->
                    StorageService.instance.takeSnapshot(
                            args.get(0), Map.of(), keyspace + "." + table.name);
            case "train" -> OtherReleases.trainDictionary(table);
            case "repair" -> repair();
            case "compact" -> {
                return List.of(compact(args).toString());
            }
            case "upgrade" -> {
                return List.of(upgrade().toString());
            }
            case "verify" -> {
                return List.of(timed(this::verify).toString());
            }
            case "page" -> {
                return List.of(page().toString());
            }
            case "sstables" -> {
                return table.getLiveSSTables().stream()
                        .map(SSTableReader::getFilename)
                        .sorted(Comparator.comparingLong(TableOperations::idOf))
                        .toList();
            }
            case "directory" -> {
                return List.of(directory().toString());
            }
            default -> throw new IllegalArgumentException("no operation is named " + operation);
        }
        return List.of();
    }

    /** The number in the name of a file such as nb-7-big-Data.db. */
    private static long idOf(String file) {
        return Long.parseLong(Path.of(file).getFileName().toString().split("-")[1]);
    }

    private Path directory() throws Exception {
        return Path.of(
                        OtherReleases.call(table.getDirectories(), "getDirectoryForNewSSTables")
                                .toString())
                .toAbsolutePath();
    }

    @SuppressWarnings("deprecation") // The one form that every release has.
    private AllSSTableOpStatus verify() throws Exception {
        boolean extended = true;
        int status = StorageService.instance.verify(extended, keyspace, table.name);
        return status == 0 ? AllSSTableOpStatus.SUCCESSFUL : AllSSTableOpStatus.ABORTED;
    }

    /** Before 4.0 there is no import. Files are put in place, under ids that are free. */
    private void refreshFrom(String folder) throws Exception {
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            for (Path file : files.toList()) {
                String[] parts = file.getFileName().toString().split("-");
                parts[1] = Long.toString(FREE_IDS + idOf(file.toString()));
                Files.move(file, directory().resolve(String.join("-", parts)));
            }
        }
        OtherReleases.call(table, "loadNewSSTables");
    }

    private void repair() throws Exception {
        Map<String, String> options =
                new HashMap<>(Map.of("incremental", "false", "columnFamilies", table.name));
        StorageService.instance.repair(keyspace, options, List.of()).right.get();
    }

    private void importFrom(String folder, boolean verify) throws Exception {
        if (OtherReleases.isVersion3()) {
            refreshFrom(folder);
            return;
        }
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

    /** In pages of the size that drivers ask for. */
    private Duration page() {
        long start = System.nanoTime();
        QueryProcessor.executeInternalWithPaging("SELECT * FROM " + table.metadata(), 5000)
                .forEach(row -> {});
        return Duration.ofNanos(System.nanoTime() - start);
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
