package io.sstkit.conformance.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.compactor.CompactionOptions;
import io.sstkit.compactor.Compactor;
import io.sstkit.compactor.FactDirectory;
import io.sstkit.compactor.RandomHistory;
import io.sstkit.compactor.Report;
import io.sstkit.compactor.UnchangedSSTablesTest;
import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeTable;
import io.sstkit.conformance.query.RecordedAnswer;
import io.sstkit.conformance.support.Folders;
import io.sstkit.core.model.CursorContract;
import io.sstkit.core.model.Fact;
import io.sstkit.core.model.Model;
import io.sstkit.core.row.Scan;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.Version;
import io.sstkit.storage.LocalFolder;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Gives the same SSTables to sstkit and to a node, which compact them at the same time. */
class CompactionConformanceTest {
    private static final int HISTORIES = Boolean.getBoolean("conformance.long") ? 200 : 12;

    private final CassandraNode node = CassandraNode.shared();
    @TempDir Path temp;

    @Test
    void randomHistoriesLeaveTheSameCellsAndTombstones() {
        String keyspace = node.newKeyspace();
        node.execute(Model.CQL.replace("ks.", keyspace + "."));
        NodeTable theirs = node.table(keyspace, "people");
        for (int seed = 0; seed < HISTORIES; seed++) {
            RandomHistory history = RandomHistory.of(seed, 4);
            Path home = temp.resolve("history-" + seed);
            FactDirectory ours = new FactDirectory(LocalFolder.of(home));
            List<Descriptor> written = ours.addAll(Version.NB, Lineage.NONE, history.sstables());
            node.execute(
                    "ALTER TABLE "
                            + keyspace
                            + ".people WITH gc_grace_seconds = "
                            + history.grace());
            theirs.truncate();
            // One at a time, so that the node lists them in our order.
            for (Descriptor sstable : written) {
                Path alone = home.resolve(sstable.name());
                Folders.copySSTable(Path.of(sstable.location(Component.DATA)), alone);
                theirs.importUnverified(alone);
            }
            List<Path> inputs = theirs.dataFiles();

            node.at(
                    Instant.ofEpochSecond(history.now()),
                    () -> theirs.compact(history.choose(inputs)));
            Report report = ours.compact(history.options(written));

            Path outputs = Folders.create(home.resolve("theirs"));
            theirs.dataFiles().stream()
                    .filter(file -> !inputs.contains(file))
                    .forEach(file -> Folders.copySSTable(file, outputs));
            // Where Cassandra loses a live value to a tie, we keep the expired cell.
            List<Fact> kept =
                    ours.storedIn(report.after().sstables()).stream()
                            .map(
                                    fact ->
                                            history.hasLiveTwin(fact)
                                                    ? RandomHistory.tombstoneOf(fact)
                                                    : fact)
                            .toList();
            assertThat(kept).as("seed %d", seed).isEqualTo(factsIn(outputs));
        }
    }

    @Test
    void sstablesCopiedWholeAreReadBesideTheMergedOnes() {
        String keyspace = node.newKeyspace();
        node.execute(Model.CQL.replace("ks.", keyspace + "."));
        FactDirectory ours = new FactDirectory(LocalFolder.of(temp.resolve("in")));
        ours.add(UnchangedSSTablesTest.large(0));
        ours.add(UnchangedSSTablesTest.large(5));
        ours.add(UnchangedSSTablesTest.large(5));

        Compactor.Copy copy =
                Compactor.into(
                        temp.resolve("out"),
                        temp.resolve("in/ks/people"),
                        new CompactionOptions().threads(2));
        NodeTable theirs = node.table(keyspace, "people");
        theirs.importFrom(Path.of(copy.location()));
        theirs.compact();

        assertThat(copy.report().after().sstables()).hasSize(2);
        assertThat(factsIn(theirs.exportTo(temp.resolve("theirs")))).isEqualTo(ours.merged());
    }

    private static List<Fact> factsIn(Path directory) {
        try (DirectorySnapshot snapshot = DirectorySnapshot.of(directory);
                Table table =
                        TableSource.of(snapshot, SourceOptions.DEFAULT.withSchema(Model.SCHEMA))
                                .table()) {
            return CursorContract.read(table.cursor(Scan.ALL));
        }
    }

    @Test
    void aDeletedCounterStaysWhileItHidesANewerCount() {
        String keyspace = node.newKeyspace();
        String table = keyspace + ".hits";
        node.execute("CREATE TABLE " + table + " (k int PRIMARY KEY, n counter)");
        NodeTable hits = node.table(keyspace, "hits");
        node.execute("DELETE n FROM " + table + " WHERE k = 1");
        hits.flush();
        node.execute("UPDATE " + table + " SET n = n + 1 WHERE k = 1");
        hits.flush();
        assertThat(node.select("SELECT n FROM " + table)).isEmpty();
        Path copy = hits.exportTo(temp.resolve("hits"));
        Path deletion = hits.dataFiles().get(0).getFileName();
        Instant later = Instant.now().plusSeconds(60);

        Cli.succeed(
                "compact",
                copy,
                deletion,
                "--whole-table",
                "--gc-grace-seconds",
                0,
                "--now",
                later);

        hits.truncate();
        hits.importFrom(copy);
        assertThat(node.select("SELECT n FROM " + table)).isEmpty();
    }

    @Test
    void aTableThatNeverHadADroppedColumnLoadsTheRewrittenFiles() throws IOException {
        String keyspace = node.newKeyspace();
        String create = "CREATE TABLE " + keyspace + ".t (k int PRIMARY KEY, v text, ssn text);";
        node.execute(create, "CREATE TABLE " + keyspace + ".fresh (k int PRIMARY KEY, v text)");
        node.execute("INSERT INTO " + keyspace + ".t (k, ssn) VALUES (1, 'x') USING TIMESTAMP 10");
        node.execute("INSERT INTO " + keyspace + ".t (k, v) VALUES (1, 'a') USING TIMESTAMP 30");
        NodeTable old = node.table(keyspace, "t");
        old.flush();
        Path schema =
                Files.writeString(
                        temp.resolve("dropped.cql"),
                        create + " ALTER TABLE " + keyspace + ".t DROP ssn USING TIMESTAMP 20;");
        Path out = temp.resolve("dropped");

        Cli.succeed("convert", old.exportTo(temp.resolve("t")), "--schema", schema, "--out", out);

        node.table(keyspace, "fresh").importFrom(out);
        assertThat(node.select("SELECT k, v FROM " + keyspace + ".fresh"))
                .containsExactly("[1, \"a\"]");
    }

    @Test
    void aRenamedColumnIsRefusedAsTheNodeRefusesItAndTheAdviceMakesFilesThatItTakes()
            throws IOException {
        String keyspace = node.newKeyspace();
        String renamed = "CREATE TABLE " + keyspace + ".renamed (k int PRIMARY KEY, w text);";
        node.execute(renamed, "CREATE TABLE " + keyspace + ".t (k int PRIMARY KEY, v text)");
        node.execute("INSERT INTO " + keyspace + ".t (k, v) VALUES (1, 'a')");
        NodeTable old = node.table(keyspace, "t");
        old.flush();
        Path files = old.exportTo(temp.resolve("t"));
        Path schema = Files.writeString(temp.resolve("renamed.cql"), renamed);
        Path out = temp.resolve("out");
        NodeTable target = node.table(keyspace, "renamed");

        Cli.Result refusal = Cli.run("convert", files, "--schema", schema, "--out", out);

        assertThatThrownBy(() -> target.importFrom(files)).hasMessageContaining("import");
        assertThat(target.dataFiles()).isEmpty();
        assertThat(refusal.status()).isEqualTo(2);
        assertThat(out).doesNotExist();

        Files.writeString(
                schema, renamed + refusal.err().substring(refusal.err().indexOf("ALTER")));
        Cli.succeed("convert", files, "--schema", schema, "--out", out);
        target.importFrom(out);
        assertThat(node.select("SELECT k, w FROM " + keyspace + ".renamed"))
                .containsExactly("[1, null]");
    }

    /** Cassandra's own files, with counters and every type, both within grace and long after. */
    @TestFactory
    Stream<DynamicTest> recordedHistoriesLeaveTheSameCellsAndTombstones() {
        return RecordedAnswer.cases().stream()
                .filter(folder -> folder.getParent().endsWith("histories/nb"))
                .map(
                        folder ->
                                DynamicTest.dynamicTest(
                                        folder.toString(), () -> compactBoth(folder)));
    }

    private void compactBoth(Path folder) throws IOException {
        TableSchema schema = CaseTables.create(node, folder);
        NodeTable theirs = node.table(schema.keyspace(), schema.name());
        for (Instant now : List.of(Instant.parse("2027-01-05T00:00:00Z"), RecordedAnswer.NOW)) {
            Path home = temp.resolve(schema.name() + now.getEpochSecond());
            theirs.truncate();
            theirs.importUnverified(folder);

            node.at(now, theirs::compact);
            Cli.succeed("compact", folder, "--out", home, "--whole-table", "--now", now);

            assertThat(
                            StoredItems.of(
                                    home.resolve(schema.keyspace()).resolve(schema.name()), schema))
                    .isNotEmpty()
                    .isEqualTo(StoredItems.of(theirs.exportTo(home.resolve("theirs")), schema));
        }
    }
}
