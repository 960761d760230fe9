package io.sstkit.conformance.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.s3.S3Server;
import io.sstkit.conformance.support.DuckDb;
import io.sstkit.inspector.TableReader;
import io.sstkit.inspector.query.Results;
import io.sstkit.parquet.ParquetExport;
import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB reads our export of a table that Cassandra wrote, and finds what Cassandra gives. */
class ParquetExportTest {
    /** The CQL type, the type that DuckDB sees, and a value for each of the first rows. */
    private static final List<String[]> CASES =
            """
            boolean | BOOLEAN | true | false
            tinyint | TINYINT | -128 | 127
            smallint | SMALLINT | -32768 | 32767
            int | INTEGER | -2147483648 | 2147483647
            bigint | BIGINT | -9223372036854775808 | 9223372036854775807
            varint | DECIMAL(18,0) | -1 | 300
            varint | DECIMAL(38,0) | -99999999999999999999999999999999999999 | 1
            decimal | DECIMAL(18,3) | 1.5 | -0.003 | 12E+3
            decimal | DECIMAL(38,20) | -123456789012345678.50 | 1E-20 | 0
            float | FLOAT | 0.1 | -3.4028235E38
            double | DOUBLE | 0.1 | 1.7976931348623157E308 | -0.0
            ascii | VARCHAR | '' | 'a''b'
            text | VARCHAR | '' | '東京 😀'
            blob | BLOB | 0x | 0x00ff
            inet | VARCHAR | '10.0.0.1' | '::1'
            uuid | UUID | f887c6ea-3a13-43ba-81a2-7254201cd381 | 00000000-0000-4000-8000-000000000001
            timeuuid | UUID | 05b4c960-6056-11ee-b540-be1f1d3d6bbe
            timestamp | TIMESTAMP WITH TIME ZONE | -1 | '9999-12-31 23:59:59.999+0000'
            date | DATE | '1969-12-31' | '9999-12-31'
            time | TIME_NS | '00:00:00' | '23:59:59.999999999'
            list<int> | INTEGER[] | [2, 1, 2] | [0]
            frozen<list<text>> | VARCHAR[] | [] | ['', 'a']
            set<decimal> | DECIMAL(18,2)[] | {1.25, 3, -0.5}
            map<int, text> | MAP(INTEGER, VARCHAR) | {2: 'b', 1: ''}
            map<text, frozen<list<frozen<set<int>>>>> | MAP(VARCHAR, INTEGER[][]) | {'a': [{1, 2}, {}, {3}], 'b': []}
            vector<float, 2> | FLOAT[] | [1.5, -2]
            tuple<int, text> | STRUCT("_1" INTEGER, "_2" VARCHAR) | (null, 'x') | (1, null)
            place | STRUCT(city VARCHAR, zips INTEGER[]) | {zips: [7]} | {city: 'Oslo', zips: []}
            list<frozen<place>> | STRUCT(city VARCHAR, zips INTEGER[])[] | [{city: 'Oslo'}, {zips: [1, 2]}]
            """
                    .lines()
                    .map(line -> line.split(" \\| "))
                    .toList();

    private final CassandraNode node = CassandraNode.shared();
    private final String keyspace = node.newKeyspace();
    @TempDir Path folder;

    @Test
    void everyTypeHasItsOwnParquetTypeAndCassandrasValues() throws IOException {
        StringJoiner definition = new StringJoiner(", ").add("k int PRIMARY KEY");
        StringJoiner columns = new StringJoiner(", ").add("k");
        List<String> writes = new ArrayList<>(List.of("INSERT INTO t (k) VALUES (9)"));
        List<String> types = new ArrayList<>(List.of("INTEGER"));
        for (String[] each : CASES) {
            String name = "c" + types.size();
            definition.add(name + " " + each[0]);
            columns.add(name);
            types.add(each[1]);
            for (int i = 2; i < each.length; i++) {
                writes.add("INSERT INTO t (k, %s) VALUES (%d, %s)".formatted(name, i, each[i]));
            }
        }
        Path file = export(definition.toString(), writes, columns.toString());

        assertThat(DuckDb.query("DESCRIBE FROM '" + file + "'", row -> row.getString(2)))
                .isEqualTo(types);
        assertThat(Values.fromDuckDb("FROM '" + file + "'")).isEqualTo(onNode(columns.toString()));
        assertLoadsAgain(file);
    }

    @Test
    void whatParquetHasNoTypeForIsStillExact() throws IOException {
        String huge = "1" + "0".repeat(40) + "1";
        Path file =
                export(
                        "k int PRIMARY KEY, a varint, b decimal, d duration, e int, l list<int>, x double",
                        List.of(
                                "INSERT INTO t (k, a, b, d, e, l, x) VALUES (1, "
                                        + huge
                                        + ", 1E-60, -1mo2d3ns, blob_as_int(0x), [blob_as_int(0x), 1], NaN)",
                                "INSERT INTO t (k, a, b, x) VALUES (2, 7, 2.50, 1)"),
                        "*");

        assertThat(
                        Values.fromDuckDb(
                                "SELECT a, b, d.*, e, l[1], x FROM '" + file + "' WHERE x > 5"))
                .hasToString("[[" + huge + ", 1E-60, -1, -2, -3, null, null, NaN]]");
        assertLoadsAgain(file);
    }

    @Test
    void aLateNumberThatOutgrowsTheFirstRowsIsNotRounded() throws IOException {
        Path source = folder.resolve("source.parquet");
        DuckDb.copy(
                "SELECT 1 k, i c, if(i = 4999, '0.125', '1.5') a, if(i = 4000, '1' || repeat('0', 18), '1') b FROM range(5000) t(i)",
                source);
        Path schema =
                Files.writeString(
                        folder.resolve("t.cql"),
                        "CREATE TABLE ks.t (k int, c int, a decimal, b varint, PRIMARY KEY (k, c))");
        Cli.succeed("load", "--schema", schema, "--out", folder, source);
        Path file = folder.resolve("t.parquet");
        Cli.succeed("query", folder.resolve("ks/t"), "SELECT * FROM t", "--output", file);

        assertThat(Values.fromDuckDb("SELECT count(*), min(a), max(b) FROM '" + file + "'"))
                .hasToString("[[5000, 0.125, 1000000000000000000]]");
        assertThat(folder.toFile().list()).noneMatch(name -> name.endsWith(".tmp"));
    }

    @Test
    void countersAreTheirTotals() throws IOException {
        Path file =
                export(
                        "k int PRIMARY KEY, n counter",
                        List.of(
                                "UPDATE t SET n = n + 5 WHERE k = 1",
                                "UPDATE t SET n = n - 7 WHERE k = 1"),
                        "k, n, writetime(n)");

        assertThat(node.table(keyspace, "t").page()).isPositive();
        assertThat(Values.fromDuckDb("SELECT k, n FROM '" + file + "'")).isEqualTo(onNode("k, n"));
    }

    /** A plain scan, one whose pieces overflow their groups, and one whose rows are gathered. */
    @ParameterizedTest
    @ValueSource(strings = {"FROM t", ", v AS w, v AS x FROM t", "FROM t LIMIT 70000"})
    void manyRowGroupsKeepTheOrderAndHaveTrueBounds(String rest) throws IOException {
        Path source = folder.resolve("source.parquet");
        DuckDb.copy(
                "SELECT i::INT k, repeat(md5(i::TEXT), 9) v, (i - 500)::DECIMAL(30, 0) * 10000000::DECIMAL(8, 0) * 10000000 n, uuid() u,"
                        + " range(i % 3 + 1) l FROM range(70000) t(i)",
                source);
        Path schema =
                Files.writeString(
                        folder.resolve("t.cql"),
                        "CREATE TABLE ks.t (k int PRIMARY KEY, v text, n varint, u uuid, l list<bigint>)");
        Cli.succeed("load", "--schema", schema, "--out", folder, source);
        Path file = folder.resolve("t.parquet");
        try (TableReader table = TableReader.open(folder.resolve("ks/t"));
                Results rows = table.select("SELECT k, v, n, u, l, token(k) AS t " + rest)) {
            assertThat(ParquetExport.write(rows, file).rows()).isEqualTo(70_000);
        }

        assertThat(
                        Values.fromDuckDb(
                                """
                                WITH ours AS (FROM read_parquet('%1$s', file_row_number = true)),
                                bounds AS (FROM parquet_metadata('%1$s'))
                                SELECT (SELECT count(*) FROM (FROM '%2$s' EXCEPT SELECT k, v, n, u, l FROM ours)),
                                    (SELECT count(*) FROM (SELECT t < lag(t) OVER (ORDER BY file_row_number) back FROM ours) WHERE back),
                                    (SELECT count(DISTINCT row_group_id) > 1 FROM bounds),
                                    (SELECT count(*) FROM bounds WHERE stats_min_value IS NULL OR stats_null_count IS NULL),
                                    (SELECT min(stats_min_value::HUGEINT) FROM bounds WHERE path_in_schema = 'n') = (SELECT min(n) FROM ours),
                                    (SELECT max(stats_max_value::UUID) FROM bounds WHERE path_in_schema = 'u') = (SELECT max(u) FROM ours),
                                    (SELECT max(stats_max_value) FROM bounds WHERE path_in_schema = 'v') >= (SELECT max(v) FROM ours)
                                """
                                        .formatted(file, source)))
                .hasToString("[[0, 0, true, 0, true, true, true]]");
    }

    @Test
    void anExportGoesToS3AndLoadsFromThere() throws IOException {
        export("k int PRIMARY KEY, v text", List.of("INSERT INTO t (k, v) VALUES (1, 'a')"), "*");
        String bucket = S3Server.shared().newBucket();
        Path source = folder.resolve("source");
        Cli.succeed("query", source, "SELECT k FROM t", "--output", bucket + "/v=b/t.parquet");
        Cli.succeed("query", source, "SELECT k FROM t", "--output", bucket + "/v=b/t.parquet");
        Cli.succeed("load", "--schema", source.resolve("schema.cql"), "--out", folder, bucket);

        assertThat(S3Server.shared().directoryOf(bucket + "/v=b").toFile().list())
                .containsExactly("t.parquet");
        assertThat(
                        Cli.succeed(
                                        "query",
                                        folder.resolve(keyspace + "/t"),
                                        "SELECT JSON * FROM t")
                                .lines())
                .containsExactly("{\"k\": 1, \"v\": \"b\"}");
    }

    private Path export(String definition, List<String> writes, String columns) throws IOException {
        String schema =
                "CREATE TYPE %1$s.place (city text, zips frozen<list<int>>);\nCREATE TABLE %1$s.t (%2$s)"
                        .formatted(keyspace, definition);
        node.execute(schema.split(";\n"));
        writes.forEach(write -> node.execute("USE " + keyspace, write));
        node.table(keyspace, "t").flush();
        Path source = node.table(keyspace, "t").exportTo(folder.resolve("source"));
        Files.writeString(source.resolve("schema.cql"), schema);
        Path file = folder.resolve("t.parquet");
        Cli.succeed("query", source, "SELECT " + columns + " FROM t", "--output", file);
        return file;
    }

    private List<Object> onNode(String columns) {
        return Values.fromJson(node.select("SELECT " + columns + " FROM " + keyspace + ".t"));
    }

    /** The node's JSON shows a decimal's scale, and tells a value of no bytes from null. */
    private void assertLoadsAgain(Path file) {
        String all = "SELECT JSON * FROM " + keyspace + ".t";
        List<String> original = node.select(all);
        Path copy = folder.resolve("copy");
        Cli.succeed("load", "--schema", folder.resolve("source/schema.cql"), "--out", copy, file);
        node.table(keyspace, "t").truncate();
        node.table(keyspace, "t").importFrom(copy);
        assertThat(node.select(all)).isEqualTo(original);
    }
}
