package io.sstkit.tools.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.tools.Cli;
import io.sstkit.tools.Sstkit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallTest {
    @TempDir Path folder;

    @Test
    void everyCommandHasAManPageAndIsCompleted() throws IOException {
        Manual.main(new String[] {folder.toString()});

        assertThat(folder.resolve("man/man1/sstkit.1"))
                .content()
                .startsWith(".TH SSTKIT 1")
                .contains("\\-\\-version", ".SH EXIT STATUS");
        for (String name : Sstkit.grammar().getSubcommands().keySet()) {
            assertThat(folder.resolve("man/man1/sstkit-" + name + ".1"))
                    .content()
                    .contains(".SH OPTIONS", ".SH EXAMPLES");
            assertThat(folder.resolve("bash-completion/completions/sstkit"))
                    .content()
                    .contains("_picocli_sstkit_" + name);
        }
    }

    @Test
    void completionOffersFileNamesAndTheValuesThatTheHelpNames() {
        assertThat(CompletionScript.of(Sstkit.grammar()))
                .contains(
                        "(\"me\" \"nb\" \"oa\" \"da\" \"pa\" \"ea\")",
                        "(\"ONE\" \"QUORUM\" \"ALL\")")
                .contains("(\"table\" \"json\" \"csv\" \"parquet\")")
                .doesNotContain("+o default", "_option_args=()");
    }

    /** A command that fails in the training run would silently slow every start. */
    @Test
    void everyCommandOfTheTrainingRunSucceeds() throws IOException {
        Set<String> commands = Sstkit.grammar().getSubcommands().keySet();
        for (List<String> command : TrainingRun.prepare(folder)) {
            if (commands.contains(command.get(0))) {
                Cli.succeed(command.toArray());
            }
        }
    }
}
