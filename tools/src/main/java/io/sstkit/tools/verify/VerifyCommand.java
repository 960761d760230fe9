package io.sstkit.tools.verify;

import io.sstkit.inspector.report.ReportJob;
import io.sstkit.inspector.verify.Verifier;
import io.sstkit.table.TableSource;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.FormOption;
import io.sstkit.tools.cli.Progress;
import io.sstkit.tools.cli.SourceArguments;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TableOpener;
import io.sstkit.tools.cli.ThreadsOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sstkit verify}. */
@Command(
        name = "verify",
        description = {
            "Check SSTables for damage, without changing them.",
            "It reads every row, and checks checksums, order, values, indexes, Bloom filter and"
                    + " statistics. With a schema it also checks types and clustering order."
        },
        footerHeading = "%nExample:%n",
        footer = "  sstkit verify data/sstkit/chat")
public final class VerifyCommand implements Subcommand {
    @Mixin private final SourceArguments input = new SourceArguments();

    @Mixin private final FormOption format = new FormOption();
    @Mixin private TableOpener schema = new TableOpener();
    @Mixin private ThreadsOption threads = new ThreadsOption();

    @Option(
            names = "--as-of",
            paramLabel = "INSTANT",
            description =
                    "Changes nothing here: a read as of any time needs the whole files to be sound.")
    private @Nullable Instant asOf;

    @Override
    public ExitStatus run(Console console) {
        if (asOf != null) {
            console.note(
                    "note: writes after "
                            + asOf
                            + " are checked too, since they share files with earlier ones.");
        }
        List<Boolean> sound = new ArrayList<>();
        schema.forEachCopy(input.all(), console, copy -> sound.add(verify(copy, console)));
        return sound.contains(false) ? ExitStatus.FINDINGS : ExitStatus.DONE;
    }

    private boolean verify(TableSource source, Console console) {
        source.copies().get(0).otherDisks().ifPresent(console::warn);
        try (Progress progress = console.progress("Verifying", source.dataBytes())) {
            ReportJob job =
                    new ReportJob(
                            source,
                            Instant.now(),
                            OptionalInt.empty(),
                            format.form(),
                            threads.count(),
                            console.out());
            return Verifier.run(job, progress::read, line -> print(line, console));
        }
    }

    private static void print(String line, Console console) {
        console.clearStatus();
        console.out().println(line);
        console.out().flush();
    }
}
