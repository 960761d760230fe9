package io.sstkit.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.inspector.TableReader;
import io.sstkit.inspector.query.Results;
import io.sstkit.writer.BulkWriter;
import io.sstkit.writer.Published;
import io.sstkit.writer.Statement;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The promises of the Java API, seen from outside. */
class BulkWriterTest {
    private static final String SCHEMA =
            "CREATE TABLE t (k int, c int, v text, l list<int>, f frozen<set<int>>, PRIMARY KEY (k,"
                    + " c))";
    private static final String INSERT = "INSERT INTO t (k, c, v) VALUES (?, ?, ?)";

    @TempDir Path folder;

    private static List<Object> column(Published published, String selector) {
        List<Object> values = new ArrayList<>();
        try (TableReader table = TableReader.open(published.directory());
                Results rows = table.select("SELECT " + selector + " FROM t")) {
            while (rows.next()) {
                values.add(rows.get(0));
            }
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " USING TIMESTAMP 5"})
    void aWriteThatHappensBeforeAnotherLosesToIt(String using) {
        List<ExecutorService> threads =
                Stream.generate(Executors::newSingleThreadExecutor).limit(3).toList();
        try (BulkWriter writer =
                BulkWriter.builder(SCHEMA).threads(4).memory(128 << 20).open(folder)) {
            Statement insert = writer.prepare(INSERT + using);
            for (int key = 0; key < 60; key++) {
                for (int turn = 0; turn < 3; turn++) {
                    // By value, which is how Cassandra breaks a tie, the first would win.
                    Object[] values = {key, 0, "cba".substring(turn)};
                    CompletableFuture.runAsync(
                                    () -> insert.write(values), threads.get((key + turn) % 3))
                            .join();
                }
            }
            assertThat(column(writer.finish(), "v")).hasSize(60).containsOnly("a");
        } finally {
            threads.forEach(ExecutorService::shutdown);
        }
    }

    @Test
    void manyThreadsLoseNothingWhenMemorySpills() {
        try (BulkWriter writer = BulkWriter.builder(SCHEMA).memory(1 << 20).open(folder)) {
            Statement insert = writer.prepare(INSERT);
            IntStream.range(0, 50_000)
                    .parallel()
                    .forEach(i -> insert.write(i % 97, i, "x".repeat(50)));

            assertThat(column(writer.finish(), "count(*)")).containsExactly(50_000L);
        }
    }

    @Test
    void aWriteOfStaticsThatSetsNoneChangesNothing() {
        String schema =
                "CREATE TABLE t (k int, c int, s text STATIC, tags set<int> STATIC, PRIMARY KEY (k, c))";
        try (BulkWriter writer = BulkWriter.open(schema, folder)) {
            Statement insert = writer.prepare("INSERT INTO t (k, s) VALUES (?, ?)");
            insert.write(1, "kept");
            insert.write(1, Statement.UNSET);
            writer.prepare("UPDATE t SET s = ? WHERE k = ?").write(Statement.UNSET, 2);
            writer.prepare("UPDATE t SET tags = tags + ? WHERE k = ?").write(List.of(), 3);

            assertThat(column(writer.finish(), "s")).containsExactly("kept");
        }
    }

    @Test
    void anEmptyStringIsNoNumber() {
        try (BulkWriter writer = BulkWriter.open(SCHEMA, folder)) {
            Statement insert = writer.prepare("INSERT INTO t (k, c, l) VALUES (1, ?, ?)");
            Statement delete = writer.prepare("DELETE FROM t WHERE k = 1 AND c > ?");
            insert.write("7", List.of("8"));
            String refusal = "expected int or null, found an empty string";
            assertThatThrownBy(() -> insert.write("", List.of())).hasMessageContaining(refusal);
            assertThatThrownBy(() -> insert.write(7, List.of(""))).hasMessageContaining(refusal);
            assertThatThrownBy(() -> delete.write("")).hasMessageContaining(refusal);

            assertThat(column(writer.finish(), "l")).containsExactly(List.of(8));
        }
    }

    @Test
    void closingWithoutFinishingLeavesNothing() {
        Statement insert;
        try (BulkWriter writer = BulkWriter.open(SCHEMA, folder.resolve("out"))) {
            insert = writer.prepare(INSERT);
            insert.write(1, 1, "lost");
        }

        assertThat(folder).isEmptyDirectory();
        assertThatThrownBy(() -> insert.write(1, 2, "late"))
                .isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aBadValueIsNamedAndOnlyItsWriteIsDropped() {
        try (BulkWriter writer = BulkWriter.open(SCHEMA, folder)) {
            Statement insert = writer.prepare(INSERT);
            Statement delete = writer.prepare("DELETE FROM t WHERE k = ? AND c = ?");
            insert.write(1, 1, "kept");
            insert.write(1, 1, Statement.UNSET);

            assertThatThrownBy(() -> insert.write(1, 1L << 40, "x"))
                    .hasMessageStartingWith("value 2, for column c: ");
            assertThatThrownBy(() -> insert.write(1, 2)).hasMessageContaining("expected 3 values");
            assertThatThrownBy(() -> delete.write(1, null)).hasMessageContaining("found null");
            assertThatThrownBy(() -> delete.write(1, Statement.UNSET))
                    .hasMessageContaining("found UNSET");
            assertThat(column(writer.finish(), "v")).containsExactly("kept");
        }
    }

    @Test
    void timesMayBeInstantsAndDurations() {
        try (BulkWriter writer = BulkWriter.open(SCHEMA, folder)) {
            writer.prepare(INSERT + " USING TIMESTAMP ? AND TTL ?")
                    .write(1, 1, "x", Instant.ofEpochSecond(7), Duration.ofHours(1));
            Published published = writer.finish();

            assertThat(column(published, "writetime(v)")).containsExactly(7_000_000L);
            assertThat((Integer) column(published, "ttl(v)").get(0)).isBetween(3000, 3600);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    INSERT INTO other (k, c) VALUES (?, ?)                   | for the table sstkit.t
                    INSERT INTO t (k, v) VALUES (?, ?)                       | key column c
                    INSERT INTO t (k, c, vv) VALUES (?, ?, ?)                | no column vv
                    INSERT INTO t (k, c, v) VALUES (?, ?)                    | a value for v
                    INSERT INTO t (k, c) VALUES (?, ?) IF NOT EXISTS         | needs the stored data
                    INSERT INTO t (k, c, l) VALUES (?, ?, [?])               | a whole value
                    UPDATE t SET l[0] = ? WHERE k = ? AND c = ?              | needs the stored data
                    UPDATE t SET l = l - ? WHERE k = ? AND c = ?             | needs the stored data
                    UPDATE t SET f = f + ? WHERE k = ? AND c = ?             | not frozen
                    UPDATE t SET v = ?, v = ? WHERE k = ? AND c = ?          | changed twice
                    UPDATE t SET v = ? WHERE k = ? AND c > ?                 | whole rows
                    DELETE FROM t WHERE c = ?                                | key column k
                    DELETE FROM t WHERE k > ?                                | clustering column
                    DELETE FROM t WHERE k = ? AND v = ?                      | not part of the primary key
                    DELETE FROM t USING TTL 1 WHERE k = ?                    | expected TIMESTAMP
                    """)
    void aStatementIsRefusedWithItsReason(String cql, String reason) {
        try (BulkWriter writer = BulkWriter.open(SCHEMA, folder)) {
            assertThatThrownBy(() -> writer.prepare(cql))
                    .isInstanceOf(InvalidRequestException.class)
                    .hasMessageContaining("line 1, column")
                    .hasMessageContaining(reason);
        }
    }
}
