package io.sstkit.inspector.query.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.RowSieve;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Times;
import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.query.read.QuerySource;
import io.sstkit.inspector.query.render.CsvEncoder;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.writer.BulkWriter;
import io.sstkit.writer.Statement;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A query gives the same rows and counts, whether it sifts stored rows or decodes them all. */
class SiftedQueryTest {
    private static final int WRITE_TIMES = 1_000_000;
    private static final List<String> CONDITIONS =
            List.of(
                    "",
                    "WHERE a = 1",
                    "WHERE a > 0 AND a <= 2 AND t < 'b'",
                    "WHERE t = ''",
                    "WHERE t IN ('a', 'c')",
                    "WHERE m < 1.5",
                    "WHERE c > 5",
                    "WHERE d >= 1 AND a = 2",
                    "WHERE f CONTAINS 1",
                    "WHERE tags CONTAINS 'a' AND a < 2",
                    "WHERE s = 1",
                    "WHERE s = 1 AND a = 0",
                    "WHERE token(k) > 0",
                    "WHERE k IN (1, 2, 3) AND a = 1");

    @TempDir Path folder;
    private Random random = new Random(0);

    /** Even seeds write no tombstone and no TTL, and so let the sieve leave columns unread. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void siftingChangesNothing(int seed) {
        random = new Random(seed);
        int loads = 1 + seed / 4;
        for (int load = 0; load < loads; load++) {
            load(seed % 3 == 0 ? "int" : "varint", seed % 2 == 1, 100 * load);
        }
        for (SourceOptions options :
                List.of(
                        SourceOptions.DEFAULT,
                        SourceOptions.DEFAULT.withAsOf(Times.ofMicros(WRITE_TIMES * 3 / 4)))) {
            try (TableSource source = TableSource.open(folder.resolve("ks/t"), options)) {
                Instant now = Instant.now().plusSeconds(1000);
                for (String condition : CONDITIONS) {
                    assertSameAnswers(source.table(), "count(*)", condition, now);
                    assertSameAnswers(source.table(), "k, c, a", condition, now);
                    assertSameAnswers(
                            source.table(),
                            "k",
                            condition + " PER PARTITION LIMIT 2 LIMIT 50",
                            now);
                }
            }
        }
    }

    @Test
    void aCursorDecodesAlmostNoneOfTheRowsThatItOnlyCounts() {
        load("int", false, 0);
        try (TableSource source = TableSource.open(folder.resolve("ks/t"), SourceOptions.DEFAULT);
                RowCursor cursor = source.table().cursor(Scan.ALL)) {
            int[] passedOver = {0};
            RowSieve sieve =
                    new RowSieve(
                            Map.of(),
                            true,
                            0,
                            Long.MAX_VALUE,
                            (rows, matches) -> passedOver[0] += matches);
            int lent = 0;
            while (cursor.nextPartition(sieve)) {
                while (cursor.nextRow(sieve)) {
                    lent++;
                }
            }
            assertThat(passedOver[0]).isGreaterThan(1000).isGreaterThan(20 * lent);
        }
    }

    private static void assertSameAnswers(Table table, String columns, String rest, Instant now) {
        QuerySource decodingAll =
                new QuerySource(table) {
                    @Override
                    public RowCursor cursor(Scan scan, Observer observer) {
                        // A cursor that does not know of sieves hides them from its source.
                        return new ForwardingCursor(super.cursor(scan, observer)) {};
                    }
                };
        String cql = "SELECT " + columns + " FROM t " + rest + " ALLOW FILTERING";
        assertThat(answer(new QuerySource(table), cql, now))
                .as(cql)
                .isEqualTo(answer(decodingAll, cql, now));
    }

    private static String answer(QuerySource source, String cql, Instant now) {
        Query query = Query.prepare(source, cql, now);
        ByteWriter out = new ByteWriter();
        try (QueryResults results = query.execute()) {
            results.export(
                    new CsvEncoder(query.columns(), CsvEncoder.Dialect.RFC4180, false), out::write);
            return out.toString() + results.trace().counts();
        }
    }

    private void load(String clusteringType, boolean mayDie, int firstKey) {
        String schema =
                "CREATE TABLE ks.t (k int, c int, d %s, s int static, a int, m decimal, t text, f frozen<list<int>>, tags set<text>, z map<int, int>, PRIMARY KEY (k, c, d))"
                        .formatted(clusteringType);
        try (BulkWriter writer = BulkWriter.open(schema, folder)) {
            String row = " WHERE k = ? AND c = ? AND d = ?";
            Statement insert =
                    writer.prepare(
                            "INSERT INTO t (k, c, d, a, m, t, f, tags) VALUES (?, ?, ?, ?, ?, ?, ?, ?) USING TIMESTAMP ? AND TTL ?");
            Statement update =
                    writer.prepare(
                            "UPDATE t USING TIMESTAMP ? AND TTL ? SET a = ?, z = z + ?" + row);
            Statement statics = writer.prepare("UPDATE t USING TIMESTAMP ? SET s = ? WHERE k = ?");
            List<Statement> deletions =
                    List.of(
                            writer.prepare("DELETE FROM t USING TIMESTAMP ?" + row),
                            writer.prepare("DELETE t, z[1] FROM t USING TIMESTAMP ?" + row),
                            writer.prepare(
                                    "DELETE FROM t USING TIMESTAMP ? WHERE k = ? AND c = ? AND d > ?"));
            Statement deletePartition =
                    writer.prepare("DELETE FROM t USING TIMESTAMP ? WHERE k = ?");
            for (int i = 0; i < 3000; i++) {
                int k = firstKey + random.nextInt(1 + random.nextInt(300));
                int c = random.nextInt(10);
                int d = random.nextInt(3);
                long time = 1 + random.nextInt(WRITE_TIMES);
                int ttl = mayDie ? List.of(0, 0, 0, 100, 100_000).get(random.nextInt(5)) : 0;
                int choice = random.nextInt(mayDie ? 100 : 90);
                if (choice < 70) {
                    insert.write(
                            k,
                            c,
                            d,
                            sometimes(random.nextInt(4)),
                            sometimes(
                                    BigDecimal.valueOf(
                                            random.nextInt(400) - 100, random.nextInt(4))),
                            sometimes(randomText()),
                            sometimes(List.of(random.nextInt(3))),
                            mayDie ? sometimes(Set.of(randomText(), "z")) : Statement.UNSET,
                            time,
                            ttl);
                } else if (choice < 87) {
                    update.write(
                            time,
                            ttl,
                            sometimes(random.nextInt(4)),
                            Map.of(random.nextInt(3), i),
                            k,
                            c,
                            d);
                } else if (choice < 90) {
                    statics.write(time, random.nextInt(2), k);
                } else if (choice < 99) {
                    deletions.get(random.nextInt(deletions.size())).write(time, k, c, d);
                } else {
                    deletePartition.write(time / 2, k);
                }
            }
            writer.finish();
        }
    }

    private Object sometimes(Object value) {
        return random.nextInt(8) == 0 ? Statement.UNSET : value;
    }

    private String randomText() {
        int length = random.nextInt(10) == 0 ? random.nextInt(2000) : random.nextInt(2);
        return Character.toString('a' + random.nextInt(3)).repeat(length);
    }
}
