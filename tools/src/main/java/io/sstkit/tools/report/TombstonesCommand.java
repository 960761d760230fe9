package io.sstkit.tools.report;

import io.sstkit.inspector.report.OddWriteTimes;
import io.sstkit.inspector.report.ReportJob;
import io.sstkit.inspector.tombstones.CensusReport;
import io.sstkit.table.TableSource;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.SourceArguments;
import io.sstkit.tools.cli.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sstkit tombstones}. */
@Command(
        name = "tombstones",
        description = {
            "Find a table's tombstones, and say when and how they can go.",
            "It counts them by kind, column and partition, and asks the rule that compact uses"
                    + " which are purgeable and what blocks the rest."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  sstkit tombstones data/sstkit/chat",
            "  sstkit tombstones snapshots/monday --whole-table --format json"
        })
public final class TombstonesCommand implements Subcommand {
    @Mixin private final SourceArguments input = new SourceArguments();

    @Option(
            names = "--whole-table",
            description = "Count as compact --whole-table would: no older data lies elsewhere.")
    private boolean wholeTable;

    @Mixin private final TopOption top = new TopOption();
    @Mixin private final InspectOptions options = new InspectOptions();

    private int copiesSeen;

    @Override
    public ExitStatus run(Console console) {
        options.opener.forEachCopy(
                input.all(), console, copy -> report(options.opener.watch(copy, console), console));
        return ExitStatus.DONE;
    }

    private void report(TableSource source, Console console) {
        ReportJob job = options.jobOn(source, console);
        CensusReport.write(job, wholeTable, top.count(), ++copiesSeen);
        OddWriteTimes.firstFew(OddWriteTimes.in(source.table(), job.now())).forEach(console::warn);
    }
}
