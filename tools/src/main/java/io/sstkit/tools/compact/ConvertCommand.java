package io.sstkit.tools.compact;

import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteSummary;
import io.sstkit.compactor.plan.Planner;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.SourceArguments;
import io.sstkit.tools.cli.Subcommand;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sstkit convert}. */
@Command(
        name = "convert",
        description = {
            "Rewrite SSTables in another version or compression.",
            "Each SSTable becomes one new SSTable, with every write time, TTL, tombstone and its"
                    + " repair state. The inputs are left untouched."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  sstkit convert snapshots/monday --out scylla --sstable-version me",
            "  sstkit convert data/sstkit/chat --out small --compression zstd"
        })
public final class ConvertCommand implements Subcommand {
    @Mixin private final SourceArguments input = new SourceArguments();

    @Option(
            names = "--salvage",
            description =
                    "Copy every partition that is readable and list those that are not, instead of"
                            + " stopping at damage. Exits with 3 if there was damage.")
    private boolean salvage;

    @Mixin private final RewriteOptions common = new RewriteOptions();

    @Override
    public ExitStatus run(Console console) {
        RewriteJob job =
                common.job(input.all(), salvage, common.copy(false), console)
                        .selecting(Planner::oneByOne);
        RewriteSummary summary = common.run(job, "Converting", console);
        common.print(summary, "Converted", List.of(), console);
        return summary.report().losses().isEmpty() ? ExitStatus.DONE : ExitStatus.FINDINGS;
    }
}
