package io.sstkit.tools.compact;

import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteSummary;
import io.sstkit.compactor.recover.Recovery;
import io.sstkit.compactor.recover.RecoveryNotes;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.SourceArguments;
import io.sstkit.tools.cli.Subcommand;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sstkit recover}. */
@Command(
        name = "recover",
        description = {
            "Write SSTables that undo deletions or a wrong TTL.",
            "Import them into the live table to get the data back. Later writes still win, and other deletions still hold. The sources are left untouched."
        },
        footerHeading = "%nExample:%n",
        footer = {
            "  sstkit recover data/sstkit/chat --out undo --deleted-between 2026-03-02T14:00Z 2026-03-02T14:10Z"
        })
public final class RecoverCommand implements Subcommand {
    @Mixin private final SourceArguments input = new SourceArguments();

    @Option(
            names = "--deleted-between",
            arity = "2",
            paramLabel = "FIRST LAST",
            hideParamSyntax = true,
            description =
                    "Undo the deletions with a write time from one instant to the other, both included.")
    private List<Instant> deleted = new ArrayList<>();

    @Option(
            names = "--expired-between",
            arity = "2",
            paramLabel = "FIRST LAST",
            hideParamSyntax = true,
            description =
                    "Take the TTL off the values that expire from one instant to the other, both included.")
    private List<Instant> expired = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "COND",
            description =
                    "Only in the rows that would pass this CQL condition, such as 'customer = 42'. May be repeated.")
    private List<String> conditions = new ArrayList<>();

    @Option(
            names = "--on-ambiguous",
            paramLabel = "RULE",
            description =
                    "For a tombstone that may be an expired or replaced write, and no deletion: stop (the default), undo or keep.")
    private String onAmbiguous = "stop";

    @Mixin private final RewriteOptions common = new RewriteOptions();

    @Override
    public ExitStatus run(Console console) {
        Recovery recovery = recovery();

        RewriteJob copy = common.job(input.all(), false, common.copy(false), console);
        RewriteJob job = recovery.applyTo(copy);
        RewriteSummary summary = common.run(job, "Recovering", console);
        RecoveryNotes notes = RecoveryNotes.of(job, summary.report(), summary.dryRun());
        common.print(
                summary,
                "Recovered",
                notes.lines(),
                json -> RewriteJson.addChanges(summary.report(), notes.examples(), json),
                console);
        return ExitStatus.DONE;
    }

    private Recovery recovery() {
        if (deleted.size() + expired.size() != 2) {
            throw new InvalidRequestException(
                    "A recovery takes exactly one window.\nGive --deleted-between FIRST LAST or --expired-between FIRST LAST.");
        }
        String where = conditions.isEmpty() ? null : String.join("\nAND ", conditions);
        Recovery.OnAmbiguous rule = Recovery.OnAmbiguous.parse(onAmbiguous);
        return expired.isEmpty()
                ? new Recovery(Recovery.Cause.DELETED, deleted.get(0), deleted.get(1), where, rule)
                : new Recovery(Recovery.Cause.EXPIRED, expired.get(0), expired.get(1), where, rule);
    }
}
