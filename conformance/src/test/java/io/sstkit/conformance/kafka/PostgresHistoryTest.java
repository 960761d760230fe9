package io.sstkit.conformance.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.sstkit.conformance.manual.Guide;
import io.sstkit.conformance.support.Checkout;
import io.sstkit.conformance.support.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * From real PostgreSQL through real Debezium into tables that real Cassandra judges. With {@code
 * -Dconformance.record=FOLDER} it also records the topics that {@link RecordedTopicsTest} replays.
 */
class PostgresHistoryTest {
    private static final boolean LONG = Boolean.getBoolean("conformance.long");
    private static final long SEED = Long.getLong("conformance.seed", 16);
    private static final int ROUNDS = LONG ? 8 : 2;
    private static final int CHANGES = LONG ? 300 : 20;
    private static final Path SAMPLE = Checkout.root().resolve("samples/postgres");

    /** Debezium's defaults, but for the name of the topic. */
    private static final String CONNECTOR =
            """
            connector.class=io.debezium.connector.postgresql.PostgresConnector
            plugin.name=pgoutput
            table.include.list=public.history
            topic.prefix=%1$s
            transforms=route
            transforms.route.type=org.apache.kafka.connect.transforms.RegexRouter
            transforms.route.regex=.*
            transforms.route.replacement=%1$s
            """;

    private static final String FLATTEN =
            """
            transforms=route,flatten
            transforms.flatten.type=io.debezium.transforms.ExtractNewRecordState
            transforms.flatten.add.fields=op,lsn,snapshot,before.customer,before.status
            transforms.flatten.delete.tombstone.handling.mode=rewrite
            """;

    /** For a table whose filler has no null or zero in it. */
    private static final String WITHOUT_SCHEMAS =
            """
            table.include.list=public.stock
            value.converter=org.apache.kafka.connect.json.JsonConverter
            value.converter.schemas.enable=false
            """;

    private static final String STOCK =
            """
            CREATE TABLE stock (id int PRIMARY KEY, owner int NOT NULL DEFAULT 7, tag text NOT NULL UNIQUE);
            ALTER TABLE stock REPLICA IDENTITY FULL;
            INSERT INTO stock VALUES (1, 41, 'a'), (2, 42, 'b'), (3, 7, 'c');
            CREATE UNIQUE INDEX tagged ON stock (id, tag);
            """;

    /** Debezium declares both arrays alike, and has a placeholder only for the first. */
    private static final String HOSTS =
            """
            CREATE TABLE hosts (id int PRIMARY KEY, n int, names text[], addresses inet[]);
            ALTER TABLE hosts ALTER names SET STORAGE EXTERNAL, ALTER addresses SET STORAGE EXTERNAL;
            INSERT INTO hosts SELECT id, 0, array_fill('name'::text, ARRAY[900]) FROM generate_series(1, 2) id;
            INSERT INTO hosts VALUES (3, 0, NULL, array_fill('127.0.0.1'::inet, ARRAY[900]));
            """;

    private static final String HOSTS_HERE =
            "CREATE TABLE t (id int PRIMARY KEY, n int, names set<text>, addresses set<inet>)";

    private static final Object[] BOTH_TABLES = {
        "--table", "by_id,by_customer", "--flush-interval", "20ms"
    };

    @Test
    void tablesEndEqualToPostgresThroughKills(@TempDir Path home)
            throws IOException, InterruptedException {
        SourceHistory history = new SourceHistory(SEED);
        try (Postgres source = new Postgres();
                Rig enveloped = rig(home.resolve("enveloped"));
                Rig flattened = rig(home.resolve("flattened"));
                Rig bare = new Rig(Folders.create(home.resolve("bare")));
                Rig hosts = new Rig(Folders.create(home.resolve("hosts")));
                Topic sampleTopic =
                        new Topic(Services.broker(), "shop.public.orders").create(2, Map.of())) {
            bare.topic.create(1, Map.of());
            hosts.topic.create(1, Map.of());
            source.sql(
                    history.create()
                            + STOCK
                            + HOSTS
                            + Files.readString(SAMPLE.resolve("source.sql"))
                            + "CREATE PUBLICATION dbz_publication FOR ALL TABLES;");
            List<String> connectors =
                    List.of(
                            CONNECTOR.formatted(enveloped.topic.name()),
                            CONNECTOR.formatted(flattened.topic.name()) + FLATTEN,
                            CONNECTOR.formatted(bare.topic.name()) + WITHOUT_SCHEMAS,
                            Files.readString(SAMPLE.resolve("connector.properties"))
                                    + "publication.name=dbz_publication",
                            connectorOf(hosts));
            try (Debezium debezium = new Debezium(home, source, connectors)) {
                for (int round = 0; round < ROUNDS; round++) {
                    source.sql(
                            (round == ROUNDS / 2 ? history.addColumn() : "")
                                    + history.changes(CHANGES));
                    List<Rig.Running> daemons =
                            Stream.of(enveloped, flattened)
                                    .map(rig -> rig.start("out", BOTH_TABLES))
                                    .toList();
                    daemons.forEach(daemon -> daemon.awaitLog("Published"));
                    source.sql(history.changes(CHANGES));
                    Rig.sleep(new Random(SEED + round).nextInt(700));
                    daemons.forEach(Rig.Running::kill);
                }
                source.sql(Files.readString(SAMPLE.resolve("changes.sql")));
                awaitLastChange(source, debezium, 1, enveloped.topic, flattened.topic, sampleTopic);
                SourceRows rows = check(source, history, List.of(enveloped, flattened));
                checkSample(source, home);
                record(enveloped, flattened, rows);

                // Only now does Debezium send its placeholder for the large values.
                source.sql(
                        "ALTER TABLE history REPLICA IDENTITY DEFAULT; UPDATE history SET small = 1 WHERE id > 0;"
                                + "UPDATE history SET amounts = NULL WHERE id > 0;");
                awaitLastChange(source, debezium, 2, enveloped.topic, flattened.topic);
                assertThat(Recordings.record(enveloped.topic))
                        .anyMatch(line -> line.contains("__debezium_unavailable_value"));
                assertThat(enveloped.drain("out", BOTH_TABLES).expect(1).err())
                        .contains("REPLICA IDENTITY FULL");
                check(
                        source,
                        history,
                        List.of(enveloped, flattened),
                        "--immutable-fields",
                        "customer,status");
                assertAll(
                        () -> checkAWithheldArrayOfStrings(source, debezium, hosts),
                        () -> checkLeavingFullWhenFlattened(source, debezium, flattened),
                        () -> checkLeavingFullWithoutSchemas(source, debezium, bare),
                        () -> checkTheSourcesOwnKey(source, debezium, enveloped, flattened));
            }
            checkASecondSnapshot(source, home, hosts);
        }
    }

    /** The first old status is really the default. The last is filler that looks the same. */
    private static void checkLeavingFullWhenFlattened(
            Postgres source, Debezium debezium, Rig flattened) {
        source.sql(
                """
                ALTER TABLE history REPLICA IDENTITY FULL;
                INSERT INTO history (id, customer) VALUES (-1, 1);
                UPDATE history SET status = 'sent' WHERE id = -1;
                UPDATE history SET status = 'paid' WHERE id = -1;
                """);
        awaitLastChange(source, debezium, 3, flattened.topic);
        assertStopsAt(
                source,
                flattened.start("out", BOTH_TABLES),
                """
                CREATE UNIQUE INDEX pair ON history (id, customer);
                ALTER TABLE history REPLICA IDENTITY USING INDEX pair;
                UPDATE history SET customer = 2 WHERE id = -1;
                """,
                "customer, status");
    }

    /** The filler 7 is the key of another row, and nothing in its event is null or zero. */
    private static void checkLeavingFullWithoutSchemas(
            Postgres source, Debezium debezium, Rig bare) {
        source.sql("UPDATE stock SET owner = 40 WHERE id = 1; DELETE FROM stock WHERE id = 1;");
        debezium.await(() -> Recordings.record(bare.topic).size() == 6);
        bare.useSchema("CREATE TABLE t (id int, owner int, tag text, PRIMARY KEY (owner))");
        assertStopsAt(
                source,
                bare.start("out", "--flush-interval", "20ms"),
                """
                ALTER TABLE stock REPLICA IDENTITY USING INDEX tagged;
                UPDATE stock SET owner = 43, tag = 'd' WHERE id = 2;
                ALTER TABLE stock REPLICA IDENTITY DEFAULT;
                DELETE FROM stock WHERE id = 2;
                """,
                "offset 6: the old value of owner");
        assertThat(bare.rows("owner, id", "out"))
                .containsExactlyInAnyOrder("{'owner': 42, 'id': 2}", "{'owner': 7, 'id': 3}");
        // The daemon may have stopped at the update before Debezium sent the deletion and its null.
        debezium.await(() -> Recordings.record(bare.topic).size() == 9);
        assertThat(bare.drain("out", "--max-errors", 1).expect(1).err())
                .contains("offset 7: the old value of owner is filler");
    }

    /** The same process must go from old values that are real to filler. */
    private static void assertStopsAt(
            Postgres source, Rig.Running daemon, String leavingFull, String reason) {
        daemon.awaitLog("Published");
        source.sql(leavingFull);
        daemon.awaitLog(reason);
        assertThat(daemon.awaitExit()).isOne();
        assertThat(daemon.log()).contains("is filler", "REPLICA IDENTITY FULL");
    }

    /** Even a table with the source's key must stop where a null or that key is made up. */
    private static void checkTheSourcesOwnKey(
            Postgres source, Debezium debezium, Rig enveloped, Rig flattened) {
        source.sql(
                """
                ALTER TABLE history REPLICA IDENTITY DEFAULT;
                INSERT INTO history (id, customer, amounts) VALUES (-2, 1, ARRAY[1, 2]);
                UPDATE history SET id = -3 WHERE id = -2;
                ALTER TABLE history ALTER amounts SET STORAGE EXTERNAL, ADD ref serial UNIQUE;
                ALTER TABLE history REPLICA IDENTITY USING INDEX history_ref_key;
                UPDATE history SET amounts = array_fill(1, ARRAY[900]) WHERE id = -1;
                UPDATE history SET small = 2 WHERE id = -1;
                """);
        awaitLastChange(source, debezium, 4, enveloped.topic, flattened.topic);
        Object[] options = {"--table", "by_id", "--ignore-extra-fields", "--max-errors", 0};
        for (Rig rig : List.of(enveloped, flattened)) {
            options[4] = 0;
            assertThat(rig.drain("out", options).expect(1).err()).contains("the null in amounts");
            // The small array's change of key is no second bad record.
            options[4] = 1;
            rig.drain("out", options).expect(3);
        }

        source.sql("DELETE FROM history WHERE id = -1;");
        awaitLastChange(source, debezium, 5, enveloped.topic);
        options[4] = 0;
        assertThat(enveloped.drain("out", options).expect(1).err())
                .contains("the old value of id may be filler");
    }

    private static String connectorOf(Rig hosts) {
        return CONNECTOR.formatted(hosts.topic.name()) + "table.include.list=public.hosts";
    }

    private static void checkAWithheldArrayOfStrings(
            Postgres source, Debezium debezium, Rig hosts) {
        source.sql(
                """
                UPDATE hosts SET names = NULL WHERE id = 1;
                UPDATE hosts SET n = 1 WHERE id = 2;
                UPDATE hosts SET n = 1 WHERE id = 3;
                """);
        debezium.await(() -> Recordings.record(hosts.topic).size() == 6);
        hosts.useSchema(HOSTS_HERE);
        assertThat(hosts.drain("out").expect(1).err())
                .contains("offset 5: the null in addresses may");
        assertThat(hosts.rows("id, names, addresses", "out"))
                .containsExactly(
                        "{'id': 1, 'names': null, 'addresses': null}",
                        "{'id': 2, 'names': ['name'], 'addresses': null}",
                        "{'id': 3, 'names': null, 'addresses': ['127.0.0.1']}");
    }

    /** The new worker has no offsets, and the deletion is in none of its events. */
    private static void checkASecondSnapshot(Postgres source, Path home, Rig hosts)
            throws IOException {
        source.sql("DELETE FROM hosts WHERE id = 2;");
        Path worker = Folders.create(home.resolve("second"));
        try (Rig advised = new Rig(worker)) {
            advised.topic.create(1, Map.of());
            advised.useSchema(HOSTS_HERE);
            try (Debezium debezium =
                    new Debezium(
                            worker, source, List.of(connectorOf(hosts), connectorOf(advised)))) {
                debezium.await(() -> Recordings.record(hosts.topic).size() == 8);
                debezium.await(() -> Recordings.record(advised.topic).size() == 2);
            }
            assertThat(hosts.drain("out", "--max-errors", 9).expect(1).err())
                    .contains("offset 6 is part of a new snapshot", "a new topic");
            advised.drain("out").expect(0);
            assertThat(advised.rows("id", "out")).containsExactly("{'id': 1}", "{'id': 3}");
        }
    }

    private static SourceRows check(
            Postgres source, SourceHistory history, List<Rig> rigs, Object... options) {
        SourceRows rows = new SourceRows(source.sql(history.select()), false);
        for (Rig rig : rigs) {
            rig.drain("out", Stream.concat(Stream.of(BOTH_TABLES), Stream.of(options)).toArray())
                    .expect(0);
            SourceHistory.tables().forEach(table -> rows.assertEqualTo(table, rig.folder("out")));
        }
        return rows;
    }

    private static void record(Rig enveloped, Rig flattened, SourceRows rows) throws IOException {
        String folder = System.getProperty("conformance.record");
        if (folder != null) {
            Recordings.writeCompressed(
                    Path.of(folder, "enveloped.jsonl.gz"), Recordings.record(enveloped.topic));
            Recordings.writeCompressed(
                    Path.of(folder, "flattened.jsonl.gz"), Recordings.record(flattened.topic));
            Recordings.writeCompressed(Path.of(folder, "rows.jsonl.gz"), rows.json());
        }
    }

    private static Rig rig(Path home) {
        Rig rig = new Rig(Folders.create(home));
        rig.useSchema(String.join(";", SourceHistory.tables()));
        rig.topic.create(RecordedTopicsTest.PARTITIONS, Map.of());
        return rig;
    }

    /**
     * Each partition keeps its order, so one that has a last row has all before it. There are
     * enough of them to reach every partition.
     */
    private static void awaitLastChange(
            Postgres source, Debezium debezium, int time, Topic... topics) {
        source.sql(
                """
                INSERT INTO history (id, customer, status) SELECT -n - %1$d00, 1, 'last row' FROM generate_series(1, 48) n;
                INSERT INTO orders (id, customer, placed_at, status) SELECT -n - %1$d00, 'zoe', now(), 'last row' FROM generate_series(1, 48) n;
                """
                        .formatted(time));
        for (Topic topic : topics) {
            debezium.await(
                    () ->
                            Recordings.record(topic).stream()
                                            .filter(line -> line.contains("last row"))
                                            .count()
                                    == 48 * time);
        }
    }

    /** The test has already played the guide's steps in PostgreSQL and Connect. */
    private static void checkSample(Postgres source, Path home)
            throws IOException, InterruptedException {
        Guide guide = new Guide("debezium", home.resolve("guide"));
        guide.edit(
                "consume.options",
                text -> text.replace("127.0.0.1:9092", Services.broker().address()));
        guide.with("psql", words -> assertThat(guide.file(words.get(6))).exists())
                .with(
                        "connect-standalone.sh",
                        words ->
                                assertThat(words.subList(1, 3))
                                        .map(guide::file)
                                        .allMatch(Files::exists));
        guide.useNewKeyspace();
        assertThat(guide.follow()).containsExactly("[1, 19.90]", "[2, 250.00]");
        SourceRows rows =
                new SourceRows(
                        source.sql(
                                "SELECT row_to_json(r) FROM (SELECT *, placed_at::date AS day FROM orders) r"),
                        true);
        for (String table : Files.readString(SAMPLE.resolve("tables.cql")).strip().split(";")) {
            rows.assertEqualTo(table, guide.file("data"));
        }
    }
}
