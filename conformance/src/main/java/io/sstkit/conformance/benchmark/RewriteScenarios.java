package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A rewrite that keeps the key against our compaction of the same files, and one under a new key
 * against loading the same rows and scanning them.
 */
final class RewriteScenarios {
    private static final Workload CHAT = Workload.CHAT;
    private static final Workload GIANT = TenfoldScenarios.GIANT;
    private static final String COLUMNS = "chatroom_id int, message_id int, content text, user_id ";

    private RewriteScenarios() {}

    static List<Scenario> all() {
        return List.of(
                sameKey("drop", "--drop", "user_id = 42"),
                sameKey("where", "--where", "message_id >= 10"),
                sameKey("sample", "--sample", "10%"),
                sameKey("set", "--set", "content = mask_inner(content, 1, 4)"),
                sameKey("ttl", "--ttl", "86400"),
                // As of then, every write time lies in the future.
                sameKey("fix-write-times", "--fix-write-times", "--now", "2020-01-01T00:00:00Z"),
                sameKey(
                        "wider-type",
                        bench -> toSchema(bench, "bigint, PRIMARY KEY (chatroom_id, message_id)")),
                newKey("new-key", "int, PRIMARY KEY (user_id, chatroom_id, message_id)"),
                newKey(
                        "colliding-key",
                        "int, PRIMARY KEY (user_id, message_id)",
                        "--on-collision",
                        "newest"),
                giant("giant-ttl", bench -> List.of("--ttl", 86400, "--drop", "seq < 1000")),
                giant("giant-reversed", RewriteScenarios::reversed));
    }

    private static Scenario sameKey(String name, String... options) {
        return sameKey(name, bench -> rewrite(bench, stockWritten(bench), (Object[]) options));
    }

    private static Scenario sameKey(String name, Scenario.Side side) {
        Scenario.Side compact = CompactScenarios.compact(CHAT, new Inputs.StockWritten(CHAT));
        return new Scenario(
                "rewrite/" + name,
                side,
                new Scenario.Baseline("sstkit compact", compact),
                Target.atMostTimesAsLong(1.5));
    }

    private static Scenario newKey(String name, String rest, String... options) {
        Scenario.Side loadAndScan =
                bench -> {
                    Measurement load = LoadScenarios.load(CHAT).run(bench);
                    Measurement scan =
                            bench.sstkit(
                                    "query",
                                    stockWritten(bench),
                                    "SELECT count(content) FROM chat");
                    return new Measurement(
                            load.seconds() + scan.seconds(), load.peakBytes(), load.outputBytes());
                };
        return new Scenario(
                "rewrite/" + name,
                bench -> toSchema(bench, rest, options),
                new Scenario.Baseline("sstkit load and a scan", loadAndScan),
                Target.atMostTimesAsLong(1));
    }

    /** One partition of several gigabytes, which must not be held in memory. */
    private static Scenario giant(String name, Function<Bench, List<Object>> options) {
        Input input = bench -> Inputs.loaded(bench, GIANT);
        return new Scenario(
                "rewrite/" + name,
                bench ->
                        rewrite(
                                bench,
                                Inputs.disposable(bench, GIANT, input.in(bench)),
                                options.apply(bench).toArray()),
                new Scenario.Baseline("a synced copy", CompactScenarios.syncedCopy(input)),
                Target.residentUnderMib(512));
    }

    private static List<Object> reversed(Bench bench) {
        String cql = GIANT.createTable() + " WITH CLUSTERING ORDER BY (seq DESC)";
        return List.of("--to-schema", schema(bench, cql), "--memory", "128M");
    }

    private static Measurement toSchema(Bench bench, String rest, String... options) {
        return rewrite(
                bench,
                stockWritten(bench),
                Stream.concat(
                                Stream.of(
                                        "--to-schema",
                                        schema(
                                                bench,
                                                "CREATE TABLE bench.moved ("
                                                        + COLUMNS
                                                        + rest
                                                        + ")")),
                                Stream.of(options))
                        .toArray());
    }

    private static Path schema(Bench bench, String cql) {
        return Unchecked.get(() -> Files.writeString(bench.newFolder().resolve("moved.cql"), cql));
    }

    private static Path stockWritten(Bench bench) {
        return Inputs.disposable(bench, CHAT, Inputs.stockWritten(bench, CHAT));
    }

    private static Measurement rewrite(Bench bench, Path table, Object... options) {
        Path out = bench.newFolder();
        return bench.sstkit(
                        Stream.concat(Stream.of("rewrite", table, "--out", out), Stream.of(options))
                                .toArray())
                .withOutput(out);
    }
}
