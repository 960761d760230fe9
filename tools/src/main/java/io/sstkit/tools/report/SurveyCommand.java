package io.sstkit.tools.report;

import io.sstkit.inspector.survey.Survey;
import io.sstkit.tools.cli.CatalogOptions;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.FormOption;
import io.sstkit.tools.cli.GraceOption;
import io.sstkit.tools.cli.SourceArguments;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TablesOption;
import io.sstkit.tools.cli.ThreadsOption;
import io.sstkit.tools.cli.TimeOptions;
import java.util.function.LongConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sstkit survey}. */
@Command(
        name = "survey",
        description = {
            "Show what is wrong with every table of a source, the worst first.",
            "It looks for damage, wrong write times, what slows reads and wasted space, and names a command for each finding. Exits with 3 if it finds anything."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  sstkit survey data", "  sstkit survey data --format json --html survey.html"})
public final class SurveyCommand implements Subcommand {
    @Mixin private final SourceArguments input = new SourceArguments();

    @Mixin private final TablesOption tables = new TablesOption();

    @Mixin private final HtmlOption html = new HtmlOption();

    @Mixin private final GraceOption grace = new GraceOption();
    @Mixin private final FormOption format = new FormOption();
    @Mixin private final TimeOptions time = new TimeOptions();
    @Mixin private final CatalogOptions sources = new CatalogOptions();
    @Mixin private final ThreadsOption threads = new ThreadsOption();

    @Override
    public ExitStatus run(Console console) {
        html.check();
        Survey survey =
                Survey.of(
                        sources.catalog(input.all(), time.applyTo(sources.options()), console),
                        tables.names(),
                        time.instant(),
                        grace.seconds(),
                        threads.count(),
                        new Survey.Listener() {
                            @Override
                            public void warn(String warning) {
                                sources.warnOnce(warning, console);
                            }

                            @Override
                            public LongConsumer start(String table, long bytes) {
                                return console.scan(table, bytes);
                            }
                        });
        if (html.isGiven()) {
            html.write(survey.toHtml(), survey.readability(), console);
        }
        survey.print(format.form(), console.out()::println);
        return survey.hasFindings() ? ExitStatus.FINDINGS : ExitStatus.DONE;
    }
}
