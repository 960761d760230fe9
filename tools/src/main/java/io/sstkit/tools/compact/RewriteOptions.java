package io.sstkit.tools.compact;

import io.sstkit.compactor.job.CopyDestination;
import io.sstkit.compactor.job.Nowhere;
import io.sstkit.compactor.job.RewriteDestination;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.compactor.job.RewriteSource;
import io.sstkit.compactor.job.RewriteSummary;
import io.sstkit.core.display.JsonObject;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.FormOption;
import io.sstkit.tools.cli.Progress;
import io.sstkit.tools.cli.RewriteSettings;
import io.sstkit.tools.cli.TableOpener;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that every command that rewrites SSTables has, as a mixin. */
final class RewriteOptions {

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write to DIR/<keyspace>/<table>, and leave the inputs untouched.")
    @Nullable Path out;

    @Mixin private final FormOption format = new FormOption();
    @Mixin private final TableOpener schema = new TableOpener();
    @Mixin final RewriteSettings settings = new RewriteSettings();

    /** The folder of {@code --out}, which a dry run can do without. */
    RewriteDestination copy(Function<Folder, CopyDestination> into) {
        if (out == null && !settings.isDryRun()) {
            throw new InvalidRequestException("Give the folder to write to with --out DIR.");
        }
        return out == null ? new Nowhere() : into.apply(Locations.folder(out));
    }

    RewriteDestination copy(boolean nodeStopped) {
        return copy(folder -> new CopyDestination(folder, nodeStopped));
    }

    /** Merges all of the chosen table, or takes the one SSTable that a file belongs to. */
    RewriteJob job(
            List<String> sources,
            boolean salvage,
            RewriteDestination destination,
            Console console) {
        return RewriteJob.of(
                        new RewriteSource(
                                schema.copies(sources, console), schema.options(), salvage),
                        destination)
                .writing(settings.format());
    }

    /** Runs a job, or only tries it, with a progress line. */
    RewriteSummary run(RewriteJob job, String task, Console console) {
        boolean dryRun = settings.isDryRun();
        long start = System.nanoTime();
        try (Progress progress = console.progress(task, -1)) {
            RewriteJob sized = job.using(settings.resources(progress));
            RewriteResult result = dryRun ? sized.dryRun() : sized.run();
            return new RewriteSummary(dryRun, result, Duration.ofNanos(System.nanoTime() - start));
        }
    }

    void print(RewriteSummary summary, String verb, List<String> more, Console console) {
        print(summary, verb, more, json -> {}, console);
    }

    void print(
            RewriteSummary summary,
            String verb,
            List<String> more,
            Consumer<JsonObject> moreJson,
            Console console) {
        summary.report().warnings().forEach(console::warn);
        console.out()
                .println(
                        format.isJson()
                                ? RewriteJson.of(summary, moreJson)
                                : summary.text(verb, more));
        if (!summary.dryRun()) {
            console.flushSummary();
        }
    }
}
