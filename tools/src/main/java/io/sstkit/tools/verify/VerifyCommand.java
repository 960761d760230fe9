package io.sstkit.tools.verify;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.directory.DirectorySnapshot;
import io.sstkit.inspector.verify.Check;
import io.sstkit.inspector.verify.Report;
import io.sstkit.inspector.verify.Verifier;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.FormOption;
import io.sstkit.tools.cli.Progress;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TableOpener;
import io.sstkit.tools.cli.ThreadsOption;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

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
    @Parameters(
            paramLabel = "PATH",
            description = "A table's directory, or any one file of an SSTable.")
    private Path path = Path.of("");

    @Mixin private final FormOption format = new FormOption();
    @Mixin private TableOpener schema = new TableOpener();
    @Mixin private ThreadsOption threads = new ThreadsOption();

    private int checked;
    private int damaged;
    private boolean onlyIndexFiles = true;

    @Override
    public ExitStatus run(Console console) {
        try (DirectorySnapshot snapshot = DirectorySnapshot.of(path);
                Progress progress = console.progress("verify", Verifier.bytesToCheck(snapshot))) {
            TableSchema table = schema.schemaFor(snapshot);
            new Verifier(table, threads.count(), progress::advance)
                    .verify(snapshot, report -> print(report, console));
            if (checked == 0 && snapshot.schema().isEmpty()) {
                throw new InvalidRequestException(
                        path
                                + " holds no SSTables.\nGive the folder that holds the table's"
                                + " files, such as DIR/<keyspace>/<table>.");
            }
        }
        if (!format.isJson()) {
            console.out().println(summary());
        }
        return damaged == 0 ? ExitStatus.DONE : ExitStatus.FINDINGS;
    }

    private void print(Report report, Console console) {
        checked++;
        onlyIndexFiles &=
                report.findings().stream()
                        .allMatch(finding -> finding.check() == Check.SECONDARY_INDEX);
        damaged += report.isDamaged() ? 1 : 0;
        console.clearStatus();
        console.out().println(format.isJson() ? Reports.json(report) : Reports.text(report));
        console.out().flush();
    }

    private String summary() {
        String all = Human.count(checked, "SSTable");
        if (damaged == 0) {
            return "No damage in " + all + ".";
        }
        if (onlyIndexFiles) {
            return "Damage in the index files of "
                    + Human.count(damaged)
                    + " of "
                    + all
                    + ".\nNo data is lost: 'sstkit index' builds them again.";
        }
        return "Damage in "
                + Human.count(damaged)
                + " of "
                + all
                + ".\nRestore them from a backup, or copy what is readable with 'sstkit convert"
                + " --salvage' and repair the tokens that were lost.";
    }
}
