package io.sstkit.inspector.query.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.query.read.CancelledException;
import io.sstkit.inspector.query.render.CsvEncoder;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.writer.BulkWriter;
import io.sstkit.writer.Statement;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries on a table that is large enough to be read in several pieces. */
class ParallelQueryTest {
    private static final int ROWS = 40_000;

    private static DirectorySnapshot snapshot;
    private static Table table;

    @BeforeAll
    static void load(@TempDir Path folder) {
        String schema =
                "CREATE TABLE ks.t (k int, c int, v text, d double, n bigint, PRIMARY KEY (k, c)); CREATE INDEX ON ks.t (n);";
        Random random = new Random(1);
        for (int load = 0; load < 2; load++) {
            try (BulkWriter writer = BulkWriter.open(schema, folder)) {
                Statement insert =
                        writer.prepare("INSERT INTO t (k, c, v, d, n) VALUES (?, ?, ?, ?, ?)");
                for (int i = load; i < ROWS; i += 1 + load) {
                    insert.write(
                            i / 20,
                            i,
                            "x".repeat(300),
                            random.nextDouble() * Math.pow(10, random.nextInt(12)),
                            Long.MAX_VALUE - random.nextInt(1000));
                }
                writer.finish();
            }
        }
        snapshot = DirectorySnapshot.of(folder.resolve("ks/t"));
        table = TableSource.of(snapshot, SourceOptions.DEFAULT).table();
    }

    @AfterAll
    static void close() {
        table.close();
        snapshot.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM t",
                "SELECT k, c FROM t LIMIT 25000",
                "SELECT c FROM t WHERE d > 1000 LIMIT 10 ALLOW FILTERING",
                "SELECT DISTINCT k FROM t",
                "SELECT k, c, count(*), min(d), max(c), sum(n), avg(n) FROM t",
                "SELECT c, sum(d), avg(d), count(*) FROM t",
                "SELECT k, sum(d) FROM t GROUP BY k LIMIT 1500",
                "SELECT k, count(*) FROM t WHERE c < 0 ALLOW FILTERING"
            })
    void threadsChangeNothing(String cql) {
        Query query = Query.prepare(table, cql, Instant.now());
        List<List<Object>> serial = rows(query, QueryOptions.defaults().withThreads(1));
        assertThat(serial).isNotEmpty();
        assertThat(rows(query, QueryOptions.defaults().withThreads(3))).isEqualTo(serial);
        assertThat(export(query, 3)).isEqualTo(export(query, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT * FROM t", "SELECT v, writetime(v) FROM t WHERE token(k) > 0"})
    void evenPiecesHoldTheRowsInOrder(String cql) {
        Query query = Query.prepare(table, cql, Instant.now());
        CsvEncoder csv = new CsvEncoder(query.columns(), CsvEncoder.Dialect.RFC4180, false);
        ByteWriter out = new ByteWriter();
        try (QueryResults results = query.execute(QueryOptions.defaults().withThreads(3))) {
            List<QueryResults.Piece> pieces = results.divide(2 << 20);
            assertThat(pieces).hasSizeGreaterThan(3);
            pieces.forEach(piece -> piece.forEach(row -> csv.encode(row, out)));
        }
        assertThat(out.toString()).isEqualTo(export(query, 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT c FROM t LIMIT 25000",
                "SELECT c FROM t PER PARTITION LIMIT 1",
                "SELECT c FROM t WHERE d > 1000 ALLOW FILTERING",
                "SELECT c FROM t WHERE c > 1000 ALLOW FILTERING",
                "SELECT c FROM t WHERE k = 1",
                "SELECT DISTINCT k FROM t",
                "SELECT count(*) FROM t",
                "SELECT k, c FROM t GROUP BY k"
            })
    void resultsThatLeaveOutRowsAreNotDivided(String cql) {
        Query query = Query.prepare(table, cql, Instant.now());
        try (QueryResults results = query.execute(QueryOptions.defaults().withThreads(3))) {
            assertThat(results.divide(2 << 20)).isEmpty();
            assertThat(results.next()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4000})
    void orderByMergesAnyNumberOfKeys(int keys) {
        String list =
                IntStream.range(0, keys)
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(","));
        String cql = "SELECT c FROM t WHERE k IN (" + list + ") AND c > 4 ORDER BY c";
        List<Integer> expected =
                new ArrayList<>(IntStream.range(5, Math.min(ROWS, 20 * keys)).boxed().toList());
        for (String direction : List.of(" ASC", " DESC")) {
            assertThat(
                            rows(
                                    Query.prepare(table, cql + direction, Instant.now()),
                                    QueryOptions.defaults()))
                    .extracting(row -> row.get(0))
                    .isEqualTo(expected);
            Collections.reverse(expected);
        }
    }

    @Test
    void tokenRangesShareOutTheRows() {
        String cql = "SELECT count(*) FROM t WHERE token(k) >= ? AND token(k) <= ?";
        long total = 0;
        for (TokenRange range : TokenRange.ALL.split(5)) {
            Query query = Query.prepare(table, cql, Instant.now(), range.first(), range.last());
            total += (Long) rows(query, QueryOptions.defaults()).get(0).get(0);
        }
        assertThat(total).isEqualTo(ROWS);
    }

    @Test
    void valuesAreBoundAndComeBackTyped() {
        try (QueryResults results =
                Query.prepare(table, "SELECT c FROM t WHERE k = ? LIMIT ?", Instant.now(), 3, 1)
                        .execute()) {
            assertThat(results.next()).isTrue();
            assertThat(results.get("c")).isEqualTo(60);
            assertThat(results.next()).isFalse();
            assertThat(results.next()).isFalse();
        }
    }

    @Test
    void cancellingEndsTheQueryAndItsThreads() {
        try (QueryResults results =
                Query.prepare(table, "SELECT * FROM t", Instant.now())
                        .execute(QueryOptions.defaults().withThreads(3))) {
            assertThat(results.next()).isTrue();
            results.cancel();
            assertThatThrownBy(results::next).isInstanceOf(CancelledException.class);
        }
        assertThat(workers()).isEmpty();
    }

    private static List<Thread> workers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("sstkit-output"))
                .toList();
    }

    private static List<List<Object>> rows(Query query, QueryOptions options) {
        List<List<Object>> rows = new ArrayList<>();
        try (QueryResults results = query.execute(options)) {
            while (results.next()) {
                rows.add(
                        IntStream.range(0, results.columns().size())
                                .mapToObj(results::get)
                                .toList());
            }
        }
        return rows;
    }

    private static String export(Query query, int threads) {
        ByteWriter out = new ByteWriter();
        try (QueryResults results = query.execute(QueryOptions.defaults().withThreads(threads))) {
            results.export(
                    new CsvEncoder(query.columns(), CsvEncoder.Dialect.RFC4180, false), out::write);
        }
        return out.toString();
    }
}
