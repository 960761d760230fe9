package io.sstkit.writer.secondary;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.IndexDefinition;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.work.Parallel;
import io.sstkit.format.secondary.Postings;
import io.sstkit.format.secondary.Terms;
import io.sstkit.format.sstable.Table;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.storage.ReadableFile;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Builds the index files that are missing or damaged in a table's directory, and publishes them in
 * one commit.
 *
 * @param opener opens the directory's table as it is at the time
 */
public record IndexJob(Path directory, Supplier<TableSource> opener, Consumer<String> warnings) {
    /**
     * What a run did. Built, repaired and kept count side files.
     *
     * @param repaired those among the built that replace a damaged one
     * @param bytes the size of those built
     */
    public record Result(
            TableSchema table,
            List<String> indexes,
            int sstables,
            int built,
            int repaired,
            int kept,
            long bytes) {}

    public Result run(int threads, long memory) {
        Folder folder = Locations.folder(directory);
        WriterOptions access = WriterOptions.of("sstkit index");
        checkRequest(folder, access);
        try (WriterSession session = WriterSession.open(folder, access);
                TableSource open = opener.get()) {
            return build(session, open.table(), threads, memory);
        }
    }

    /** Before the directory is taken, since that would create it. */
    private void checkRequest(Folder folder, WriterOptions access) {
        if (Locations.isFile(directory)) {
            throw new InvalidRequestException(
                    directory + " is a file.\nGive the table's directory.");
        }
        try (TableSource open = opener.get()) {
            TableSchema table = open.table().schema();
            if (Terms.indexesOf(table).isEmpty()) {
                throw new InvalidRequestException(
                        "The schema of "
                                + table
                                + " declares no legacy or SAI index.\n"
                                + "Add a line such as CREATE INDEX ON "
                                + table
                                + " (column); to the directory's schema.cql, or give a schema with"
                                + " --schema.");
            }
            for (IndexDefinition index : table.indexes()) {
                if (index.kind() == IndexDefinition.Kind.CUSTOM) {
                    warnings.accept(
                            "The custom index "
                                    + index.name()
                                    + " is left out: only a node can run its class.");
                }
            }
        }
        try {
            WriterSession.checkWritable(folder, access);
        } catch (InvalidRequestException e) {
            throw new InvalidRequestException(
                    directory
                            + " is a snapshot or belongs to a node, so nothing is added to it.\n"
                            + "Queries work there by scanning. To index the data, copy it first"
                            + " with 'sstkit compact --out DIR'.",
                    e);
        }
    }

    private static Result build(WriterSession session, Table table, int threads, long memory) {
        List<IndexBuild> all = Indexer.buildsOf(table);
        List<IndexBuild> due = new ArrayList<>();
        int damaged = 0;
        for (IndexBuild build : all) {
            try {
                if (!isBuilt(build)) {
                    due.add(build);
                }
            } catch (CorruptFileException e) {
                due.add(build);
                damaged++;
            }
        }
        long bytes = due.isEmpty() ? 0 : publish(session, due, threads, memory);
        List<String> names =
                Terms.indexesOf(table.schema()).stream().map(IndexDefinition::name).toList();
        return new Result(
                table.schema(),
                names,
                table.sstables().size(),
                due.size(),
                damaged,
                all.size() - due.size(),
                bytes);
    }

    private static long publish(
            WriterSession session, List<IndexBuild> builds, int threads, long memory) {
        int atOnce =
                (int)
                        Math.max(
                                1,
                                Math.min(
                                        Math.min(threads, builds.size()),
                                        memory / Indexer.MIN_MEMORY));
        try (Staging staging = session.stage()) {
            List<Long> sizes =
                    Parallel.map(
                            builds,
                            atOnce,
                            build -> build.run(staging, threads / atOnce, memory / atOnce));
            staging.change().commit();
            return sizes.stream().mapToLong(Long::longValue).sum();
        }
    }

    private static boolean isBuilt(IndexBuild build) {
        Terms terms = build.newTerms();
        try (ReadableFile file =
                build.table().openSideFile(build.sstable(), terms.sideFileKind())) {
            if (file != null) {
                new Postings(file, terms).check();
            }
            return file != null;
        }
    }
}
