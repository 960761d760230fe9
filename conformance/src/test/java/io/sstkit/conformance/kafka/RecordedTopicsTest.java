package io.sstkit.conformance.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.support.Checkout;
import io.sstkit.conformance.support.Unchecked;
import io.sstkit.core.PublicCases;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Topics that real Debezium wrote end equal to PostgreSQL, or stop with the true reason. */
class RecordedTopicsTest {
    static final int PARTITIONS = 4;

    private static final Path OWN =
            Checkout.root().resolve("conformance/src/test/resources/debezium");
    private static final String INV =
            "CREATE TABLE t (id int, customer_id int, total int, PRIMARY KEY (%s))";
    private static final String ORDERS =
            "CREATE TABLE t (id int PRIMARY KEY, customer text, price decimal, ratio decimal, d date, t time, ts timestamp,"
                    + " tstz timestamp, u uuid, doc text, tags list<text>, bin blob, iv duration, big text, note text)";
    private static final String EDGE =
            "CREATE TABLE t (id int PRIMARY KEY, n decimal, d date, ts timestamp, tstz timestamp, ts3 timestamp, t time, ttz time,"
                    + " tags list<text>, nums list<decimal>, f double, m decimal, ip inet, st text, bits text, dflt text, qty int, \"CamelCase\" text)";

    private Rig rig;

    @BeforeEach
    void createTopic(@TempDir Path home) {
        rig = new Rig(home);
        rig.topic.create(PARTITIONS, Map.of());
    }

    @AfterEach
    void close() {
        rig.close();
    }

    /**
     * The first run ends with a delete event, so that the next starts with the null after it. Then
     * the connector sends its last events again, as after a crash.
     */
    @ParameterizedTest
    @ValueSource(strings = {"enveloped", "flattened"})
    void aRandomHistoryFillsTwoTablesInTwoRuns(String name) {
        List<String> records = Recordings.read(OWN.resolve(name + ".jsonl.gz"));
        int cut =
                IntStream.range(0, records.size())
                        .filter(i -> SourceRows.read(records.get(i)).get("value").isNull())
                        .findFirst()
                        .orElse(records.size() / 2);
        rig.useSchema(String.join(";", SourceHistory.tables()));
        for (List<String> part :
                List.of(records.subList(0, cut), records.subList(cut, records.size()))) {
            Recordings.replay(part, rig.topic);
            Recordings.replay(part.get(0).equals(records.get(0)) ? List.of() : part, rig.topic);
            rig.drain("out", "--table", "by_id,by_customer").expect(0);
        }
        SourceRows rows = new SourceRows(Recordings.read(OWN.resolve("rows.jsonl.gz")), false);
        SourceHistory.tables().forEach(table -> rows.assertEqualTo(table, rig.folder("out")));
    }

    private void replay(String prefix, String table, String schema) {
        Recordings.replay(shared(prefix + ".public." + table), rig.topic);
        rig.useSchema(schema);
    }

    private static List<String> shared(String name) {
        return Recordings.read(PublicCases.folder("debezium").resolve(name + ".jsonl"));
    }

    private static boolean hasSchemas(String prefix) {
        return prefix.equals("schemas") || prefix.equals("unwrap");
    }

    /** Without schemas, it must first stop and ask for these types. */
    private void assertEndsEqual(String prefix, String table, String schema, String fieldTypes) {
        replay(prefix, table, schema);
        if (fieldTypes == null) {
            rig.drain("out").expect(0);
        } else {
            assertThat(rig.drain("out", "--epoch-unit", "us").expect(1).err())
                    .contains("--field-type");
            rig.drain("out", "--field-type", fieldTypes).expect(0);
        }
        new SourceRows(shared("pg-" + table + "-end"), false)
                .assertEqualTo(schema, rig.folder("out"));
    }

    @ParameterizedTest
    @CsvSource({"schemas,", "unwrap,", "tuned,", "bare, amount=decimal(2)"})
    void ledger(String prefix, String fieldTypes) {
        assertEndsEqual(
                prefix,
                "ledger",
                "CREATE TABLE t (id int PRIMARY KEY, amount decimal)",
                fieldTypes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"schemas", "unwrap", "tuned", "bare"})
    void times(String prefix) {
        assertEndsEqual(
                prefix,
                "times",
                "CREATE TABLE t (id int PRIMARY KEY, ts6 timestamp, ts3 timestamp, t time)",
                hasSchemas(prefix) ? null : "ts6=timestamp(us), ts3=timestamp(ms), t=time(us)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"schemas", "unwrap", "tuned", "bare"})
    void inventoryEndsEqualByItsOwnKeyAndStopsByAnother(String prefix) {
        assertEndsEqual(prefix, "inv", INV.formatted("id"), null);
        rig.useSchema(INV.formatted("customer_id, id"));
        assertThat(rig.drain("other", "--immutable-fields", "customer_id").expect(1).err())
                .contains("offset 2", "REPLICA IDENTITY FULL");
        assertThat(rig.rows("customer_id, id", "other"))
                .containsExactly("{'customer_id': 42, 'id': 1}", "{'customer_id': 42, 'id': 2}");
    }

    /** Only the tuned connector tells of the TRUNCATE. The others' rows from before it stay. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "schemas | 1 |",
                "unwrap  | 1 |",
                "tuned   | 2 | t=time(us), ts=timestamp(us), bin=base64, ratio=text",
                "bare    | 1 | t=time(us), ts=timestamp(us), bin=base64, price=decimal(2), iv=duration(us)"
            })
    void ordersStopOnlyForTheLostTextAndTheTruncate(String prefix, int bad, String fieldTypes) {
        replay(prefix, "orders", ORDERS);
        List<String> reasons = rejectAll(bad, fieldTypes);
        assertThat(reasons)
                .anyMatch(
                        reason -> reason.matches("(?s).*TOASTed.* big,.*REPLICA IDENTITY FULL.*"));
        assertThat(reasons).filteredOn(reason -> reason.contains("truncated")).hasSize(bad - 1);
        List<String> rows =
                Stream.concat(
                                shared("pg-orders-after-03").stream(),
                                shared("pg-orders-end").stream())
                        .filter(row -> idOf(row) != 30)
                        .toList();
        new SourceRows(rows, prefix.equals("tuned")).assertEqualTo(ORDERS, rig.folder("out"));
    }

    /**
     * Debezium itself sends the defaults of row 10 for its nulls, and unless decimals are strings,
     * null for the NaN of row 2. It moves the time of row 1 to UTC.
     */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "schemas | 7 |",
                "unwrap  | 7 |",
                "tuned   | 8 | t=time(us), ts=timestamp(us), ts3=timestamp(ms), bits=bits(8)",
                "bare    | 7 | t=time(us), ts=timestamp(us), ts3=timestamp(ms), bits=bits(8), nums=decimal(2), m=decimal(2)"
            })
    void edgeCasesLoadIfTheirColumnCanHoldThem(String prefix, int bad, String fieldTypes) {
        replay(prefix, "edge", EDGE);
        assertThat(String.join("\n", rejectAll(bad, fieldTypes)))
                .contains(
                        "column d: the source has infinity",
                        "column ts: the source has infinity",
                        "column ts: the source has -infinity",
                        "column tstz: the source has infinity",
                        "column t: the source has 24:00:00",
                        "column tags: found a null inside",
                        "column ip: the source has the network 10.0.0.0/8");
        List<String> rows =
                shared("pg-edge-end").stream()
                        .filter(
                                row ->
                                        List.of(1, 7, 10, 11).contains(idOf(row))
                                                || (idOf(row) == 2 && !prefix.equals("tuned")))
                        .map(
                                row ->
                                        row.replace("\"n\":\"NaN\"", "\"n\":null")
                                                .replace("10:15:30+02", "08:15:30")
                                                .replace(
                                                        "\"dflt\":null,\"qty\":null",
                                                        "\"dflt\":\"pending\",\"qty\":7"))
                        .toList();
        new SourceRows(rows, false).assertEqualTo(EDGE, rig.folder("out"));
    }

    private static int idOf(String row) {
        return SourceRows.read(row).get("id").asInt();
    }

    /** Consumes the whole topic, which must have so many bad records, and returns their reasons. */
    private List<String> rejectAll(int count, String fieldTypes) {
        List<Object> options = new ArrayList<>(List.of("--max-errors", count));
        if (fieldTypes != null) {
            options.addAll(List.of("--field-type", fieldTypes));
        }
        rig.drain("out", options.toArray()).expect(3);
        List<String> reasons =
                Unchecked.get(
                        () -> {
                            try (Stream<Path> files = Files.walk(rig.folder("out"))) {
                                return files.filter(
                                                file ->
                                                        Files.isRegularFile(file)
                                                                && file.toString()
                                                                        .contains("rejects"))
                                        .flatMap(file -> Recordings.read(file).stream())
                                        .map(line -> SourceRows.read(line).get("reason").asText())
                                        .toList();
                            }
                        });
        assertThat(reasons).hasSize(count);
        return reasons;
    }
}
