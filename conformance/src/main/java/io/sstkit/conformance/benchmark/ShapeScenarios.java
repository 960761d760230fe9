package io.sstkit.conformance.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Loading, compacting and dumping data of shapes unlike the three standard tables. */
final class ShapeScenarios {
    private static final int SPARSE_COLUMNS = 200;
    private static final int SPARSE_CELLS = 10;
    private static final int BLOB_BYTES = 100_000;
    private static final int VECTOR_FLOATS = 384;
    private static final String COMMON_PREFIX =
            "https://example.org/archive/2026/accounts/europe-west/customers/documents/";

    private static final int SMALL_SSTABLE_COUNT = 1_000;
    private static final Workload SMALL_SSTABLES = Workload.READINGS.withRows(2_000_000);
    private static final int RANGE_PARTITIONS = 999;
    private static final Workload RANGES =
            shape(
                    "ranges",
                    List.of("id bigint", "block bigint", "seq bigint", "amount int"),
                    "id, block, seq",
                    4_000_000,
                    (random, row) ->
                            List.of(row / 2 % RANGE_PARTITIONS, row / 2, row, random.nextInt()));

    /** The fields of one row. */
    private interface RowMaker {
        List<Object> make(SplittableRandom random, long row);
    }

    private ShapeScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        Target target = Target.faster(3);
        for (Workload shape : shapes()) {
            Scenario dump = ReadScenarios.dump(shape);
            all.add(
                    new Scenario(
                            "shape-load/" + shape.name(),
                            LoadScenarios.load(shape),
                            LoadScenarios.stockWriter(shape),
                            target));
            all.add(compact(shape.name(), shape, new Inputs.StockWritten(shape)));
            all.add(new Scenario("shape-" + dump.name(), dump.sstkit(), dump.baseline(), target));
        }
        all.add(compact("small_sstables", SMALL_SSTABLES, ShapeScenarios::smallSSTables));
        all.add(compact("range_tombstones", RANGES, ShapeScenarios::rangeTombstones));
        return all;
    }

    private static Scenario compact(String name, Workload shape, Input input) {
        return CompactScenarios.besideFloor(
                input,
                new Scenario(
                        "shape-compact/" + name,
                        CompactScenarios.compact(shape, input),
                        CompactScenarios.warmCassandra5(shape, input),
                        Target.faster(3).or(Target.near(Role.FLOOR, "the floor"))));
    }

    private static Path smallSSTables(Bench bench) {
        return bench.cached(
                SMALL_SSTABLES,
                "small-sstables",
                folder -> {
                    int count = (int) Math.min(SMALL_SSTABLE_COUNT, bench.rowCount(SMALL_SSTABLES));
                    Path parts = bench.newFolder();
                    Baselines.stockInsert(
                            bench,
                            SMALL_SSTABLES,
                            Inputs.csvParts(bench, SMALL_SSTABLES, count),
                            parts);
                    Inputs.gather(SMALL_SSTABLES, folder, parts);
                });
    }

    /** Blocks of two rows, every other of which a later SSTable deletes as a range. */
    private static Path rangeTombstones(Bench bench) {
        return bench.cached(
                RANGES,
                "range-tombstones",
                folder -> {
                    Path original = Inputs.stockWritten(bench, RANGES);
                    Path changes = bench.newFolder();
                    Path deletes = changes.resolve("deletes.csv");
                    try (CsvFile csv = new CsvFile(deletes, List.of("id", "block"))) {
                        for (long block = 0; block < bench.rowCount(RANGES) / 2; block += 2) {
                            csv.add(List.of(block % RANGE_PARTITIONS, block));
                        }
                    }
                    Baselines.stockDelete(
                            bench, RANGES, List.of(deletes), changes.resolve("deleted"));
                    Inputs.gather(RANGES, folder, original, changes);
                });
    }

    private static List<Workload> shapes() {
        List<String> sparse = new ArrayList<>(List.of("id bigint"));
        IntStream.range(0, SPARSE_COLUMNS).forEach(column -> sparse.add("c" + column + " int"));
        List<String> series = List.of("id int", "seq bigint", "amount int");
        return List.of(
                shape("sparse", sparse, "id", 1_000_000, ShapeScenarios::sparseRow),
                shape(
                        "blobs",
                        List.of("id bigint", "body blob"),
                        "id",
                        3_000,
                        (random, row) -> List.of(row, blob(random, BLOB_BYTES))),
                shape(
                        "giant_partition",
                        series,
                        "id, seq",
                        5_000_000,
                        (random, row) -> List.of(1, random.nextLong(), random.nextInt())),
                shape(
                        "vectors",
                        List.of("id bigint", "embedding vector<float, " + VECTOR_FLOATS + ">"),
                        "id",
                        100_000,
                        (random, row) -> List.of(row, vector(random))),
                shape(
                        "sorted",
                        series,
                        "id, seq",
                        5_000_000,
                        (random, row) -> List.of(row / 1_000, row, random.nextInt())),
                shape(
                        "long_prefixes",
                        List.of("owner text", "url text", "amount int"),
                        "owner, url",
                        3_000_000,
                        (random, row) ->
                                List.of(
                                        COMMON_PREFIX + random.nextInt(1_000),
                                        COMMON_PREFIX + random.nextLong(),
                                        random.nextInt())));
    }

    private static Workload shape(
            String name, List<String> columns, String key, long rows, RowMaker maker) {
        String definition = "(" + String.join(", ", columns) + ", PRIMARY KEY (" + key + "))";
        List<String> names =
                columns.stream().map(column -> column.substring(0, column.indexOf(' '))).toList();
        return new Workload(
                name,
                definition,
                names,
                rows,
                seed -> {
                    SplittableRandom random = new SplittableRandom(seed);
                    return row -> maker.make(random, row);
                });
    }

    private static List<Object> sparseRow(SplittableRandom random, long row) {
        List<Object> fields = new ArrayList<>(Collections.nCopies(1 + SPARSE_COLUMNS, ""));
        fields.set(0, row);
        for (int cell = 0; cell < SPARSE_CELLS; cell++) {
            fields.set(1 + random.nextInt(SPARSE_COLUMNS), random.nextInt(1_000_000));
        }
        return fields;
    }

    static String blob(SplittableRandom random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return "0x" + HexFormat.of().formatHex(bytes);
    }

    private static String vector(SplittableRandom random) {
        StringJoiner literal = new StringJoiner(", ", "[", "]");
        for (int i = 0; i < VECTOR_FLOATS; i++) {
            literal.add(Float.toString(random.nextFloat(-1, 1)));
        }
        return literal.toString();
    }
}
