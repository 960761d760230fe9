package io.sstkit.spark;

import static io.sstkit.spark.LocalSpark.SPARK;
import static io.sstkit.spark.LocalSpark.read;
import static io.sstkit.spark.LocalSpark.rows;
import static io.sstkit.spark.LocalSpark.sstables;
import static io.sstkit.spark.LocalSpark.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.ring.Node;
import io.sstkit.core.ring.Placement;
import io.sstkit.core.ring.Replication;
import io.sstkit.core.ring.Ring;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.sstable.Table;
import io.sstkit.storage.LocalFolder;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.Change;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.table.purge.PurgeHorizon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteTest {
    private static final String PAIRS = "(k int PRIMARY KEY, v text)";

    @TempDir private Path out;

    private void save(String query, String mode) {
        writer(query, PAIRS).mode(mode).save(out.toString());
    }

    @Test
    void saveModesNeverLoseDataUnasked() {
        save("SELECT 1 k, 'z' v", "error");
        assertThatThrownBy(() -> save("SELECT 2 k", "error"))
                .hasMessageContaining("already holds SSTables");
        save("SELECT 2 k", "ignore");
        save("VALUES (1, 'a'), (3, 'c') t(k, v)", "append");
        assertThatThrownBy(() -> save("SELECT 3000000000 k", "overwrite"))
                .hasMessageContaining("Column k")
                .hasMessageContaining("3000000000");
        assertThat(rows(read(out))).containsExactly("{'k':1,'v':'a'}", "{'k':3,'v':'c'}");

        writer(read(out).where("v = 'c'"), PAIRS).mode("overwrite").save(out.toString());
        assertThat(rows(read(out))).containsExactly("{'k':3,'v':'c'}");
    }

    @Test
    void aFrameThatDoesNotFitIsRefusedWithEveryReasonBeforeAnyTask() {
        String query = "SELECT raise_error('a task ran') c, true v, 1 vv, 2 V";
        assertThatThrownBy(
                        () ->
                                writer(query, "(k int, c int, v text, PRIMARY KEY (k, c))")
                                        .option("ttlColumn", "life")
                                        .save(out.toString()))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContainingAll(
                        "key column k is missing",
                        "no column vv",
                        "two columns go to v",
                        "V: Spark's int cannot be written as text",
                        "no column life");
        assertThat(out).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "writetimeColum, t, Did you mean \"writeTimeColumn",
        "sstable-version, ma, 'me, nb, oa, da, pa or ea'",
        "nulls, keep, unset or delete",
        "partitions, 0, from 1 to",
        "timestamp, 1798761600, looks like seconds",
        "sstableSize, 160, 1K or more"
    })
    void aWrongOptionIsRefused(String name, String value, String message) {
        assertThatThrownBy(
                        () -> writer("SELECT 1 k", PAIRS).option(name, value).save(out.toString()))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining(message);
        assertThat(out).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "CAST(NULL AS int) k, 1 c | Column k: a key cannot be null",
                "7 k, CAST(NULL AS int) c | A row with k = 7: the key column c has no value",
                "7 k, '' c | Column c: expected int",
                "7 k, 1 c, array(1, NULL) l | Column l: found a null inside list<int>"
            })
    void aBadValueFailsTheJobAndLeavesNothing(String columns, String message) {
        assertThatThrownBy(
                        () ->
                                writer(
                                                "SELECT " + columns,
                                                "(k int, c int, l list<int>, PRIMARY KEY (k, c))")
                                        .save(out.toString()))
                .hasMessageContaining(message);
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void theHigherWriteTimeWinsAndATieGoesAsInCassandra() {
        writer(
                        "VALUES (1, 'a', 9), (1, 'z', 8), (2, 'b', 5), (2, 'a', 5), (3, 'a', 5),"
                                + " (3, 'b', 5), (4, NULL, 5), (4, 'a', 5) t(k, v, at)",
                        PAIRS)
                .option("writeTimeColumn", "at")
                .option("nulls", "delete")
                .save(out.toString());
        assertThat(rows(read(out)))
                .containsExactly(
                        "{'k':1,'v':'a'}",
                        "{'k':2,'v':'b'}",
                        "{'k':3,'v':'b'}",
                        "{'k':4,'v':null}");
    }

    @Test
    void withoutWriteTimesTheLaterRowWinsWholeWhateverThePartitionsAndTheSpills() {
        String table = "(k int PRIMARY KEY, up bigint, down bigint, l list<bigint>)";
        String columns = "SELECT id % 50 k, id up, -id down, array(id) l FROM ";
        writer(columns + "range(0, 30000, 1, 1)", table).save(out + "/a");
        writer(columns + "range(0, 30000, 1, 3)", table)
                .option("partitions", 2)
                .option("memory", "64K")
                .save(out + "/b");

        Dataset<Row> first = read(out + "/a");
        assertThat(rows(first)).hasSize(50).isEqualTo(rows(read(out + "/b")));
        assertThat(rows(first.where("up != -down OR l != array(up) OR up < 29950"))).isEmpty();
    }

    @Test
    void timestampsThatRoundToOneKeyAreRefused() {
        DataFrameWriter<Row> close =
                writer(
                        "SELECT timestamp_micros(id) k FROM range(1, 3, 1, 2)",
                        "(k timestamp PRIMARY KEY)");
        assertThatThrownBy(() -> close.save(out.toString()))
                .hasMessageContaining("would become one row");
    }

    @Test
    void aTimeWindowTableIsCutByItsWindows() {
        writer(
                        "SELECT int(id) k, timestamp_seconds(1700000000 + id % 3 * 86400) at FROM range(30)",
                        PAIRS + " WITH compaction = {'class': 'TimeWindowCompactionStrategy'}")
                .option("writeTimeColumn", "at")
                .option("partitions", 1)
                .save(out.toString());

        assertThat(out.resolve("ks/t").toFile().list((folder, name) -> name.endsWith("Data.db")))
                .hasSize(3);
        assertThat(read(out).count()).isEqualTo(30);
    }

    @Test
    void writesPassTheGate() {
        DataFrameWriter<Row> timed =
                writer("SELECT 1 k, 1798761600000 at", PAIRS).option("writeTimeColumn", "at");
        assertThatThrownBy(() -> timed.save(out.toString())).hasMessageContaining("milliseconds");

        save("SELECT 1 k, 'a' v", "append");
        try (WriterSession session =
                        WriterSession.open(
                                LocalFolder.of(out.resolve("ks/t")), WriterOptions.of("test"));
                Staging staging = session.stage()) {
            Change purge = staging.change();
            new PurgeHorizon(10).recordIn(purge);
            purge.commit();
        }
        DataFrameWriter<Row> old =
                writer("SELECT 2 k", PAIRS).option("timestamp", 10).mode("append");
        assertThatThrownBy(() -> old.save(out.toString())).hasMessageContaining("allowOldWrites");
        old.option("allowOldWrites", true).save(out.toString());

        old.option("timestamp", "2200-01-01T00:00:00Z").save(out.toString());
        assertThatThrownBy(() -> save("SELECT 2 k, 'lost' v", "append"))
                .isInstanceOf(InvalidRequestException.class)
                .hasMessageContaining("ahead of the clock");
        save("SELECT 3 k, 'c' v", "overwrite");
        save("SELECT 3 k, 'b' v", "append");
        assertThat(rows(read(out))).containsExactly("{'k':3,'v':'b'}");
    }

    @Test
    void nullsLeaveColumnsAloneAndTtlsRun() {
        save("SELECT 1 k, 'old' v", "append");
        writer("VALUES (1, NULL, 0), (2, 'brief', 100), (3, 'long', NULL) t(k, v, life)", PAIRS)
                .option("ttlColumn", "life")
                .option("ttl", 10_000)
                .mode("append")
                .save(out.toString());
        String later = Instant.now().plusSeconds(1000).toString();
        assertThat(rows(SPARK.read().format("sstkit").option("now", later).load(out + "/ks/t")))
                .containsExactly("{'k':1,'v':'old'}", "{'k':3,'v':'long'}");
    }

    @Test
    void eachNodeGetsAllThatItOwnsAndNothingElse() throws IOException {
        StringBuilder text =
                new StringBuilder(
                        "Datacenter: dc1\n==========\nAddress Rack Status State Load Owns Token\n");
        long[] tokens = new Random(1).longs(12).sorted().toArray();
        text.append("    ").append(tokens[11]).append('\n');
        for (int i = 0; i < tokens.length; i++) {
            text.append("10.0.0." + i % 4 + "  r1  Up  Normal  1 KiB  ?  " + tokens[i] + "\n");
        }
        Path ring = Files.writeString(out.resolve("ring"), text);
        DataFrameWriter<Row> write =
                writer("SELECT id k FROM range(500)", PAIRS)
                        .option("ring", ring.toString())
                        .option("partitions", 5);
        assertThatThrownBy(() -> write.save(out.toString()))
                .hasMessageContaining("replication of keyspace ks");
        write.option("replication", "dc1:2").save(out.toString());
        assertThatThrownBy(() -> write.mode("overwrite").save(out.toString()))
                .hasMessageContaining("new directory");

        Placement placement = Ring.parse("ring", text.toString()).place(Replication.parse("dc1:2"));
        assertThat(placement.nodes()).hasSize(4);
        for (Node node : placement.nodes()) {
            List<Integer> owned =
                    IntStream.range(0, 500)
                            .filter(
                                    key ->
                                            placement
                                                    .replicasOf(
                                                            Partitioner.MURMUR3
                                                                    .key(
                                                                            JavaValues.toBytes(
                                                                                    Types.INT, key))
                                                                    .token())
                                                    .contains(node))
                            .boxed()
                            .toList();
            assertThat(read(out.resolve(node.folderName())).collectAsList())
                    .map(row -> row.getInt(0))
                    .containsExactlyInAnyOrderElementsOf(owned);
        }
    }

    @Test
    void rangesBecomeSSTablesThatDoNotOverlapWithNoLitter() throws IOException {
        writer("SELECT id k, repeat('x', IF(id % 100 = 0, 100000, 1)) v FROM range(1000)", PAIRS)
                .option("partitions", 3)
                .save(out.toUri().toString());
        assertThat(sstables(out)).containsExactly("nb-1-big", "nb-2-big", "nb-3-big");
        try (DirectorySnapshot snapshot = DirectorySnapshot.of(out.resolve("ks/t"));
                Table table = TableSource.of(snapshot, SourceOptions.DEFAULT).table();
                Stream<Path> files = Files.walk(out)) {
            assertThat(
                            table.sstables().stream()
                                    .flatMap(
                                            each ->
                                                    Stream.of(
                                                            each.tokens().first(),
                                                            each.tokens().last())))
                    .isSorted();
            assertThat(table.sstables().stream().mapToLong(each -> each.stats().rows()).sum())
                    .isEqualTo(1000);
            assertThat(files.map(Path::toString))
                    .noneMatch(name -> name.endsWith(".crc") || name.contains("/work"));
        }
    }
}
