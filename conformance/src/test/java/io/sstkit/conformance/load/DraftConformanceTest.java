package io.sstkit.conformance.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.core.PublicCases;
import io.sstkit.ingest.load.DraftJob;
import io.sstkit.ingest.load.DraftResult;
import io.sstkit.ingest.load.LoadJob;
import io.sstkit.ingest.load.LoadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real node takes the drafted CQL, and then has a row for each record of the file. */
class DraftConformanceTest {
    private final CassandraNode node = CassandraNode.shared();
    private final String keyspace = node.newKeyspace();
    @TempDir Path scratch;
    private int tables;

    @Test
    void awkwardNamesAndNestingAreValidCql() throws IOException {
        String record =
                """
                {"select": 1, "Größe (m²)": 1.5, "userId": "a", "user_id": "b", "it's \\"x\\"": true, "2fa": [[1], []],
                 "date": {"order": {"map": [{"to": "2026-03-01"}]}, "$ref": "x"}, "größe": {"1": {"a": 1}}}
                """;
        check(Files.writeString(scratch.resolve("a.json"), record));
    }

    /** The usual suite has only those that nest or have rare types. */
    @Test
    void publicFilesLoadWhole() {
        List<Path> files = new ArrayList<>(PublicCases.files("avro", ".avro"));
        files.addAll(PublicCases.files("csv/killrvideo", ".csv"));
        files.addAll(PublicCases.files("csv", ".json"));
        files.stream()
                .filter(
                        file ->
                                Boolean.getBoolean("conformance.long")
                                        || file.toString()
                                                .matches(
                                                        ".*(impala|nested_records|duration|comments).*"))
                .forEach(this::check);
    }

    private void check(Path file) {
        String table = "t" + tables++;
        DraftResult draft = new DraftJob(keyspace + "." + table).run(List.of(file));
        node.execute(draft.cql().strip().split(";\\s*", 0));
        new LoadJob(scratch, LoadOptions.builder(draft.cql()).build()).run(List.of(file));
        node.table(keyspace, table).importFrom(scratch.resolve(keyspace).resolve(table));
        assertThat(node.select("SELECT * FROM " + keyspace + "." + table))
                .as("%s", file)
                .hasSize((int) draft.records());
    }
}
