package io.sstkit.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each command on files, when its standard output is full, closed or blocked. */
class FailingOutputTest {
    @TempDir Path folder;

    @BeforeEach
    void load() throws IOException {
        Files.writeString(
                folder.resolve("t.cql"),
                "CREATE TABLE ks.t (k int PRIMARY KEY, v int); CREATE INDEX ON ks.t (v);");
        Files.writeString(folder.resolve("t.csv"), "k,v\n1,2\n");
        Cli.succeed((Object[]) words("load --schema @t.cql --out @ @t.csv"));
        Files.writeString(
                folder.resolve("t.csv"),
                IntStream.range(0, 5000)
                        .mapToObj(k -> k + ",3\n")
                        .collect(joining("", "k,v\n", "")));
        Cli.succeed((Object[]) words("load --schema @t.cql --out @other @t.csv"));
    }

    private String[] words(String command) {
        return Stream.of(command.split(" "))
                .map(word -> word.replace("~", " ").replace("@", folder + "/"))
                .toArray(String[]::new);
    }

    private Cli.Result run(String command, String failure) {
        OutputStream failing =
                new OutputStream() {
                    @Override
                    public void write(int b) throws IOException {
                        throw new IOException(failure);
                    }
                };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        InputStream in = new ByteArrayInputStream("SELECT * FROM t;".getBytes(UTF_8));
        return new Cli.Result(
                Sstkit.run(words(command), in, failing, err), "", err.toString(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "load --schema @t.cql --out @ @t.csv",
                "compact @ks/t",
                "convert @ks/t --out @new --sstable-version da",
                "split @ks/t --out @new --at-token 0",
                "index @ks/t",
                "restore @other --out @new",
                "rewrite @ks/t --in-place --drop k=1",
                "recover @ks/t --out @new --deleted-between 2026-01-01T00:00Z 2026-01-02T00:00Z"
            })
    void publishedWorkNeverPassesForAFailure(String command) {
        assertThat(run(command, "Broken pipe").expect(0).err())
                .containsOnlyOnce("its summary is lost");
        assertThat(folder.resolve("ks/t/.sstkit/work")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "query @ks/t SELECT~*~FROM~t",
                "get @ks/t 1",
                "shell @ks/t",
                "dump @ks/t",
                "describe @ks/t",
                "tombstones @ks/t",
                "verify @ks/t",
                "survey @ks/t",
                "schema @ks/t",
                "schema @t.csv --table a.b",
                "diff @ks/t @other/ks/t"
            })
    void lostResultsAreAFailureUnlessTheirReaderLeft(String command) {
        assertThat(run(command, "No space left on device").expect(1).err())
                .contains("The output is incomplete");
        assertThat(run(command, "Broken pipe").expect(141).err()).doesNotContain("error");
    }

    @Test
    void aSignalReachesACommandWhoseOutputIsBlocked() throws Exception {
        Process dump = Cli.process((Object[]) words("dump @other/ks/t")).start();
        try {
            // Its output is several times what the pipe holds.
            assertThat(dump.getInputStream().read()).isNotNegative();
            dump.toHandle().destroy();
            assertThat(dump.waitFor()).isEqualTo(143);
            assertThat(new String(dump.getErrorStream().readAllBytes(), UTF_8))
                    .startsWith("error: The work was");
        } finally {
            dump.destroyForcibly();
        }
    }
}
