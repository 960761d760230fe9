package io.sstkit.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commands in a process whose files cannot grow, which fails writes as a full disk does. */
class FullDiskTest {
    @TempDir static Path home;
    @TempDir Path temporary;

    @BeforeAll
    static void load() throws IOException {
        Path schema =
                Files.writeString(
                        home.resolve("t.cql"),
                        "CREATE TABLE ks.t (k int PRIMARY KEY, v int); CREATE TABLE ks.u (k int, v int PRIMARY KEY);");
        String rows =
                new Random(1)
                        .ints(3000)
                        .mapToObj(k -> k + "," + k + "\n")
                        .collect(Collectors.joining("", "k,v\n", ""));
        Path csv = Files.writeString(home.resolve("t.csv"), rows);
        Cli.succeed("load", csv, "--schema", schema, "--table", "t", "--out", home.resolve("d"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
    4 | load t.csv --schema t.cql --table t,u --out new --move-to done --quiet-time 0 | 1 | new/ks/
    4 | query d 'SELECT * FROM t' --output new/er/t.parquet | 1 | compression library
    4 | restore d --out new | 1 | new/ks/t
    0 | survey d --html page.html | 2 | page.html:
    """)
    void theFailureIsNamedAndNothingIsLeftBehind(
            int blocks, String command, int status, String file) throws Exception {
        List<Path> before = everything();
        ProcessBuilder sstkit = Cli.process(Transcript.words(command).toArray());
        sstkit.command().add(1, "-XX:-UsePerfData");
        sstkit.command().add(1, "-Djava.io.tmpdir=" + temporary);
        sstkit.command()
                .addAll(0, List.of("bash", "-c", "ulimit -f " + blocks + "; exec \"$@\"", "bash"));
        Process process = sstkit.directory(home.toFile()).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(process.waitFor()).as(output).isEqualTo(status);
        assertThat(output).contains("error: Cannot write ", file);
        assertThat(everything()).isEqualTo(before);
    }

    private static List<Path> everything() throws IOException {
        try (Stream<Path> all = Files.walk(home)) {
            return all.sorted().toList();
        }
    }
}
