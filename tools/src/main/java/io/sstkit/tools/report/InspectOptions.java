package io.sstkit.tools.report;

import io.sstkit.inspector.report.ReportJob;
import io.sstkit.table.TableSource;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.FormOption;
import io.sstkit.tools.cli.GraceOption;
import io.sstkit.tools.cli.TableOpener;
import io.sstkit.tools.cli.ThreadsOption;
import io.sstkit.tools.cli.TimeOptions;
import picocli.CommandLine.Mixin;

/** The options that every report has, as a mixin. */
final class InspectOptions {
    @Mixin private final FormOption format = new FormOption();
    @Mixin private final TimeOptions time = new TimeOptions();
    @Mixin final TableOpener opener = new TableOpener().adjustedBy(time::applyTo);

    @Mixin private final GraceOption grace = new GraceOption();

    @Mixin private final ThreadsOption threads = new ThreadsOption();

    ReportJob jobOn(TableSource source, Console console) {
        return new ReportJob(
                source,
                time.instant(),
                grace.seconds(),
                format.form(),
                threads.count(),
                console.out());
    }
}
