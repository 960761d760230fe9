package io.sstkit.tools.cli;

import io.sstkit.core.work.Closing;
import io.sstkit.format.directory.DirectorySnapshot;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.version.Descriptor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several directories that hold copies of one table, open for reading as one. */
public final class OpenCopies implements AutoCloseable {
    private final List<DirectorySnapshot> snapshots = new ArrayList<>();
    private final List<Descriptor> sstables = new ArrayList<>();
    private @Nullable Table table;

    /** Returns the directory's SSTables. If it throws, the directory is left out. */
    public List<Descriptor> add(Path directory) {
        DirectorySnapshot snapshot = DirectorySnapshot.of(directory);
        try {
            TableOpener.requireTable(directory, snapshot);
            // Opening all copies as one table would fail as a whole.
            snapshot.sstables().forEach(Statistics::read);
        } catch (RuntimeException e) {
            snapshot.close();
            throw e;
        }
        snapshots.add(snapshot);
        sstables.addAll(snapshot.sstables());
        return snapshot.sstables();
    }

    /** Opens what has been added, under the schema of the first directory that has one. */
    public Table open(TableOpener opener, Console console) {
        DirectorySnapshot withSchema =
                snapshots.stream()
                        .filter(snapshot -> snapshot.schema().isPresent())
                        .findFirst()
                        .orElse(snapshots.get(0));
        table = opener.open(withSchema, sstables, console);
        return table;
    }

    @Override
    public void close() {
        try {
            if (table != null) {
                table.close();
            }
        } finally {
            Closing.all(snapshots, DirectorySnapshot::close);
        }
    }
}
