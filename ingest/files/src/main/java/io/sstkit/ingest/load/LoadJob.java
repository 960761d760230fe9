package io.sstkit.ingest.load;

import io.sstkit.compactor.Report;
import io.sstkit.compactor.job.OutputFormat;
import io.sstkit.compactor.job.PurgeRule;
import io.sstkit.compactor.job.Resources;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.core.api.Internal;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.work.Closing;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.load.history.FileMover;
import io.sstkit.ingest.load.history.Markers;
import io.sstkit.ingest.load.rejects.Mending;
import io.sstkit.ingest.ship.BatchSender;
import io.sstkit.storage.Folder;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.storage.Locations;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.writer.output.Share;
import io.sstkit.writer.publish.ShareDirectories;
import io.sstkit.writer.publish.ShippingAdvice;
import io.sstkit.writer.publish.TableWriter;
import io.sstkit.writer.publish.WriteGate;
import io.sstkit.writer.publish.WriteOptions;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Loads CSV, JSON, Avro and Parquet files into one table directory or several. The outcome is that
 * of applying their records in order, and it appears whole or not at all.
 *
 * <pre>{@code
 * LoadOptions options = LoadOptions.builder(createTable).skipLoaded(true).build();
 * LoadResult result = new LoadJob(Path.of("data"), options).run(List.of(Path.of("drop")));
 * }</pre>
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public final class LoadJob {
    private final Path out;
    private final LoadOptions options;

    /** A job for {@code out/<keyspace>/<table>/}, which may be run any number of times. */
    public LoadJob(Path out, LoadOptions options) {
        this.out = out;
        this.options = options;
    }

    /**
     * Loads files, and all files below directories in the order of their names. Then it compacts
     * and sends batches, if the options say so; a failure of those is a warning in the result.
     *
     * @throws SstkitException if nothing was loaded
     */
    public LoadResult run(List<Path> inputs) {
        requireOneTable();
        return runAll(inputs).get(0);
    }

    /** As {@link #run(List)}, with a result for each table, in the order of the options. */
    public List<LoadResult> runAll(List<Path> inputs) {
        return run(inputs.stream().flatMap(path -> expand(path).stream()).toList(), result -> {});
    }

    /** Loads a stream, whose format is told from its content. It is left open. */
    public LoadResult run(InputStream stream) {
        requireOneTable();
        return runAll(stream).get(0);
    }

    /** As {@link #run(InputStream)}, with a result for each table. */
    public List<LoadResult> runAll(InputStream stream) {
        return run(List.of(Input.standardInput(stream)), result -> {});
    }

    private void requireOneTable() {
        if (options.tables.size() > 1) {
            throw new InvalidRequestException(
                    "a load into several tables has a result for each: call runAll.");
        }
    }

    /**
     * The files that a path stands for.
     *
     * @hidden
     */
    @Internal
    public List<Input> expand(Path path) {
        requireOutside(path, "--out", out);
        options.moveTo.ifPresent(folder -> requireOutside(path, "--move-to", folder));
        return Input.expand(path).stream()
                .filter(input -> options.marker.filter(input.fileName()::equals).isEmpty())
                .toList();
    }

    private static void requireOutside(Path input, String option, Path folder) {
        if ((Files.isDirectory(input) || !Locations.isLocal(input))
                && folder.toAbsolutePath()
                        .normalize()
                        .startsWith(input.toAbsolutePath().normalize())) {
            throw new InvalidRequestException(
                    option
                            + " "
                            + folder
                            + " lies in the input "
                            + input
                            + ", so its files would be read as data. Write somewhere else.");
        }
    }

    /**
     * The listener hears of the load before any compaction and sending, which may take long.
     *
     * @hidden
     */
    @Internal
    public List<LoadResult> run(List<Input> inputs, Consumer<LoadResult> onLoaded) {
        List<Target> targets =
                IntStream.range(0, options.tables.size()).mapToObj(this::target).toList();
        List<Input> movable =
                inputs.stream().filter(input -> !Mending.isRejectsFile(input)).toList();
        Optional<FileMover> mover =
                options.moveTo.map(
                        to -> new FileMover(movable, to, options.marker.map(Markers::new)));
        if (options.dryRun) {
            List<WriteGate> gates = new ArrayList<>();
            List<LoadRun> runs = new ArrayList<>();
            for (Target target : targets) {
                WriteGate gate =
                        WriteGate.preview(
                                target.directories(), target.schema, options.output, target.access);
                gates.add(gate);
                runs.add(
                        new LoadRun(
                                options,
                                inputs,
                                gate.schema(),
                                target.directories(),
                                gate.state()));
            }
            try (SharedLoad load = new SharedLoad(options, runs)) {
                return announce(load.check(gates), onLoaded);
            }
        }
        List<LoadResult> results = load(inputs, targets, mover, onLoaded);
        for (int i = 0; i < targets.size(); i++) {
            LoadResult result = results.get(i);
            targets.get(i).sender.ifPresent(sender -> send(sender, result));
        }
        return results;
    }

    /** Where one table's data goes. */
    private record Target(
            Folder root,
            TableSchema schema,
            List<Share> shares,
            WriterOptions access,
            Optional<BatchSender> sender) {
        /** That of each share, or else the only one. */
        List<Folder> directories() {
            return ShareDirectories.foldersIn(root, shares, schema);
        }
    }

    private Target target(int index) {
        TableSchema schema = options.tables.get(index);
        List<Share> shares = options.shares.get(index);
        WriterOptions access = options.shipping.access("sstkit load", schema);
        if (!shares.isEmpty() && access.shipping().isPresent()) {
            throw new InvalidRequestException(
                    "--ring cannot be used with --outbox, whose batches are whole.\n"
                            + "Send batches with sstableloader, or run 'sstkit split' on each.");
        }
        return new Target(
                Locations.folder(out),
                schema,
                shares,
                access,
                options.shipping.sender(schema, options.notes));
    }

    private List<LoadResult> load(
            List<Input> inputs,
            List<Target> targets,
            Optional<FileMover> mover,
            Consumer<LoadResult> onLoaded) {
        WriteOptions sorting =
                options.output.withMemory(
                        ParallelReader.memoryToSort(options.output) / targets.size());
        List<TableWriter> writers = new ArrayList<>();
        try {
            List<LoadRun> runs = new ArrayList<>();
            for (Target target : targets) {
                TableWriter table =
                        TableWriter.open(
                                target.root, target.shares, target.schema, sorting, target.access);
                writers.add(table);
                runs.add(
                        new LoadRun(
                                options,
                                inputs,
                                table.schema(),
                                target.directories(),
                                table.state()));
            }
            List<LoadResult> results;
            try (SharedLoad load = new SharedLoad(options, runs)) {
                results = load.publishTo(writers);
            }
            mover.ifPresent(each -> moveAside(each, results));
            announce(results, onLoaded);
            for (int i = 0; i < writers.size(); i++) {
                followUp(writers.get(i), results.get(i));
            }
            return results;
        } finally {
            Closing.all(writers, TableWriter::close);
        }
    }

    /** The tables are still held, so no other run reads the files meanwhile. */
    private static void moveAside(FileMover mover, List<LoadResult> results) {
        List<Set<String>> published = new ArrayList<>();
        for (LoadResult result : results) {
            Set<String> names = new HashSet<>(result.files().loaded());
            names.addAll(result.files().skipped());
            published.add(names);
        }
        try {
            int moved = mover.move(name -> published.stream().allMatch(in -> in.contains(name)));
            results.forEach(result -> result.filesMoved = moved);
        } catch (SstkitException e) {
            String warning =
                    "the load is done, but not all its files were moved, which the next run tries again: ";
            results.forEach(result -> result.fail(warning + e.getMessage()));
        }
    }

    private void followUp(TableWriter table, LoadResult result) {
        if (options.compact && result.sstables() > 0 && table.hasSSTables()) {
            table.sessions().forEach(session -> compact(session, result));
        }
        result.shippingAdvice =
                result.details()
                        .published()
                        .map(load -> ShippingAdvice.afterLoad(table, load))
                        .orElse(List.of());
    }

    private List<LoadResult> announce(List<LoadResult> results, Consumer<LoadResult> listener) {
        for (int i = 0; i < results.size(); i++) {
            results.get(i)
                    .warnings
                    .addAll(ModellingWarnings.of(results.get(i), options.tables.get(i)));
            listener.accept(results.get(i));
        }
        return results;
    }

    /** The load is published by now, so a failure here must not pass for one of the load. */
    private void compact(WriterSession session, LoadResult result) {
        long oldest =
                result.written().stream()
                        .mapToLong(each -> each.stats().minTimestamp())
                        .min()
                        .orElseThrow();
        options.progress.start("Compacting", -1);
        try {
            WriteOptions output = options.output;
            RewriteResult report =
                    RewriteJob.through(session)
                            .purging(PurgeRule.at(options.clock).afterLoad(oldest))
                            .writing(new OutputFormat(null, null, output.sstableSize()))
                            .using(
                                    new Resources(
                                            output.threads(),
                                            output.memory(),
                                            null,
                                            options.progress::set))
                            .run();
            result.warnings.addAll(report.warnings());
            result.compactions.add(Report.of(report));
        } catch (SstkitException e) {
            result.fail("the load is done, but the compaction after it failed: " + e.getMessage());
        } finally {
            options.progress.end();
        }
    }

    private void send(BatchSender sender, LoadResult result) {
        long left = sender.finish(options.shipping.patience(), () -> false);
        InterruptedWorkException.check("the outbox");
        result.batchesSent = sender.sent();
        if (left > 0) {
            result.fail(
                    "the load is done, but --on-publish keeps failing. Batches left in the outbox: "
                            + left
                            + ". The next run sends them first, and may have an empty directory as"
                            + " its input.");
        }
    }
}
