package io.sstkit.tools.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.query.engine.Query;
import io.sstkit.inspector.query.engine.QueryOptions;
import io.sstkit.inspector.query.engine.QueryResults;
import io.sstkit.inspector.query.render.CsvEncoder;
import io.sstkit.storage.LocalFolder;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.tools.Cli;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.publish.Publication;
import io.sstkit.writer.publish.TableWriter;
import io.sstkit.writer.publish.WriteOptions;
import io.sstkit.writer.sort.MutationBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Over random histories, with some SSTables indexed, an index never changes an answer. */
class IndexedAnswersTest {
    private static final long START = 1_800_000_000;
    private static final int PARTITIONS = 12;

    private static final TableSchema SCHEMA =
            SchemaParser.parseForDirectory(
                    "test",
                    """
                    CREATE TABLE ks.t (k int, p text, c int, s int STATIC, v int, d decimal, w text,
                        tags set<text>, l list<int>, m map<text, int>, f frozen<list<int>>,
                        PRIMARY KEY ((k, p), c)) WITH CLUSTERING ORDER BY (c DESC);
                    CREATE INDEX ON ks.t (p);
                    CREATE INDEX ON ks.t (c) USING 'sai';
                    CREATE INDEX ON ks.t (s);
                    CREATE INDEX ON ks.t (v) USING 'sai';
                    CREATE INDEX ON ks.t (d) USING 'sai';
                    CREATE INDEX ON ks.t (w) USING 'sai'
                        WITH OPTIONS = {'case_sensitive': 'false', 'normalize': 'true'};
                    CREATE INDEX ON ks.t (tags);
                    CREATE INDEX ON ks.t (l) USING 'sai';
                    CREATE INDEX ON ks.t (m);
                    CREATE INDEX mk ON ks.t (KEYS(m));
                    CREATE INDEX me ON ks.t (ENTRIES(m));
                    CREATE INDEX ON ks.t (FULL(f));
                    """,
                    "ks",
                    "t");

    private static final Map<String, List<String>> VALUES =
            Map.of(
                    "s", List.of("1", "2", "3"),
                    "v", List.of("-7", "0", "1", "2", "300", ""),
                    "d", List.of("1.0", "1.00", "-2.5", "0", "1e30", "1.000000000000000000001"),
                    "w", List.of("\u00e9", "E\u0301", "a", "A", ""),
                    "tags", List.of("{'a'}", "{'b'}", "{'a', 'c'}"),
                    "l", List.of("[1]", "[2, 2]", "[3, 1]"),
                    "m", List.of("{'a': 1}", "{'a': 2, 'b': 1}", "{'c': 3}"),
                    "f", List.of("[1]", "[1, 2]", "[]"));

    private static final List<String> RELATIONS =
            List.of(
                    "p = 'p1'",
                    "c = 2",
                    "c > 1",
                    "c >= 1 AND c < 3",
                    "s = 2",
                    "v = 1",
                    "v < 1",
                    "v > -7 AND v <= 2",
                    "d = 1.000",
                    "d > 1",
                    "d <= 0",
                    "w = '\u00c9'",
                    "w = 'a'",
                    "w = ''",
                    "tags CONTAINS 'a'",
                    "tags CONTAINS 'a' AND tags CONTAINS 'b'",
                    "l CONTAINS 1",
                    "m CONTAINS 1",
                    "m CONTAINS KEY 'b'",
                    "m['a'] = 2",
                    "f = [1, 2]",
                    "f = []",
                    "v >= 0 AND w = 'A'",
                    "s = 1 AND d = 1",
                    "v = 2 AND token(k, p) > 0");

    @TempDir Path out;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void indexedAnswersEqualScannedOnes(long seed) throws IOException {
        Random random = new Random(seed);
        for (int load = 0; load < 5; load++) {
            load(random);
        }
        Path directory = out.resolve("ks/t");
        try (Stream<Path> files = Files.list(directory.resolve(".sstkit/side"))) {
            for (Path file : files.sorted().toList()) {
                if (file.getFileName().toString().startsWith("nb-" + seed + "-")
                        && random.nextBoolean()) {
                    Files.delete(file);
                }
            }
        }
        compareAnswers(directory);
        Cli.succeed("compact", directory, "--now", Instant.ofEpochSecond(START));
        compareAnswers(directory);
    }

    private static void compareAnswers(Path directory) {
        int matches = 0;
        try (DirectorySnapshot snapshot = DirectorySnapshot.of(directory);
                Table table = TableSource.of(snapshot, SourceOptions.DEFAULT).table()) {
            for (String relation : RELATIONS) {
                for (long now : new long[] {START, START + 100}) {
                    Query query =
                            Query.prepare(
                                    table,
                                    "SELECT * FROM t WHERE " + relation + " ALLOW FILTERING",
                                    Instant.ofEpochSecond(now));
                    String scanned = answer(query, false);
                    assertThat(answer(query, true)).as(relation).isEqualTo(scanned);
                    matches += scanned.isEmpty() ? 0 : 1;
                }
            }
        }
        assertThat(matches).isGreaterThan(RELATIONS.size());
    }

    private static String answer(Query query, boolean indexed) {
        ByteWriter text = new ByteWriter();
        try (QueryResults results = query.execute(QueryOptions.defaults().withIndexes(indexed))) {
            results.export(
                    new CsvEncoder(query.columns(), CsvEncoder.Dialect.RFC4180, false),
                    text::write);
            assertThat(results.trace().usedIndex()).isEqualTo(indexed);
        }
        return text.toString();
    }

    private void load(Random random) {
        try (TableWriter writer =
                        TableWriter.open(
                                LocalFolder.of(out),
                                SCHEMA,
                                WriteOptions.defaults(),
                                WriterOptions.of("test"));
                Publication load =
                        writer.begin(new WriteClock(1000, START), writer.options().memory())) {
            MutationBatch batch = load.sorter().newBatch();
            for (int sequence = 0; sequence < 40; sequence++) {
                mutate(writer.schema(), random, batch, sequence);
            }
            load.sorter().append(batch);
            load.publish(change -> {});
        }
    }

    private static void mutate(
            TableSchema schema, Random random, MutationBatch batch, int sequence) {
        Mutation mutation = new Mutation(schema);
        int partition = random.nextInt(PARTITIONS);
        int kind = random.nextInt(40);
        set(mutation, schema.column("k"), "" + partition);
        set(mutation, schema.column("p"), "p" + partition % 3);
        mutation.setWriteTime(1 + random.nextInt(500));
        if (kind > 0) {
            set(mutation, schema.column("c"), "" + random.nextInt(4));
        }
        if (kind < 4) {
            batch.delete(mutation, sequence);
            return;
        }
        mutation.setTtl(random.nextInt(4) == 0 ? 50 : 0);
        for (Column column : schema.selectAllColumns()) {
            int action = random.nextInt(10);
            if (!column.isPrimaryKey() && action < 4) {
                change(mutation, column, action, random);
            }
        }
        batch.update(mutation, sequence);
    }

    private static void change(Mutation mutation, Column column, int action, Random random) {
        List<String> choices = VALUES.get(column.name());
        int start = mutation.values().size();
        set(mutation, column, choices.get(random.nextInt(choices.size())));
        if (action == 0) {
            mutation.setNull(column);
        } else if (action > 1 && column.isComplex()) {
            mutation.addElements(column, start);
        }
    }

    private static void set(Mutation mutation, Column column, String text) {
        mutation.set(column, column.type().parse(text, TextOptions.DEFAULT));
    }
}
