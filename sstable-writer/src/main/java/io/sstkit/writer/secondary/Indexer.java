package io.sstkit.writer.secondary;

import io.sstkit.core.schema.IndexDefinition;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.secondary.Terms;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.table.directory.Staging;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives new SSTables the side files for the secondary indexes of their schema. */
public final class Indexer {
    /** What a writing thread may use beyond its job's budget, where the heap is large enough. */
    private static final long STAGED_MEMORY = 32 << 20;

    static final long MIN_MEMORY = 2 << 20;

    private Indexer() {}

    /**
     * Indexes an SSTable that has just been written, on this thread. The two are published
     * together.
     */
    public static void indexStaged(Staging staging, Descriptor staged, TableSchema schema) {
        // A dry run keeps no data to read back.
        if (schema.indexes().isEmpty() || !staged.has(Component.DATA)) {
            return;
        }
        Runtime runtime = Runtime.getRuntime();
        long affordable = runtime.maxMemory() / 10 / runtime.availableProcessors();
        try (Table table = Table.open(List.of(staged), schema)) {
            for (IndexBuild build : buildsOf(table)) {
                build.run(staging, 1, Math.max(MIN_MEMORY, Math.min(STAGED_MEMORY, affordable)));
            }
        }
    }

    /** Indexes that would have the same postings share their files. */
    static List<IndexBuild> buildsOf(Table table) {
        Set<Long> definitions = new HashSet<>();
        List<IndexBuild> builds = new ArrayList<>();
        for (IndexDefinition index : Terms.indexesOf(table.schema())) {
            if (definitions.add(new Terms(table.schema(), index).definition())) {
                table.sstables()
                        .forEach(sstable -> builds.add(new IndexBuild(table, sstable, index)));
            }
        }
        return builds;
    }
}
