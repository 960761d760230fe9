package io.sstkit.conformance.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.conformance.cassandra.CassandraJvm;
import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeConfig;
import io.sstkit.conformance.cassandra.NodeTable;
import io.sstkit.conformance.support.Ports;
import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two real nodes take our files in both ways, driven by the real nodetool and sstableloader. */
class ClusterConformanceTest {
    private static final String NODETOOL = "org.apache.cassandra.tools.NodeTool";
    private static final String KEYSPACE =
            "CREATE KEYSPACE ks WITH replication = {'class': 'NetworkTopologyStrategy',"
                    + " 'datacenter1': 1}";
    private static final int ROWS = 500;

    @TempDir static Path folder;
    private static final List<Member> MEMBERS = new ArrayList<>();
    private static Path ring;
    private static Path rows;

    private record Member(CassandraNode node, int jmxPort) {
        String nodetool(Object... args) {
            Stream<Object> target = Stream.of("--host", "127.0.0.1", "--port", jmxPort);
            return CassandraJvm.run(NODETOOL, Stream.concat(target, Stream.of(args)).toArray());
        }

        Path share(Path out, String table) {
            return out.resolve(node.config().address()).resolve("ks").resolve(table);
        }
    }

    @BeforeAll
    static void startCluster() throws IOException {
        start(NodeConfig.stock(), 1);
        first().execute(KEYSPACE, create("loaded"), create("divided"), create("streamed"));
        // sstableloader takes every node to have the same storage port.
        String port = first().config().storagePort();
        start(NodeConfig.stock().at("127.0.0.2").with("storage_port", port).joining(first()), 2);
        MEMBERS.forEach(member -> member.node().awaitCluster(2));
        ring = Files.writeString(folder.resolve("ring.txt"), MEMBERS.get(0).nodetool("ring"));
        rows =
                Files.writeString(
                        folder.resolve("rows.csv"),
                        IntStream.range(0, ROWS)
                                .mapToObj(k -> k + ",v" + k + "\n")
                                .collect(Collectors.joining("", "k,v\n", "")));
    }

    private static void start(NodeConfig config, int seed) {
        int port = Ports.free();
        NodeConfig whole =
                config.withNativeTransport()
                        .withTokens(new Random(seed).longs(16).boxed().toList())
                        .withJvmOption("-Dcassandra.jmx.local.port=" + port);
        MEMBERS.add(new Member(CassandraNode.start(whole, folder.resolve("node" + seed)), port));
    }

    @AfterAll
    static void stopCluster() {
        MEMBERS.forEach(member -> member.node().close());
    }

    private static CassandraNode first() {
        return MEMBERS.get(0).node();
    }

    private static String create(String table) {
        return "CREATE TABLE ks." + table + " (k int PRIMARY KEY, v text)";
    }

    private static Path load(String table, Object... options) throws IOException {
        Path schema =
                Files.writeString(folder.resolve(table + ".cql"), KEYSPACE + ";" + create(table));
        Path out = folder.resolve(table);
        Stream<Object> command = Stream.of("load", "--schema", schema, "--out", out, rows);
        Cli.succeed(Stream.concat(command, Stream.of(options)).toArray());
        return out;
    }

    private static void assertEveryRowIn(String table) {
        assertThat(
                        first().select("SELECT k, v FROM ks." + table).stream()
                                .map(row -> row.replace(" ", "")))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, ROWS)
                                .mapToObj(k -> "[" + k + ",\"v" + k + "\"]")
                                .toList());
    }

    @Test
    void eachNodeImportsItsFolderOfALoadAndRefusesTheOther() throws IOException {
        Path out = load("loaded", "--ring", ring);

        assertThatThrownBy(
                        () ->
                                first().table("ks", "loaded")
                                        .importFrom(MEMBERS.get(1).share(out, "loaded")))
                .hasMessageContaining("refused to import");
        for (Member member : MEMBERS) {
            member.nodetool("import", "ks", "loaded", member.share(out, "loaded"));
        }

        assertEveryRowIn("loaded");
    }

    /** The node's working directory is not the shell's. */
    @Test
    void theImportsThatASummaryPrintsWorkForARelativeOut() throws IOException {
        String schema = KEYSPACE + ";" + create("advised");
        first().execute(create("advised"));
        first().awaitCluster(MEMBERS.size());
        Path out = Path.of("").toAbsolutePath().relativize(folder.resolve("advised"));
        List<String> advice =
                Cli.succeed(
                                "load",
                                "--schema",
                                Files.writeString(folder.resolve("advised.cql"), schema),
                                "--out",
                                out,
                                "--ring",
                                ring,
                                rows)
                        .out()
                        .lines()
                        .map(String::strip)
                        .filter(line -> line.startsWith("nodetool"))
                        .toList();

        assertThat(advice).hasSameSizeAs(MEMBERS).allMatch(line -> line.contains(" " + folder));
        for (Member member : MEMBERS) {
            String comment = "  # on " + member.node().config().address();
            String line =
                    advice.stream().filter(each -> each.endsWith(comment)).findAny().orElseThrow();
            member.nodetool(
                    (Object[])
                            line.replace(comment, "").substring("nodetool ".length()).split(" "));
        }
        assertEveryRowIn("advised");
    }

    @Test
    void theCommandsThatARecoveryAndASurveyAdviseWork() throws IOException {
        first().execute(create("held"));
        first().awaitCluster(MEMBERS.size());
        Path out = load("held", "--timestamp", "2020-01-01T00:00:00Z");
        first().stream(out.resolve("ks/held"));
        NodeTable held = first().table("ks", "held");
        held.snapshot("old");
        held.truncate();

        String advice =
                lineWith(
                        "nodetool",
                        Cli.run("survey", folder.resolve("node1"), "--table", "ks.held")
                                .expect(3)
                                .out());
        assertThat(held.directory().resolve("snapshots/old")).exists();
        MEMBERS.get(0).nodetool((Object[]) advice.split(" "));
        assertThat(held.directory().resolve("snapshots/old")).doesNotExist();

        String deleted = "2020-01-02T00:00:00Z";
        load("held", "--timestamp", deleted, "--delete");
        String summary =
                Cli.succeed(
                                "recover",
                                out,
                                "--deleted-between",
                                "2020-01-01T12:00:00Z",
                                deleted,
                                "--out",
                                folder.resolve("undo"))
                        .out();
        first().stream(Path.of(lineWith("sstableloader -d HOST", summary)));
        assertEveryRowIn("held");
    }

    /** The arguments of the command in some output. */
    private static String lineWith(String command, String output) {
        assertThat(output).contains("  " + command + " ");
        return output.split("  " + command + " ", -1)[1].lines().findFirst().orElseThrow();
    }

    /** One row, so that all of its SSTable goes to one node. */
    @Test
    void sstableloaderSendsATableWithAStorageAttachedIndex() throws IOException {
        List<String> cql = List.of(create("indexed"), "CREATE INDEX ON ks.indexed (v) USING 'sai'");
        first().execute(cql);
        first().awaitCluster(MEMBERS.size());
        Path schema = Files.writeString(folder.resolve("indexed.cql"), String.join(";", cql));
        Path row = Files.writeString(folder.resolve("row.csv"), "k,v\n2,b\n");
        String summary =
                Cli.succeed("load", "--schema", schema, "--out", folder.resolve("indexed"), row)
                        .out();

        first().stream(Path.of(summary.split("sstableloader -d HOST ", -1)[1].strip()));

        assertThat(first().select("SELECT k FROM ks.indexed WHERE v = 'b'")).containsExactly("[2]");
    }

    @Test
    void eachNodeImportsItsFolderOfASplit() throws IOException {
        Path out = folder.resolve("shares");
        Path withPorts =
                Files.writeString(
                        folder.resolve("ports.txt"),
                        MEMBERS.get(0).nodetool("--print-port", "ring"));
        Cli.succeed(
                "split", load("divided").resolve("ks/divided"), "--out", out, "--ring", withPorts);
        for (Member member : MEMBERS) {
            NodeConfig config = member.node().config();
            Path share = out.resolve(config.address() + "_" + config.storagePort());
            member.node().table("ks", "divided").importFrom(share.resolve("ks/divided"));
        }
        assertEveryRowIn("divided");
    }

    @Test
    void aRestoreKeepsAndReportsWhatASnapshotsNodeNoLongerOwns() {
        String replication =
                " KEYSPACE shrunk WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': %d}";
        first().execute(
                        "CREATE" + replication.formatted(2),
                        "CREATE TABLE shrunk.t (k int PRIMARY KEY)");
        first().awaitCluster(MEMBERS.size());
        first().execute(
                        IntStream.range(0, 20)
                                .mapToObj("INSERT INTO shrunk.t (k) VALUES (%d)"::formatted)
                                .toList());
        MEMBERS.forEach(member -> member.node().table("shrunk", "t").snapshot("both"));
        first().execute("ALTER" + replication.formatted(1));
        first().awaitCluster(MEMBERS.size());
        for (Member member : MEMBERS) {
            List.of("local", "peers_v2")
                    .forEach(name -> member.node().table("system", name).flush());
            member.node().table("system_schema", "keyspaces").flush();
        }

        Path out = folder.resolve("restored");
        Cli.Result restore =
                Cli.run(
                        "restore",
                        folder.resolve("node1"),
                        folder.resolve("node2"),
                        "--snapshot",
                        "both",
                        "--table",
                        "shrunk.t",
                        "--format",
                        "json",
                        "--out",
                        out);

        assertThat(restore.expect(3).err()).contains("that other nodes own today");
        assertThat(restore.out().replace(" ", "")).contains("\"unowned_rows\":true", "\"rows\":20");
    }

    @Test
    void sstableloaderStreamsAWholeDirectoryToItsOwners() throws IOException {
        first().stream(load("streamed").resolve("ks/streamed"));

        assertEveryRowIn("streamed");
    }
}
