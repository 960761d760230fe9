package io.sstkit.tools.compact;

import io.sstkit.compactor.Edits;
import io.sstkit.compactor.edit.Surgery;
import io.sstkit.compactor.edit.SurgeryNotes;
import io.sstkit.compactor.job.InPlace;
import io.sstkit.compactor.job.RewriteDestination;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteSummary;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.table.SourceOptions;
import io.sstkit.tools.cli.AsOfOption;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.NowOption;
import io.sstkit.tools.cli.SourceArguments;
import io.sstkit.tools.cli.Subcommand;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sstkit rewrite}. */
@Command(
        name = "rewrite",
        description = {
            "Erase rows, mask values, repair write times or change the key.",
            "Write times, TTLs and tombstones are kept, unless an option changes them. If anything fails, nothing is published."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  sstkit rewrite data/sstkit/chat --in-place --drop 'user_id = 42' --dry-run",
            "  sstkit rewrite data/sstkit/chat --in-place --fix-write-times",
            "  sstkit rewrite data/sstkit/chat --out small --sample 10%% --set 'content = null'"
        })
public final class RewriteCommand implements Subcommand {
    @Mixin private final SourceArguments sources = new SourceArguments();

    @Option(
            names = "--in-place",
            description = "Replace the SSTables in their own directory, atomically.")
    private boolean inPlace;

    @Option(
            names = "--node-stopped",
            description =
                    "State that the Cassandra node whose data this is has been drained and stopped.")
    private boolean nodeStopped;

    @Mixin private final EditOptions edits = new EditOptions();
    @Mixin private final AsOfOption asOf = new AsOfOption();
    @Mixin private final NowOption now = new NowOption();
    @Mixin private final RewriteOptions common = new RewriteOptions();

    @Override
    public ExitStatus run(Console console) {
        if (inPlace ? common.out != null : common.out == null && !common.settings.isDryRun()) {
            throw new InvalidRequestException(
                    "Give one of --out DIR, which writes a copy, and --in-place, which replaces the SSTables.");
        }
        Edits wanted = edits.edits();
        Optional.ofNullable(asOf.applyTo(SourceOptions.DEFAULT).asOf()).ifPresent(wanted::asOf);
        Surgery surgery = wanted.at(now.instant());
        RewriteDestination destination =
                inPlace ? new InPlace(nodeStopped) : common.copy(nodeStopped);

        RewriteJob job = surgery.applyTo(common.job(sources.all(), false, destination, console));
        SurgeryNotes notes = surgery.notesOn(job, common.settings.isDryRun());
        RewriteSummary summary = common.run(job, "Rewriting", console);
        common.print(
                summary,
                "Rewritten",
                notes.lines(summary.report(), summary.dryRun()),
                json -> RewriteJson.addEdits(summary.report(), notes, json),
                console);
        return ExitStatus.DONE;
    }
}
