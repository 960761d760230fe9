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
import io.sstkit.tools.cli.TextFiles;
import io.sstkit.tools.cli.ThreadsOption;
import io.sstkit.tools.cli.TimeOptions;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also write a web page with charts.")
    private @Nullable Path html;

    @Mixin private final GraceOption grace = new GraceOption();
    @Mixin private final FormOption format = new FormOption();
    @Mixin private final TimeOptions time = new TimeOptions();
    @Mixin private final CatalogOptions sources = new CatalogOptions();
    @Mixin private final ThreadsOption threads = new ThreadsOption();

    @Override
    public ExitStatus run(Console console) {
        if (html != null) {
            TextFiles.requireWritablePage(html);
        }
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
                                return console.scan().start(table, bytes);
                            }
                        });
        if (html != null) {
            TextFiles.replace(html, survey.toHtml(), survey.readability());
            console.note("Wrote " + html + ".");
        }
        survey.print(format.form(), console.out()::println);
        return survey.hasFindings() ? ExitStatus.FINDINGS : ExitStatus.DONE;
    }
}
