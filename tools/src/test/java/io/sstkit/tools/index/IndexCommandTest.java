package io.sstkit.tools.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexCommandTest {
    private static final String TABLE = "CREATE TABLE ks.t (k int PRIMARY KEY, v int, w int);";
    private static final String INDEX = "CREATE INDEX by_v ON ks.t (v) USING 'sai';";
    private static final int ROWS = 30_000;

    @TempDir Path folder;
    private Path table;

    @BeforeEach
    void loadWithoutAnIndex() throws IOException {
        table = folder.resolve("ks/t");
        load(
                TABLE,
                IntStream.range(0, ROWS)
                        .mapToObj(k -> k + "," + k / 2 + ",0\n")
                        .collect(Collectors.joining()));
    }

    @Test
    void buildsOnceAndInLittleMemory() throws IOException {
        assertThat(table.resolve(".sstkit/side")).doesNotExist();
        assertThat(Cli.run("index", table).expect(2).err()).contains("CREATE INDEX");
        declareIndex();
        assertThat(count("v = 7", 2)).contains("by_v: not used", "sstkit index");
        assertThat(Cli.succeed("verify", table).out()).contains("no file for the index by_v");
        assertThat(Cli.succeed("index", table, "--memory", "1M", "--threads", 2).out())
                .contains("Built 1 index file");
        assertThat(Cli.succeed("index", table).out()).contains("Built 0 index files");
        assertThat(count("v = 7", 2)).contains("by_v: searched, 2 partitions to check; 0 SSTables");
        assertThat(count("v >= 100 AND v < 200", 200)).contains("by_v: searched");
        assertThat(count("v = -1", 0)).contains("0 partitions");
        assertThat(count("v >= 0", ROWS)).contains("a scan is faster");
    }

    @Test
    void writersKeepItUpAndOverwrittenValuesNeverMatch() throws IOException {
        declareIndex();
        Cli.succeed("index", table);
        load(TABLE + INDEX, "14,-5,\n99,7,\n15,,1\n");
        assertThat(count("v = 7", 2)).contains("3 partitions to check; 0 SSTables");
        count("v = 7 AND w = 1 ALLOW FILTERING", 1);
        Cli.succeed("compact", table, "--dry-run");
        Cli.succeed("compact", table);
        assertThat(sideFiles()).hasSize(1);
        assertThat(count("v = 7", 2)).contains("2 partitions to check; 0 SSTables");
        Cli.succeed("convert", table, "--out", folder.resolve("new"), "--sstable-version", "da");
        table = folder.resolve("new/ks/t");
        assertThat(count("v = -5", 1)).contains("1 partition to check; 0 SSTables");
    }

    @Test
    void aDamagedIndexIsDoneWithoutAndRebuilt() throws IOException {
        declareIndex();
        Cli.succeed("index", table);
        Path file = sideFiles().get(0);
        byte[] sound = Files.readAllBytes(file);
        byte[] flipped = sound.clone();
        flipped[7 * 32 + 3] ^= 1;
        for (byte[] damaged :
                List.of(flipped, Arrays.copyOf(sound, sound.length - 4100), new byte[0])) {
            Files.write(file, damaged);
            assertThat(count("v = 7", 2)).contains("warning: ", file.getFileName().toString());
            assertThat(Cli.run("verify", table).expect(3).out())
                    .contains("secondary_index: " + file, "'sstkit index'");
            assertThat(Cli.succeed("index", table).out()).contains("1 in place of damaged");
            assertThat(Cli.succeed("verify", table).out()).doesNotContain("note");
            assertThat(file).hasBinaryContent(sound);
        }
    }

    @Test
    void anIndexOfTheSameNameOnAnotherColumnIsNotTrusted() throws IOException {
        declareIndex();
        Cli.succeed("index", table);
        Files.writeString(table.resolve("schema.cql"), TABLE + INDEX.replace("(v)", "(w)"));
        assertThat(count("w = 0", ROWS)).contains("most of the data lacks it");
    }

    @Test
    void scansWhereMostRowsOfAFewPartitionsMatch() throws IOException {
        table = folder.resolve("wide/t");
        load(
                "CREATE TABLE wide.t (k int, v int, w int, PRIMARY KEY (k, v)); CREATE INDEX by_v"
                        + " ON wide.t (v) USING 'sai';",
                IntStream.range(0, 2 * ROWS)
                        .mapToObj(v -> v % 20 + "," + v + ",0\n")
                        .collect(Collectors.joining()));
        assertThat(count("v >= 0", 2 * ROWS)).contains("so many rows match that a scan is faster");
        assertThat(count("v <= 2", 3)).contains("by_v: searched, 3 partitions");
    }

    @Test
    void aMissingDirectoryIsNotCreated() {
        Cli.run("index", folder.resolve("absent")).expect(2);
        assertThat(folder.resolve("absent")).doesNotExist();
    }

    /** Checks the count, and returns the trace. */
    private String count(String where, int expected) {
        Cli.Result result =
                Cli.succeed(
                        "query",
                        table,
                        "SELECT count(*) FROM t WHERE " + where,
                        "--format",
                        "csv",
                        "--trace");
        assertThat(result.lines()).containsExactly("count", "" + expected);
        return result.err();
    }

    private void declareIndex() throws IOException {
        Files.writeString(table.resolve("schema.cql"), TABLE + INDEX);
    }

    private void load(String schema, String rows) throws IOException {
        Cli.succeed(
                "load",
                "--schema",
                Files.writeString(folder.resolve("t.cql"), schema),
                "--out",
                folder,
                Files.writeString(folder.resolve("t.csv"), "k,v,w\n" + rows));
    }

    private List<Path> sideFiles() throws IOException {
        try (Stream<Path> files = Files.list(table.resolve(".sstkit/side"))) {
            return files.toList();
        }
    }
}
