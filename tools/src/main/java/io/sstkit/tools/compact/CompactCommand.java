package io.sstkit.tools.compact;

import io.sstkit.compactor.job.InPlace;
import io.sstkit.compactor.job.PurgeRule;
import io.sstkit.compactor.job.RewriteDestination;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.plan.Planner;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.storage.Locations;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.GraceOption;
import io.sstkit.tools.cli.NowOption;
import io.sstkit.tools.cli.Subcommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sstkit compact}. */
@Command(
        name = "compact",
        description = {
            "Merge SSTables, dropping what is overwritten, deleted or expired.",
            "Tombstones past gc_grace_seconds are purged if no older data can lie elsewhere. The"
                    + " inputs are replaced atomically; if anything fails, they stay as they were."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  sstkit compact data/sstkit/chat",
            "  sstkit compact data/sstkit/chat nb-1-big nb-2-big --dry-run",
            "  sstkit compact snapshots/monday --out compacted --whole-table"
        })
public final class CompactCommand implements Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description =
                    "The table's directory. With --out, any source: "
                            + "a snapshot, a node's data directory or a Medusa backup.")
    private Path directory = Path.of("");

    @Parameters(
            index = "1..*",
            paramLabel = "SSTABLE",
            description =
                    "Compact only these SSTables. Give the name of each, or one of its files. A folder here is another source, such as another disk.")
    private List<Path> sstables = new ArrayList<>();

    @Option(names = "--minor", description = "Compact only what the table's strategy picks.")
    private boolean minor;

    @Option(
            names = "--whole-table",
            description =
                    "Vouch that no older data of the table lies elsewhere, so that tombstones may"
                            + " be purged from a directory that sstkit did not build.")
    private boolean wholeTable;

    @Option(
            names = "--topic-ended",
            description =
                    "State that consume will not write to this directory again. Tombstones are then not kept for the topic's unread records.")
    private boolean topicEnded;

    @Option(
            names = "--node-stopped",
            description =
                    "State that the Cassandra node whose data this is has been drained and"
                            + " stopped.")
    private boolean nodeStopped;

    @Mixin private final GraceOption grace = new GraceOption();

    @Mixin private final NowOption now = new NowOption();
    @Mixin private final RewriteOptions common = new RewriteOptions();

    @Override
    public ExitStatus run(Console console) {
        List<Path> paths = new ArrayList<>(List.of(directory));
        List<String> sources = new ArrayList<>();
        for (Path path : sstables) {
            if (!Locations.isFile(path) && Locations.folder(path).exists()) {
                sources.add(path.toString());
            } else {
                paths.add(path);
            }
        }
        ChosenSSTables chosen = ChosenSSTables.of(paths);
        sources.add(0, chosen.directory().toString());

        if (minor && !chosen.names().isEmpty()) {
            throw new InvalidRequestException(
                    "--minor lets the table's strategy choose SSTables, but some are named.\nGive one or the other.");
        }
        RewriteDestination destination =
                common.out == null ? new InPlace(nodeStopped) : common.copy(nodeStopped);
        Integer graceSeconds = grace.seconds().isPresent() ? grace.seconds().getAsInt() : null;
        RewriteJob job =
                common.job(sources, false, destination, console)
                        .purging(new PurgeRule(now.clock(), graceSeconds, wholeTable, topicEnded));
        if (minor) {
            job = job.selecting(Planner::minor);
        } else if (!chosen.names().isEmpty()) {
            job = job.selecting(planner -> planner.named(chosen.names()));
        }
        common.print(common.run(job, "Compacting", console), "Compacted", List.of(), console);
        return ExitStatus.DONE;
    }
}
