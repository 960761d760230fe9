package io.sstkit.conformance.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.support.DuckDb;
import io.sstkit.core.PublicCases;
import io.sstkit.parquet.format.ParquetField;
import io.sstkit.parquet.format.ParquetFile;
import io.sstkit.storage.MemoryFile;
import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files from other writers load with the values that DuckDB finds in them. */
class ParquetLoadTest {
    /** Those with a null in a list or map, and the rows that have none. */
    private static final Map<String, String> WITHOUT_NULL_ELEMENTS =
            Map.of(
                    "list_columns.parquet", "int64_list = [1, 2, 3]",
                    "nested_lists.snappy.parquet", "false",
                    "nested_maps.snappy.parquet", "map_keys(a)[1] <> 'c'",
                    "nullable.impala.parquet", "id IN (1, 4, 5, 6)");

    private static final String EVERY_TYPE =
            """
            SELECT i::INT k, i % 2 = 0 b, (i % 100 - 50)::TINYINT i8, (i % 200 + 50)::UTINYINT u8,
                (4294967295 - i)::UINTEGER u32, (18446744073709551615 - i)::UBIGINT u64,
                if(i % 7 = 0, NULL, -i * 1000000007) i64, (i / 8)::FLOAT f, i / 4 d,
                (i / 100 - 9)::DECIMAL(9, 2) d9, (i / 8 - 99)::DECIMAL(18, 3) d18, (-i)::DECIMAL(38, 10) d38,
                if(i % 5 = 0, NULL, repeat('東', i % 9) || i) s, 'same' || i % 3 few, encode('x' || i) bin,
                md5(i::TEXT)::UUID u, ['a', 'b'][i % 2 + 1]::ENUM('a', 'b') e, DATE '1969-12-01' + i::INT dt,
                TIME '01:02:03.000004' + to_seconds(i) tm, epoch_ms(i * 1001 - 5000)::TIMESTAMP_MS ms,
                epoch_ms(i * 1001 - 5000) us, epoch_ms(i * 1001)::TIMESTAMP_NS ns, to_timestamp(i) tz,
                if(i % 4 = 3, NULL, range(i % 4)) l, MAP {i: [i::TEXT], i + 1: []} m,
                if(i % 3 = 0, NULL, {a: i, b: [{c: if(i % 2 = 0, NULL, 'c')}]}) st
            FROM range(3000) t(i)\
            """;

    @TempDir Path folder;
    private final List<String> userTypes = new ArrayList<>();

    static List<Path> publicFiles() {
        return PublicCases.files("parquet", ".parquet");
    }

    @ParameterizedTest
    @MethodSource("publicFiles")
    void aPublicFileLoadsWithDuckDbsValues(Path file) throws IOException {
        String name = file.getFileName().toString();
        String kept = WITHOUT_NULL_ELEMENTS.getOrDefault(name, "true");
        Cli.Result result = load(file, "--max-errors", "100");

        result.expect(kept.equals("true") ? 0 : 3);
        assertThat(result.err().lines().filter(line -> line.contains(", record ")))
                .allMatch(line -> line.contains("found a null inside"));
        if (name.equals("int96_from_spark.parquet")) {
            // The values that Spark was given, in the notes that come with the file.
            assertThat(loaded("to_unix_timestamp(a)").toString().split("\\W+"))
                    .containsExactlyInAnyOrder(
                            "",
                            "1704141296123",
                            "1704070800000",
                            "253402225200000",
                            "1735599600000",
                            "null",
                            "9089380393200000");
        } else if (name.equals("hadoop_lz4_compressed.parquet")) {
            // DuckDB lacks this codec, and the other file has the same rows.
            assertSameRows(file, file.resolveSibling("lz4_raw_compressed.parquet"), kept);
        } else {
            assertSameRows(file, file, kept);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"uncompressed V1", "snappy V2", "gzip V1", "zstd V2", "brotli V1", "lz4 V2"})
    void duckDbsTypesLoadInEveryCodecAndEncoding(String form) throws IOException {
        Path file = folder.resolve("t.parquet");
        String[] words = form.split(" ");
        DuckDb.copy(
                EVERY_TYPE,
                file,
                "COMPRESSION " + words[0],
                "PARQUET_VERSION " + words[1],
                "ROW_GROUP_SIZE 2048");

        load(file).expect(0);
        assertSameRows(file, file, "true");
    }

    @Test
    void theLaterRowWinsAcrossRowGroupsWhateverTheThreads() throws IOException {
        Path file = folder.resolve("t.parquet");
        DuckDb.copy(
                "SELECT i % 10 k, 99999 - i v FROM range(100000) t(i)",
                file, "ROW_GROUP_SIZE 4096");

        loadInto("k int PRIMARY KEY, v int", file, "--threads", "5", "--memory", "16M").expect(0);
        assertThat(loaded("count(*), max(v)")).hasToString("[[10, 9]]");
    }

    @Test
    void badRowsAmongBlocksOfGoodOnesCostOnlyThemselves() throws IOException {
        Path file = folder.resolve("t.parquet");
        String rows =
                "SELECT i::INT k, if(i % 2777 = 1000, 300, i % 100) n, if(i % 9 = 0, NULL, 'v' || i) v,"
                        + " [i::INT, 1] l FROM range(9000) t(i)";
        DuckDb.copy(rows, file, "ROW_GROUP_SIZE 2048");

        loadInto(
                        "k int PRIMARY KEY, n tinyint, v text, l frozen<list<int>>",
                        file,
                        "--max-errors",
                        "3")
                .expect(3);
        assertThat(new HashSet<>(loaded("k, n, v, l")))
                .isEqualTo(new HashSet<>(Values.fromDuckDb("FROM (" + rows + ") WHERE n < 300")));
    }

    @Test
    void duckDbsFoldersAreColumns() throws IOException {
        Path root = folder.resolve("events");
        String rows =
                "SELECT i k, ['a b/東+%', NULL, '', 'NULL'][i % 4 + 1] s, DATE '2026-01-30' + i::INT % 3 d FROM range(12) t(i)";
        DuckDb.copy(rows, root, "PARTITION_BY (s, d)");

        loadInto("k int PRIMARY KEY, s text, d date", root).expect(0);
        assertThat(loaded("k, s, d")).containsExactlyInAnyOrderElementsOf(Values.fromDuckDb(rows));
    }

    @Test
    void rejectsAreWholeRowsThatDuckDbReadsAndMends() throws IOException {
        Path file = Files.createDirectories(folder.resolve("in/p=7")).resolve("t.parquet");
        DuckDb.copy(
                "SELECT *, if(k % 1400 = 1, 300, 1) n FROM (" + EVERY_TYPE + ")",
                file,
                "ROW_GROUP_SIZE 2048");
        String table = "k int PRIMARY KEY, n tinyint, p int";
        Cli.Result result =
                loadInto(table, folder.resolve("in"), "--ignore-extra-fields", "--max-errors", "5")
                        .expect(3);
        Path rejects;
        try (Stream<Path> all = Files.walk(folder.resolve("ks"))) {
            rejects =
                    all.filter(each -> each.toString().endsWith("t.parquet"))
                            .findAny()
                            .orElseThrow();
        }

        assertThat(result.err()).contains("t.parquet, record 2802: column n");
        assertThat(Values.fromDuckDb("FROM '" + rejects + "'"))
                .isEqualTo(Values.fromDuckDb("FROM '" + file + "' WHERE n = 300"))
                .hasSize(3);
        Path mended = folder.resolve(rejects.getFileName());
        DuckDb.copy("SELECT * REPLACE (2 AS n) FROM '" + rejects + "'", mended);
        String time = (result.out() + result.err()).replaceAll("(?s).*--timestamp (\\S+).*", "$1");
        loadInto(table, mended, "--ignore-extra-fields", "--timestamp", time).expect(0);
        assertThat(loaded("count(*), max(n), sum(p)")).hasToString("[[3000, 2, 21000]]");
    }

    @Test
    void valuesConvertAndTimesMapAsInOtherFormats() throws IOException {
        Path file = folder.resolve("t.parquet");
        DuckDb.copy(
                "SELECT {id: 1, deep: {v: 'a'}} o, TIMESTAMPTZ '2026-01-02 03:04:05.678901Z' t, INTERVAL '14 months 2 days 3 ms' i,"
                        + " MAP {'x': 1} m, [1, 2] j, 12.00 n",
                file);
        userTypes.add("CREATE TYPE ks.point (x int, y int);");

        loadInto(
                        "k int PRIMARY KEY, v text, t timestamp, i duration, m frozen<point>, j text, n int",
                        file,
                        "--mapping",
                        "o.id=k, o.deep.v=v, t=t, t=__timestamp, i=i, m=m, j=j, n=n")
                .expect(0);
        assertThat(loaded("k, v, t, writetime(v), i, m, j, n"))
                .hasToString(
                        "[[1, a, 2026-01-02 03:04:05.678Z, 1767323045678901, 1y2mo2d3ms, {x=1, y=null}, [1, 2], 12]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'infinity'::DATE", "'-infinity'::TIMESTAMP", "1::VARIANT"})
    void whatCqlCannotHoldIsRefusedByName(String value) throws IOException {
        Path file = folder.resolve("t.parquet");
        DuckDb.copy("SELECT 1 k, " + value + " v", file);

        assertThat(loadInto("k int PRIMARY KEY, v text", file).expect(1).err())
                .containsAnyOf("found infinity", "'v' is a VARIANT");
    }

    private void assertSameRows(Path file, Path judged, String kept) throws IOException {
        List<String> names = fieldsOf(file).stream().map(field -> quoted(field.name())).toList();
        assertThat(sorted(loaded(String.join(", ", names))))
                .isEqualTo(sorted(Values.fromDuckDb("FROM '" + judged + "' WHERE " + kept)));
    }

    private static List<String> sorted(List<Object> rows) {
        return rows.stream().map(String::valueOf).sorted().toList();
    }

    /** Loads into the nearest types. These files have no key, so each row gets a random one. */
    private Cli.Result load(Path file, String... options) throws IOException {
        String columns = "row_key uuid PRIMARY KEY, " + definitions(fieldsOf(file));
        List<String> all = new ArrayList<>(List.of("--set", "row_key = uuid()"));
        all.addAll(List.of(options));
        return loadInto(columns, file, all.toArray(String[]::new));
    }

    private Cli.Result loadInto(String columns, Path input, String... options) throws IOException {
        String cql = String.join("\n", userTypes) + "CREATE TABLE ks.t (" + columns + ")";
        Path schema = Files.writeString(folder.resolve("t.cql"), cql);
        Stream<Object> load = Stream.of("load", "--schema", schema, "--out", folder, input);
        return Cli.run(Stream.concat(load, Stream.of(options)).toArray());
    }

    private List<Object> loaded(String columns) {
        String query = "SELECT " + columns + " FROM t";
        return Values.fromJson(
                Cli.succeed("query", folder.resolve("ks/t"), query, "--format=json").lines());
    }

    private static List<ParquetField> fieldsOf(Path file) throws IOException {
        return new ParquetFile(new MemoryFile(file.toString(), Files.readAllBytes(file))).fields();
    }

    private String definitions(List<ParquetField> fields) {
        return String.join(
                ", ", fields.stream().map(f -> quoted(f.name()) + " " + typeOf(f)).toList());
    }

    private String typeOf(ParquetField field) {
        return switch (field.kind()) {
            case LIST, MAP ->
                    "frozen<%s<%s>>"
                            .formatted(
                                    field.kind(),
                                    String.join(
                                            ", ",
                                            field.children().stream().map(this::typeOf).toList()));
            case STRUCT -> {
                String fields = definitions(field.children());
                String name = "struct" + userTypes.size();
                userTypes.add("CREATE TYPE ks." + name + " (" + fields + ");");
                yield "frozen<" + name + ">";
            }
            default -> field.scalarType().cqlName();
        };
    }

    private static String quoted(String name) {
        return '"' + name + '"';
    }
}
