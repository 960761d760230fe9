package io.sstkit.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.MemoryOption;
import io.sstkit.tools.cli.NowOption;
import io.sstkit.tools.cli.Progress;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.ThreadsOption;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

class SstkitTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @Command(name = "echo", description = "Prints its options, then fails as told.")
    static final class Echo implements Subcommand {
        @Mixin NowOption now;
        @Mixin ThreadsOption threads;
        @Mixin MemoryOption memory;

        @Option(names = "--every")
        Duration every;

        @Parameters String word;

        @Override
        public ExitStatus run(Console console) {
            try (Progress progress = console.progress("Echoing", 10)) {
                progress.read(5);
                console.out()
                        .println(
                                word
                                        + " "
                                        + now.instant()
                                        + " "
                                        + threads.count()
                                        + " "
                                        + memory.bytes().orElse(0)
                                        + " "
                                        + every);
            }
            return switch (word) {
                case "findings" -> ExitStatus.FINDINGS;
                case "wrong" -> throw new InvalidRequestException("no such column");
                case "failed" -> throw new SstkitException("bad value \u001b[2J");
                case "memory" -> throw new IllegalStateException(new OutOfMemoryError("heap"));
                case "bug" -> throw new IllegalStateException("oops");
                default -> ExitStatus.DONE;
            };
        }
    }

    private int run(String line) {
        return run(line, out);
    }

    private int run(String line, OutputStream stdout) {
        Console console = new Console(InputStream.nullInputStream(), stdout, err, Set.of());
        return new Sstkit(Map.of("echo", Echo.class), console).run(line.split(" ")).code();
    }

    @Test
    void sharedOptionsHaveOneSpelling() {
        assertThat(
                        run(
                                "echo @東京 --now 2026-01-31T13:00+01:00 --threads 3 --memory 1.5M"
                                        + " --every 2m"))
                .isZero();
        assertThat(out.toString(UTF_8)).isEqualTo("@東京 2026-01-31T12:00:00Z 3 1572864 PT2M\n");
        assertThat(err.toString(UTF_8)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    echo findings              | 3 | ""
                    echo wrong                 | 2 | error: no such column
                    echo failed                | 1 | error: bad value \\x1b[2J
                    echo memory                | 1 | JAVA_OPTS=-Xmx
                    echo bug                   | 1 | --debug
                    echo                       | 2 | See 'sstkit echo --help'
                    ehco a                     | 2 | There is no command 'ehco'
                    help ehco                  | 2 | There is no command 'ehco'
                    echo a --thread 2          | 2 | Did you mean --threads?
                    echo a --threads 0         | 2 | must be from 1 to
                    echo a --memory 256        | 2 | with its unit
                    echo a --memory 900T       | 2 | has room for
                    echo a --memory 99999999T  | 2 | is not a size
                    echo a --memory lots       | 2 | is not a size
                    echo a --every 3y          | 2 | is not a duration
                    echo a --now 2026-01-31    | 2 | is not an ISO instant
                    """)
    void eachEndHasItsStatusAndAMessageWithoutAStackTrace(String line, int status, String message) {
        assertThat(run(line)).isEqualTo(status);
        assertThat(err.toString(UTF_8)).contains(message).doesNotContain("\tat ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--debug echo bug", "echo bug --debug"})
    void debugAddsTheStackTrace(String line) {
        assertThat(run(line)).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("\tat io.sstkit.tools.SstkitTest");
    }

    @Test
    void aClosedPipeEndsQuietly() {
        assertThat(run("echo a", failingWith("Broken pipe"))).isEqualTo(141);
        assertThat(err.toString(UTF_8)).isEmpty();
    }

    @Test
    void aFullDiskBehindStandardOutputIsAFailure() {
        assertThat(run("echo a", failingWith("No space left on device"))).isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("standard output: No space left on device");
    }

    @Test
    void helpAndVersionGoToStandardOutput() {
        assertThat(Cli.succeed("--version").out()).matches("sstkit \\d+\\.\\d+\\.\\d+\\S*\n");
        assertThat(Cli.succeed("--help").out()).contains("Usage: sstkit", "Exit status");
        assertThat(Cli.run().expect(2).err()).contains("Usage: sstkit");
    }

    @Test
    void everyHelpHasAnExample() {
        for (String name : Subcommands.byName().keySet()) {
            assertThat(Cli.succeed("help", name).out())
                    .contains("Usage: sstkit " + name)
                    .containsPattern("(?s)Example.*sstkit " + name);
        }
    }

    private static OutputStream failingWith(String message) {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(message);
            }
        };
    }
}
