package io.sstkit.conformance.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.compactor.CompactionOptions;
import io.sstkit.compactor.Edits;
import io.sstkit.compactor.Rewriter;
import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.Times;
import io.sstkit.format.chunk.ChunkReader;
import io.sstkit.format.chunk.ChunkedFile;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.LocalFolder;
import io.sstkit.table.directory.DirectorySnapshot;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Cassandra writes a random history, sstkit rewrites it, and Cassandra judges the result. */
class RewriteConformanceTest {
    private static final Instant NOW = Instant.now().minusSeconds(60);
    private static final long FIRST_SECOND = NOW.getEpochSecond() - 100_000;
    private static final String PLAIN = " WITH compression = {'enabled': false}";
    private static final String TYPE = "CREATE TYPE %s.pair (a int, b text);";
    private static final String COLUMNS =
            "p int, c int, d text, s text static, v int, t text, l list<int>, m map<int, text>, tags set<text>, u pair, f frozen<set<int>>";

    /** TTLs are hashed, because Cassandra cannot spell a list of them that has nulls. */
    private static final String CELLS =
            Stream.of("v", "t", "l", "m", "tags", "u.a", "u.b", "f")
                    .map(cell -> "%1$s, writetime(%1$s), mask_hash(ttl(%1$s))".formatted(cell))
                    .collect(Collectors.joining(", "));

    private static final String ALL = "p, c, d, s, writetime(s), ttl(s), " + CELLS;
    private static final List<String> NAMES = List.of("ada", "bob", "SECRET", "Eve");

    private final CassandraNode node = CassandraNode.shared();
    private final String old = keyspace();
    @TempDir private Path folder;
    private int outputs;

    private static IntStream seeds() {
        return IntStream.range(0, Boolean.getBoolean("conformance.long") ? 3 : 1);
    }

    private String keyspace() {
        String name = node.newKeyspace();
        node.execute(TYPE.formatted(name), tableIn(name));
        return name;
    }

    private static String tableIn(String keyspace) {
        return "CREATE TABLE "
                + keyspace
                + ".t ("
                + COLUMNS
                + ", PRIMARY KEY (p, c, d))"
                + PLAIN
                + ";";
    }

    /** Statements that each lack only their keyspace and write time. */
    private static List<String> history(int seed) {
        Random random = new Random(seed);
        List<String> statements = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            int p = random.nextInt(8);
            int c = random.nextInt(6);
            int n = random.nextInt(5) - 2;
            String name = "'" + NAMES.get(random.nextInt(NAMES.size())) + "'";
            String prefix = " WHERE p = " + p + " AND c = " + c;
            String row = prefix + " AND d = " + name;
            String using = " USING TIMESTAMP %2$s AND TTL " + 1000 * random.nextInt(3);
            String update = "UPDATE %1$s.t" + using + " SET ";
            String from = " FROM %1$s.t USING TIMESTAMP %2$s";
            List<String> choices =
                    List.of(
                            "INSERT INTO %1$s.t (p, c, d) VALUES ("
                                    + p
                                    + ", "
                                    + c
                                    + ", "
                                    + name
                                    + ")"
                                    + using,
                            "INSERT INTO %1$s.t (p, c, d, v, t, l, f) VALUES ("
                                    + p
                                    + ", "
                                    + c
                                    + ", "
                                    + name
                                    + ", "
                                    + i
                                    + ", 'x"
                                    + i
                                    + "', [3, 1], {-1, "
                                    + i
                                    + "})"
                                    + using,
                            update + "v = " + n + ", l = l + [" + i + "]" + row,
                            update + "l = [" + i + "] + l, m[" + n + "] = 'y'" + row,
                            update + "m = {1: 'a', " + (n - 3) + ": 'b'}, u.b = 'z'" + row,
                            update + "tags = tags + {'a', 'n" + n + "'}, u = {a: " + i + "}" + row,
                            update + "tags = tags - {'a'}, t = null" + row,
                            update + "s = 's" + i + "' WHERE p = " + p,
                            "DELETE" + from + row,
                            "DELETE" + from + prefix + " AND d " + (n < 0 ? "<= " : "> ") + name,
                            "DELETE"
                                    + from
                                    + " WHERE p = "
                                    + p
                                    + " AND c > "
                                    + c
                                    + " AND c <= "
                                    + (c + 1 + Math.abs(n)),
                            "DELETE" + from + (i < 200 && n == 0 ? " WHERE p = " + p : prefix));
            statements.add(choices.get(random.nextInt(random.nextBoolean() ? 8 : choices.size())));
        }
        return statements;
    }

    private void run(String keyspace, List<String> statements) {
        node.at(
                NOW,
                () -> {
                    node.execute(statements);
                    return statements;
                });
        node.table(keyspace, "t").flush();
    }

    private void replay(String keyspace, List<String> history) {
        for (int from = 0; from < history.size(); from += 100) {
            run(
                    keyspace,
                    IntStream.range(from, from + 100)
                            .mapToObj(
                                    i ->
                                            history.get(i)
                                                    .formatted(
                                                            keyspace,
                                                            (FIRST_SECOND + i) * 1_000_000))
                            .toList());
        }
    }

    private Path rewrite(Edits edits) {
        Path source = node.table(old, "t").exportTo(folder.resolve("in" + outputs));
        CompactionOptions options =
                new CompactionOptions()
                        .schema(TYPE.formatted(old) + tableIn(old))
                        .clock(Clock.fixed(NOW, ZoneOffset.UTC));
        return Path.of(
                Rewriter.into(folder.resolve("out" + outputs++), List.of(source), edits, options)
                        .location());
    }

    private String imported(Path table) {
        String keyspace = keyspace();
        node.table(keyspace, "t").importFrom(table);
        return keyspace;
    }

    private String moved(String definition, Edits edits) {
        String keyspace = node.newKeyspace();
        List<String> cql =
                List.of(
                        "CREATE TYPE " + keyspace + ".pair (b text, added int, a bigint);",
                        "CREATE TABLE " + keyspace + ".t " + definition + ";");
        node.execute(cql);
        node.table(keyspace, "t").importFrom(rewrite(edits.toSchema(String.join("\n", cql))));
        return keyspace;
    }

    /** Now, after the shorter TTLs have ended, and after all have. */
    private void assertSameRows(String expected, String actual) {
        for (int later : new int[] {0, 1000, 2000}) {
            assertSameRowsAt(NOW.plusSeconds(later), expected, actual);
        }
    }

    private void assertSameRowsAt(Instant at, String expected, String actual) {
        assertThat(node.at(at, () -> node.select(actual)))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(node.at(at, () -> node.select(expected)));
    }

    /** Writes every row long ago, so that it shows wherever no tombstone covers it. */
    private void backfill(String keyspace) {
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 8 * 9; i++) {
            for (String name : NAMES) {
                rows.add(
                        "INSERT INTO %s.t (p, c, d, t, tags) VALUES (%d, %d, '%s', 'old', {'a'}) USING TIMESTAMP 1"
                                .formatted(keyspace, i / 9, i % 9, name));
            }
        }
        run(keyspace, rows);
    }

    private static String select(String what, String keyspace, String condition) {
        return "SELECT "
                + what
                + " FROM "
                + keyspace
                + ".t WHERE "
                + condition
                + " ALLOW FILTERING";
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyCellKeepsItsTimesUnderAnotherSchema(int seed) {
        replay(old, history(seed));
        String wider = COLUMNS.replace("v int", "v varint").replace("<int", "<bigint");
        String noStatic = wider.replace("s text static, ", "");
        String renamed =
                moved(
                        "(" + wider.replace("tags", "labels") + ", PRIMARY KEY (p, c, d))",
                        new Edits().set("labels = tags"));
        String reversed =
                moved(
                        "("
                                + wider.replace("c int", "c bigint")
                                + ", PRIMARY KEY (p, c, d)) WITH CLUSTERING ORDER BY (c DESC, d DESC)",
                        new Edits());
        String mixed =
                moved(
                        "("
                                + wider
                                + ", PRIMARY KEY (p, c, d)) WITH CLUSTERING ORDER BY (c ASC, d DESC)",
                        new Edits());
        String bucketed =
                moved(
                        "(" + wider + ", b int, PRIMARY KEY ((p, b), c, d))",
                        new Edits().set("b = c / 2").onMissingKey("skip"));
        String turned =
                moved(
                        "(" + noStatic + ", PRIMARY KEY (d, c, p))",
                        new Edits().onMissingKey("skip"));
        String flat =
                moved(
                        "(" + noStatic + ", id int, PRIMARY KEY (id, d))",
                        new Edits().set("id = 10 * p + c").onMissingKey("skip"));

        assertSameRows(
                select(ALL, old, "p >= 0"),
                select(ALL.replace("tags", "labels"), renamed, "p >= 0"));
        assertSameRows(select(ALL, old, "p >= 0"), select(ALL, reversed, "p >= 0"));
        assertSameRows(select(ALL, old, "p >= 0"), select(ALL, mixed, "p >= 0"));
        assertSameRows(select(ALL, old, "c >= 0"), select(ALL, bucketed, "c >= 0"));
        assertSameRows(
                select("p, c, d, " + CELLS, old, "c >= 0"),
                select("p, c, d, " + CELLS, turned, "c >= 0"));
        assertSameRows(
                select("10 * p + c, d, " + CELLS, old, "c >= 0"),
                select("id, d, " + CELLS, flat, "id >= 0"));

        backfill(old);
        backfill(reversed);
        assertSameRows(select(ALL, old, "p >= 0"), select(ALL, reversed, "p >= 0"));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatIsDroppedIsInNoFileAndAllElseStays(int seed) throws IOException {
        replay(old, history(seed));
        Path erased = rewrite(new Edits().drop("d = 'SECRET'"));
        assertThat(bytesOf(folder.resolve("in0"))).contains("SECRET");
        assertThat(bytesOf(erased)).contains("ada").doesNotContain("SECRET");
        String others = "d IN ('ada', 'bob', 'Eve')";
        assertSameRows(select(ALL, old, others), select(ALL, imported(erased), "c >= 0"));
        // Later, a row that was chosen may outlive the value that it was chosen by.
        String chosen = imported(rewrite(new Edits().where("v = 1")));
        assertSameRowsAt(NOW, select(ALL, old, "v = 1"), select(ALL, chosen, "c >= 0"));

        String cut = imported(rewrite(new Edits().drop("c >= 3")));
        String kept = imported(rewrite(new Edits().where("c IN (2, 4)")));
        assertSameRows(select(ALL, old, "c < 3"), select(ALL, cut, "c >= 0"));
        List.of(old, cut, kept).forEach(this::backfill);
        assertSameRows(select(ALL, old, "c < 3"), select(ALL, cut, "c < 3"));
        assertSameRows(select(CELLS, old, "c IN (2, 4)"), select(CELLS, kept, "c IN (2, 4)"));
    }

    @Test
    void countersBecomeTotalsOrAreRefused() {
        String counters = "CREATE TABLE " + old + ".c (k int PRIMARY KEY, n counter)";
        String totals = "CREATE TABLE " + old + ".totals (k int, n bigint, PRIMARY KEY (n, k))";
        String add = "UPDATE " + old + ".c SET n = n + 7 WHERE k = 1";
        node.execute(counters, totals, add, add);
        node.table(old, "c").flush();
        List<Path> source = List.of(node.table(old, "c").exportTo(folder.resolve("in")));
        Function<Edits, Rewriter.Result> rewrite =
                edits ->
                        Rewriter.into(
                                folder.resolve("out"),
                                source,
                                edits,
                                new CompactionOptions().schema(counters));
        for (Edits edits :
                List.of(
                        new Edits().ttl(5),
                        new Edits().fixWriteTimes(),
                        new Edits().set("k = k + 1"),
                        new Edits().set("n = 1"))) {
            assertThatThrownBy(() -> rewrite.apply(edits))
                    .isInstanceOf(InvalidRequestException.class)
                    .hasMessageContaining("counter");
        }
        assertThat(folder.resolve("out")).doesNotExist();
        node.table(old, "totals")
                .importFrom(Path.of(rewrite.apply(new Edits().toSchema(totals)).location()));
        assertThat(node.select("SELECT k FROM " + old + ".totals WHERE n = 14"))
                .containsExactly("[1]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LZ4Compressor", "ZstdCompressor"})
    void whatIsDroppedIsInNoFileOfACompressedTable(String codec) throws IOException {
        String compression = " WITH compression = {'class': '" + codec + "'}";
        node.execute("ALTER TABLE " + old + ".t" + compression);
        replay(old, history(0));
        Path source = node.table(old, "t").exportTo(folder.resolve("in"));
        String schema =
                TYPE.formatted(old)
                        + tableIn(old).replace(PLAIN, compression)
                        + "CREATE INDEX ON "
                        + old
                        + ".t (d);";

        Edits drop = new Edits().drop("d = 'SECRET'");
        Path erased =
                Path.of(
                        Rewriter.into(
                                        folder.resolve("out"),
                                        List.of(source),
                                        drop,
                                        new CompactionOptions().schema(schema))
                                .location());

        assertThat(erased).isDirectoryContaining("glob:**CompressionInfo.db");
        assertThat(dataOf(source)).contains("SECRET");
        assertThat(dataOf(erased)).contains("ada").doesNotContain("SECRET");
        assertThat(bytesOf(erased)).doesNotContain("SECRET");
    }

    /** Every chunk of every Data.db, decompressed. */
    private static String dataOf(Path table) {
        StringBuilder all = new StringBuilder();
        try (DirectorySnapshot directory = DirectorySnapshot.of(LocalFolder.of(table))) {
            for (Descriptor sstable : directory.sstables()) {
                try (ChunkedFile data = ChunkedFile.open(sstable)) {
                    byte[] bytes = new byte[(int) data.chunkCount() * data.chunkLength()];
                    ChunkReader reader = data.newReader(0);
                    int length = 0;
                    for (int chunk = 0; chunk < data.chunkCount(); chunk++) {
                        length += reader.read(chunk, bytes, length);
                    }
                    assertThat(length).isEqualTo(data.length());
                    all.append(new String(bytes, StandardCharsets.ISO_8859_1));
                }
            }
        }
        return all.toString();
    }

    private static String bytesOf(Path table) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(table)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return all.toString();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void fixedWriteTimesGiveTheTableThatRightOnesWould(int seed) {
        List<String> history =
                history(seed).stream()
                        .filter(statement -> !statement.contains(" + l"))
                        .map(statement -> statement.replace("l + ", ""))
                        .toList();
        String right = keyspace();
        Random random = new Random(seed);
        List<List<String>> byClient =
                Stream.<List<String>>generate(ArrayList::new).limit(5).toList();
        List<String> inOrder = new ArrayList<>();
        for (int i = 0; i < history.size(); i++) {
            int client = i < 300 ? random.nextInt(4) : 4;
            long second = FIRST_SECOND + i;
            long[] times = {
                second,
                second * 1000,
                second * 1_000_000,
                second * 1_000_000_000 + 789,
                i < 330 ? 2 * second * 1_000_000 : Long.MAX_VALUE - 1000 + 2L * i
            };
            byClient.get(client).add(history.get(i).formatted(old, times[client]));
            inOrder.add(history.get(i).formatted(right, second * 1_000_000));
        }
        byClient.forEach(statements -> run(old, statements));
        run(right, inOrder);

        assertThatThrownBy(() -> rewrite(new Edits().fixWriteTimes()))
                .hasMessageContaining("--only-copy");
        outputs++;
        String fixed = imported(rewrite(new Edits().fixWriteTimes().onlyCopy()));
        assertSameRows(select("*", right, "p >= 0"), select("*", fixed, "p >= 0"));
        run(
                fixed,
                IntStream.range(0, 8)
                        .mapToObj(
                                p ->
                                        "DELETE FROM %s.t USING TIMESTAMP %d WHERE p = %d"
                                                .formatted(fixed, Times.toMicros(NOW) + 1, p))
                        .toList());
        assertThat(node.select(select("*", fixed, "p >= 0"))).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void setAndTtlKeepWriteTimes(int seed) {
        replay(old, history(seed));
        Edits edits =
                new Edits()
                        .set("t = mask_inner(t, 1, 0)")
                        .set("s = mask_inner(s, 1, 0)")
                        .set("l = (list<int>) l")
                        .set("m = (map<int, text>) m");
        String masked = imported(rewrite(edits));
        String expected =
                ALL.replace(" t, ", " mask_inner(t, 1, 0), ")
                        .replace(" s, ", " mask_inner(s, 1, 0), ");
        assertSameRows(select(expected, old, "p >= 0"), select(ALL, masked, "p >= 0"));

        String lasting = imported(rewrite(new Edits().ttl(0)));
        String brief = imported(rewrite(new Edits().ttl(50)));
        String written = "p, c, d, s, v, writetime(v), l, writetime(l)";
        List<String> rows = node.at(NOW, () -> node.select(select(written, old, "p >= 0")));
        assertThat(
                        node.at(
                                NOW.plusSeconds(9000),
                                () -> node.select(select(written, lasting, "p >= 0"))))
                .isEqualTo(rows);
        assertThat(
                        node.at(
                                NOW.plusSeconds(49),
                                () -> node.select(select(written, brief, "p >= 0"))))
                .isEqualTo(rows);
        assertThat(
                        node.at(
                                NOW.plusSeconds(50),
                                () -> node.select(select(written, brief, "p >= 0"))))
                .isEmpty();
    }
}
