package io.sstkit.conformance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeTable;
import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The guides' steps on a cluster, with a real node. Those with Kafka are among its tests. */
class GuidesTest {
    @TempDir Path home;
    private Guide guide;
    private String keyspace;

    private void open(String name) throws IOException {
        guide = new Guide(name, home);
        keyspace = guide.useNewKeyspace();
    }

    /** Gives the node the sample's orders, written on 4 March 2025. */
    private void ordersOnTheNode() throws IOException {
        Path schema = guide.file("orders.cql");
        CassandraNode.shared().execute(Files.readString(schema));
        Cli.succeed(
                "load",
                "--schema",
                schema,
                "--out",
                home.resolve("old"),
                "--timestamp=2025-03-04T00:00:00Z",
                guide.file("orders.csv"));
        NodeTable table = CassandraNode.shared().table(keyspace, "orders");
        table.importFrom(home.resolve("old/" + keyspace + "/orders"));
    }

    @Test
    void aFileWithoutASchemaReachesTheCluster() throws Exception {
        open("first-load");
        guide.prepare("schema|load");

        assertThat(guide.follow())
                .satisfiesExactly(
                        row -> assertThat(row).contains("1002", "bob@example.org", "250.00"),
                        row -> assertThat(row).contains("1005", "bob@example.org", "12.75"));
    }

    @Test
    void aDropFolderReachesTheCluster() throws Exception {
        open("drop-folder");

        assertThat(guide.follow())
                .satisfiesExactly(
                        row -> assertThat(row).contains("72.4"),
                        row -> assertThat(row).contains("71.5"));
    }

    @Test
    void aBackfillKeepsItsExpiryTimesInTheCluster() throws Exception {
        open("backfill");
        CassandraNode node = CassandraNode.shared();
        node.execute(Files.readString(guide.file("visits.cql")));
        guide.prepare("load");
        guide.follow();

        String query =
                "SELECT ttl(page) FROM "
                        + keyspace
                        + ".visits WHERE customer = 7 AND day = '2025-02-20'";
        assertThat(node.at(Instant.parse("2025-03-04T09:00:00Z"), () -> node.select(query)))
                .containsExactly("[1555200]");
    }

    @Test
    void aRestoredTableReachesTheCluster() throws Exception {
        open("restore-a-table");
        guide.prepare("load|restore");

        assertThat(guide.follow()).containsExactly("[8]");
    }

    @Test
    void aDeletionOnTheNodeIsUndone() throws Exception {
        open("undo-a-deletion");
        ordersOnTheNode();
        CassandraNode.shared()
                .execute(
                        "DELETE FROM "
                                + keyspace
                                + ".orders USING TIMESTAMP 1741183500000000 WHERE customer = 7");
        guide.set("FROM", "2025-03-05T14:00:00Z").set("TO", "2025-03-05T14:10:00Z");

        assertThat(guide.follow()).containsExactly("[1001, 19.90]", "[1003, 4.50]", "[1006, 8.00]");
    }

    @Test
    void theNodesRowsMoveToANewKey() throws Exception {
        open("change-a-key");
        ordersOnTheNode();

        assertThat(guide.follow()).containsExactly("[1004, 13]", "[1005, 42]", "[1006, 7]");
    }

    @Test
    void theNodesRowsAreExported() throws Exception {
        open("export-parquet");
        ordersOnTheNode();
        guide.follow();

        assertThat(
                        Cli.succeed(
                                        "load",
                                        "--schema",
                                        guide.file("orders.cql"),
                                        "--out",
                                        home.resolve("again"),
                                        guide.file("all-orders.parquet"))
                                .out())
                .contains("Loaded 8 records");
    }
}
