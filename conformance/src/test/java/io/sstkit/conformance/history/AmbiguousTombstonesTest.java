package io.sstkit.conformance.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeTable;
import io.sstkit.conformance.support.Folders;
import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cassandra writes tombstones that are no deletions, and others that only look like those. */
class AmbiguousTombstonesTest {
    private static final Instant START = Instant.parse("2026-05-01T00:00:00Z");
    private static final long MICROS = START.toEpochMilli() * 1000;

    private final CassandraNode node = CassandraNode.shared();
    private final String keyspace = node.newKeyspace();
    private final String name = keyspace + ".t";
    private final String definition =
            "CREATE TABLE "
                    + name
                    + " (k int, c int, v text, s set<int> STATIC, PRIMARY KEY (k, c))";
    private NodeTable table;

    @TempDir Path temp;

    @BeforeEach
    void writeOldValues() {
        node.execute(definition);
        table = node.table(keyspace, "t");
        flush(
                "INSERT INTO TABLE (k, c, v, s) VALUES (1, 1, 'old', {1}) USING TIMESTAMP "
                        + (MICROS - 1_000_000),
                "INSERT INTO TABLE (k, c, v, s) VALUES (2, 1, 'old', {1}) USING TIMESTAMP "
                        + (MICROS - 1_000_000));
    }

    /** In these, WHEN is a write time in the window, and LATER a higher one. */
    private void flush(String... statements) {
        List<String> cql =
                Stream.of(statements)
                        .map(
                                text ->
                                        text.replace("TABLE", name)
                                                .replace("WHEN", "TIMESTAMP " + (MICROS + 1234))
                                                .replace("LATER", "TIMESTAMP " + (MICROS + 5678)))
                        .toList();
        node.at(
                START,
                () -> {
                    node.execute(cql);
                    return cql;
                });
        table.flush();
    }

    private void compactAllButTheFirst() {
        List<Path> files = table.dataFiles();
        node.at(START.plusSeconds(100), () -> table.compact(files.subList(1, files.size())));
    }

    private Path export(String folder) {
        return table.exportTo(temp.resolve(folder));
    }

    private Cli.Result recover(Object... arguments) throws IOException {
        Stream<Object> common =
                Stream.of(
                        "recover",
                        "--schema",
                        Files.writeString(temp.resolve("t.cql"), definition),
                        "--out",
                        temp.resolve("undo"),
                        "--deleted-between",
                        START,
                        START.plusSeconds(1));
        return Cli.run(Stream.concat(common, Stream.of(arguments)).toArray());
    }

    private List<String> imported(String columns) {
        table.importFrom(temp.resolve("undo").resolve(keyspace).resolve("t"));
        return node.at(
                START.plusSeconds(100),
                () ->
                        node.select(
                                "SELECT JSON " + columns + " FROM " + name + " WHERE k IN (1, 2)"));
    }

    @Test
    void anExpiredUpdateStopsTheRecoveryUntilTheUserDecides() throws IOException {
        flush(
                "UPDATE TABLE USING WHEN AND TTL 5 SET v = 'brief' WHERE k = 1 AND c = 1",
                "DELETE FROM TABLE USING LATER WHERE k = 1",
                "DELETE FROM TABLE USING WHEN WHERE k = 2");
        flush("UPDATE TABLE USING WHEN AND TTL 5 SET v = 'brief' WHERE k = 2 AND c = 2");
        flush("UPDATE TABLE USING TIMESTAMP 1 SET v = 'x' WHERE k = 3 AND c = 1");
        compactAllButTheFirst();
        // Neither tombstone is left above a value.
        recover(export("harmless"), "--dry-run").expect(0);

        flush("UPDATE TABLE USING WHEN AND TTL 5 SET v = 'brief' WHERE k = 1 AND c = 1");
        node.at(START.plusSeconds(100), () -> table.compact(table.dataFiles().subList(2, 3)));
        Path files = export("files");
        assertThat(recover(files).expect(2).err())
                .contains("k = 1 AND c = 1", "--on-ambiguous keep");
        assertThat(temp.resolve("undo")).doesNotExist();
        recover(files, "--where", "k = 2", "--dry-run").expect(0);
        recover(files, "--on-ambiguous", "keep").expect(0);
        assertThat(imported("v")).containsExactly("{\"v\": null}", "{\"v\": \"old\"}");
    }

    @Test
    void aCompactionIsKnownUnderTheIdOfAFlush() throws IOException {
        flush("UPDATE TABLE USING WHEN AND TTL 5 SET v = 'brief' WHERE k = 1 AND c = 1");
        compactAllButTheFirst();
        Path files = temp.resolve("files");
        for (int i = 0; i < 2; i++) {
            Folders.copySSTable(
                    table.dataFiles().get(i),
                    files,
                    table.dataFiles()
                            .get(i)
                            .getFileName()
                            .toString()
                            .replaceFirst("-\\d+(-\\w+)-Data.db", "-" + (i + 1) + "$1"));
        }
        recover(files).expect(2);
    }

    @Test
    void aFlushOfTheSameTombstoneShowsThatItIsADeletion() throws IOException {
        flush("INSERT INTO TABLE (k, c, v) VALUES (1, 1, null) USING WHEN AND TTL 5");
        Path flushed = export("flushed");
        compactAllButTheFirst();
        Path compacted = export("compacted");

        recover(compacted).expect(2);
        assertThat(recover(compacted, "--on-ambiguous", "undo", "--dry-run").out())
                .contains("1 value recovered");
        recover(compacted, flushed).expect(0);
        assertThat(imported("v")).containsExactly("{\"v\": \"old\"}", "{\"v\": \"old\"}");
    }

    @Test
    void aFlushAfterAnEarlierCompactionNeedsNoOption() throws IOException {
        table.compact();
        Instant first = Instant.now();
        Files.setLastModifiedTime(table.dataFiles().get(0), FileTime.from(first.minusSeconds(60)));
        node.execute("DELETE v FROM " + name + " WHERE k = 1 AND c = 1");
        table.flush();
        Path schema = Files.writeString(temp.resolve("t.cql"), definition);
        Cli.succeed(
                "recover",
                table.directory(),
                "--schema",
                schema,
                "--out",
                temp.resolve("undo"),
                "--deleted-between",
                first.minusSeconds(1),
                first.plusSeconds(600));
        assertThat(imported("v")).containsExactly("{\"v\": \"old\"}", "{\"v\": \"old\"}");
    }

    @Test
    void fileTimesMayTrailTheClockByASecond() throws IOException {
        table.compact();
        flush("DELETE v FROM TABLE USING WHEN WHERE k = 1 AND c = 1");
        Path files = export("files");
        List<Path> data = Folders.dataFiles(files);
        Files.setLastModifiedTime(data.get(0), FileTime.from(START.minusSeconds(1)));
        Files.setLastModifiedTime(data.get(1), FileTime.from(START));
        recover(files, "--dry-run").expect(0);

        // The compaction may now have ended after the deletion.
        Files.setLastModifiedTime(data.get(0), FileTime.from(START));
        recover(files, "--dry-run").expect(2);
    }

    @Test
    void aFlushIsKnownByTheTtlInItsHeader() throws IOException {
        table.compact();
        flush(
                "DELETE v FROM TABLE USING WHEN WHERE k = 1 AND c = 1",
                "INSERT INTO TABLE (k, c, v) VALUES (3, 1, 'brief') USING WHEN AND TTL 5",
                "INSERT INTO TABLE (k, c, v) VALUES (4, 1, 'lasting') USING WHEN");
        recover(export("flushed"), "--dry-run").expect(0);
        compactAllButTheFirst();
        recover(export("compacted")).expect(2);
    }

    @Test
    void anAssignmentWhoseElementsWereReplacedIsNotTakenForADeletion() throws IOException {
        flush(
                "UPDATE TABLE USING WHEN SET s = {2} WHERE k = 1",
                "UPDATE TABLE USING LATER SET s = s + {2} WHERE k = 1",
                "DELETE s FROM TABLE USING TIMESTAMP " + MICROS + " WHERE k = 2",
                "UPDATE TABLE USING TIMESTAMP " + (MICROS + 1000) + " SET s = s + {2} WHERE k = 2");
        Path files = export("files");
        assertThat(recover(files).expect(2).err()).contains("k = 1", "assignment");
        recover(files, "--on-ambiguous", "keep").expect(0);
        assertThat(imported("s")).containsExactly("{\"s\": [2]}", "{\"s\": [1, 2]}");
    }
}
