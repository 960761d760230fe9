package io.sstkit.conformance.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a load says of a dump that it cannot read is tried with PostgreSQL's own programs. */
class PgDumpAdviceTest {
    @TempDir Path folder;

    @Test
    void anArchiveOfAPartitionedTableLoadsAsAdvised() throws IOException {
        Path schema =
                Files.writeString(folder.resolve("t.cql"), "CREATE TABLE t (k int PRIMARY KEY)");
        try (Postgres server = new Postgres()) {
            server.sql(
                    "CREATE TABLE t (k int) PARTITION BY RANGE (k); CREATE TABLE rest PARTITION OF t DEFAULT; INSERT INTO t VALUES (7);");
            String database = "postgresql://postgres@127.0.0.1:" + server.port + "/postgres";

            Path home = server.client("pg_dump", "--file", "parts.sql", database);
            assertThat(load(schema, home.resolve("parts.sql")).expect(2).err())
                    .contains("pg_dump --load-via-partition-root");
            server.client(
                    "pg_dump", "--load-via-partition-root", "-Fc", "--file", "t.dump", database);
            String advice =
                    load(schema, home.resolve("t.dump"))
                            .expect(1)
                            .err()
                            .split("pg_restore ", -1)[1];
            server.client("pg_restore", advice.strip().split(" "));
            load(schema, home.resolve("dump.sql")).expect(0);
        }
        assertThat(
                        Cli.succeed(
                                        "query",
                                        folder.resolve("out"),
                                        "SELECT k FROM t",
                                        "--format=csv")
                                .lines())
                .containsExactly("k", "7");
    }

    private Cli.Result load(Path schema, Path dump) {
        return Cli.run("load", "--schema", schema, "--out", folder.resolve("out"), dump);
    }
}
