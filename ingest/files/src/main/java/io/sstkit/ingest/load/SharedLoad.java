package io.sstkit.ingest.load;

import io.sstkit.core.error.SstkitException;
import io.sstkit.core.work.Closing;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.writer.publish.TableWriter;
import io.sstkit.writer.publish.WriteGate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One load into all its tables. Each input is read once, and a record that one table cannot take is
 * bad for all, so that they stay alike. Nothing is committed before every table's SSTables are
 * written.
 *
 * <p>Each table remembers its own files. One that lags behind the others, because it is new or a
 * crash came between two commits, has its inputs read for it alone.
 */
final class SharedLoad implements AutoCloseable {
    private final LoadOptions options;
    private final List<LoadRun> tables;

    /** The tables that need the same inputs. */
    private final Collection<List<LoadRun>> groups;

    SharedLoad(LoadOptions options, List<LoadRun> tables) {
        this.options = options;
        this.tables = tables;
        if (tables.stream().anyMatch(LoadRun::knowsRejects)) {
            // Mended rejects go only to the tables of the load that rejected them.
            tables.stream().filter(table -> !table.knowsRejects()).forEach(LoadRun::takeNothing);
        }
        groups =
                tables.stream()
                        .collect(
                                Collectors.groupingBy(
                                        LoadRun::inputs, LinkedHashMap::new, Collectors.toList()))
                        .values();
    }

    /** Reads and checks all records, and writes nothing. Takes a gate for each table. */
    List<LoadResult> check(List<WriteGate> gates) {
        for (int i = 0; i < tables.size(); i++) {
            tables.get(i).beginDryRun(gates.get(i));
        }
        groups.forEach(this::read);
        tables.forEach(LoadRun::prepare);
        return tables.stream().map(LoadRun::finish).toList();
    }

    /** Publishes all records but the rejects that are allowed. Takes a writer for each table. */
    List<LoadResult> publishTo(List<TableWriter> writers) {
        Function<LoadRun, TableWriter> writerOf = table -> writers.get(tables.indexOf(table));
        for (List<LoadRun> group : groups) {
            // Mended rejects are known by the time of their load, so all its tables need the same.
            OptionalLong time =
                    group.size() == 1
                            ? OptionalLong.empty()
                            : group.stream()
                                    .map(writerOf)
                                    .mapToLong(writer -> writer.nextLoadTime(options.clock))
                                    .max();
            group.forEach(table -> table.begin(writerOf.apply(table), time));
        }
        groups.forEach(this::read);
        options.progress.start("Writing", -1);
        tables.forEach(LoadRun::prepare);
        List<LoadResult> results = new ArrayList<>();
        try {
            tables.forEach(table -> results.add(table.finish()));
        } catch (SstkitException e) {
            throw results.isEmpty() ? e : partial(results, e);
        }
        return results;
    }

    private void read(List<LoadRun> group) {
        FieldBinder binder =
                options.reading.binder(
                        tables.stream().map(table -> table.schema).toList(), options.clock);
        Rejects rejects = new Rejects(options.errors);
        try (ChunkQueue chunks = new ChunkQueue(group.get(0).inputs(), options, binder)) {
            new ParallelReader(options, chunks, rejects, tables, group).read();
            group.forEach(table -> table.endReading(chunks, rejects));
        }
    }

    private static SstkitException partial(List<LoadResult> done, SstkitException failure) {
        return new SstkitException(
                failure.getMessage()
                        + "\nOnly these tables have the load: "
                        + done.stream().map(LoadResult::table).collect(Collectors.joining(", "))
                        + ". Run it again for the others; --skip-loaded, if it was given, does just that.",
                failure);
    }

    @Override
    public void close() {
        Closing.all(tables, LoadRun::close);
    }
}
