package io.sstkit.conformance.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.conformance.support.Folders;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The judge must itself be trusted: it answers, refuses, and never hides a skipped file. */
class CassandraNodeTest {
    @TempDir Path folder;

    private static NodeTable createTable(CassandraNode node, String keyspace) {
        node.execute("USE " + keyspace, "CREATE TABLE t (k int PRIMARY KEY, v text)");
        return node.table(keyspace, "t");
    }

    @Test
    void rowsSurviveExportImportAndCompaction() {
        CassandraNode node = CassandraNode.shared();
        String keyspace = node.newKeyspace();
        NodeTable table = createTable(node, keyspace);
        for (int k = 0; k < 3; k++) {
            node.execute("INSERT INTO " + keyspace + ".t (k, v) VALUES (" + k + ", '東京')");
            table.flush();
        }
        table.exportTo(folder);
        table.truncate();
        table.importFrom(folder);

        table.compact(table.dataFiles().subList(0, 2));
        assertThat(table.dataFiles()).hasSize(2);
        table.compact();
        assertThat(table.dataFiles()).hasSize(1);
        assertThat(node.select("SELECT JSON * FROM " + keyspace + ".t WHERE k = 1"))
                .containsExactly("{\"k\": 1, \"v\": \"東京\"}");
        assertThat(node.select("SELECT count(*) FROM " + keyspace + ".t")).containsExactly("[3]");
        assertThat(node.refusalOf("SELECT * FROM " + keyspace + ".t WHERE v = ''").orElseThrow())
                .contains("ALLOW FILTERING");
        assertThat(CassandraJvm.dump(table.dataFiles().get(0), "-l").lines()).hasSize(3);
    }

    @Test
    void theClockDecidesWhatHasExpired() {
        CassandraNode node = CassandraNode.shared();
        String keyspace = node.newKeyspace();
        createTable(node, keyspace);
        node.execute("INSERT INTO " + keyspace + ".t (k) VALUES (1) USING TTL 3600");
        String query = "SELECT k FROM " + keyspace + ".t";
        assertThat(node.at(Instant.now().plusSeconds(7200), () -> node.select(query))).isEmpty();
        assertThat(node.select(query)).containsExactly("[1]");
    }

    @Test
    void aClockThatWasAheadLeavesNoMarkOnLaterWrites() {
        CassandraNode node = CassandraNode.shared();
        String keyspace = node.newKeyspace();
        createTable(node, keyspace);
        String insert = "INSERT INTO " + keyspace + ".t (k, v) VALUES (%d, 'a')";
        Instant ahead = Instant.now().plusSeconds(7200);
        node.at(ahead, () -> node.select(insert.formatted(1)));

        node.execute(insert.formatted(2));

        String time = node.select("SELECT writetime(v) FROM " + keyspace + ".t WHERE k = 2").get(0);
        assertThat(Long.parseLong(time.replaceAll("\\D", "")) / 1000)
                .isLessThan(ahead.toEpochMilli());
    }

    @Test
    void aFileThatTheNodeSkipsFailsTheImport() {
        CassandraNode node = CassandraNode.shared();
        String keyspace = node.newKeyspace();
        NodeTable table = createTable(node, keyspace);
        node.execute("INSERT INTO " + keyspace + ".t (k) VALUES (1)");
        table.flush();
        Folders.copySSTable(table.dataFiles().get(0), folder, "oa-1-big");
        assertThatThrownBy(() -> table.importFrom(folder)).hasMessageContaining("took 0 of the 1");
    }

    @Test
    @EnabledIfSystemProperty(named = "conformance.long", matches = "true")
    void twoNodesFormARingTakeAStreamAndRestart() {
        NodeConfig config = NodeConfig.writing("da").withNativeTransport();
        try (CassandraNode first =
                CassandraNode.start(config.withTokens(List.of(0)), folder.resolve("1"))) {
            String keyspace = first.newKeyspace();
            NodeTable table = createTable(first, keyspace);
            first.execute("INSERT INTO " + keyspace + ".t (k) VALUES (1)");
            table.flush();
            Path export = table.exportTo(folder.resolve(keyspace).resolve("t"));
            table.truncate();
            first.stream(export);
            first.drain();
            first.restart();

            NodeConfig joining = config.at("127.0.0.2").withTokens(List.of(100)).joining(first);
            try (CassandraNode second = CassandraNode.start(joining, folder.resolve("2"))) {
                second.awaitCluster(2);
                assertThat(second.select("SELECT k FROM " + keyspace + ".t"))
                        .containsExactly("[1]");
            }
        }
    }
}
