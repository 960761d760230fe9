package io.sstkit.conformance.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.support.Checkout;
import io.sstkit.conformance.support.Unchecked;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Real Debezium connectors for one PostgreSQL server, in a real Kafka Connect worker. */
final class Debezium implements AutoCloseable {
    /** It overrides what the sample's settings say of these. */
    private static final String WORKER =
            """
            bootstrap.servers=%s
            offset.storage.file.filename=%s
            listeners=http://127.0.0.1:0
            plugin.discovery=service_load
            """;

    /** It overrides what a connector's own settings say of these. */
    private static final String CONNECTION =
            """

            name=connector%1$d
            slot.name=slot%1$d
            database.hostname=127.0.0.1
            database.port=%2$d
            database.user=postgres
            database.password=
            database.dbname=postgres
            """;

    /** A slot may still count as in use just after its worker was killed, so none is used twice. */
    private static final AtomicInteger CONNECTORS = new AtomicInteger();

    private final Path log;
    private final Process process;

    /** Returns when each connector has taken its snapshot and is following the log. */
    Debezium(Path home, Postgres source, List<String> connectors) throws IOException {
        Path build = Checkout.root().resolve("conformance/connect/target");
        String classPath =
                build.resolve("classes")
                        + File.pathSeparator
                        + Files.readString(build.resolve("runtime.classpath")).strip();
        List<String> words =
                new ArrayList<>(
                        List.of(
                                Checkout.java(),
                                "-Xmx512m",
                                "-XX:+UseSerialGC",
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                classPath,
                                "io.sstkit.conformance.worker.LoopbackWorker"));
        words.add(
                Files.writeString(
                                home.resolve("worker.properties"),
                                Files.readString(
                                                Checkout.root()
                                                        .resolve(
                                                                "samples/postgres/worker.properties"))
                                        + WORKER.formatted(
                                                Services.broker().address(),
                                                home.resolve("offsets")))
                        .toString());
        for (int i = 0; i < connectors.size(); i++) {
            words.add(
                    Files.writeString(
                                    home.resolve("connector" + i + ".properties"),
                                    connectors.get(i)
                                            + CONNECTION.formatted(
                                                    CONNECTORS.incrementAndGet(), source.port))
                            .toString());
        }
        log = home.resolve("connect.log");
        process =
                new ProcessBuilder(words)
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start();
        await(() -> log().split("Processing messages", -1).length > connectors.size());
    }

    /** Fails with the end of the worker's log if a connector does, or if this takes too long. */
    void await(BooleanSupplier condition) {
        Rig.await(() -> hasFailed() || condition.getAsBoolean(), this::endOfLog);
        assertThat(hasFailed()).as(this::endOfLog).isFalse();
    }

    private boolean hasFailed() {
        return !process.isAlive() || log().contains("unrecoverable exception");
    }

    private String log() {
        return Unchecked.get(() -> new String(Files.readAllBytes(log), UTF_8));
    }

    private String endOfLog() {
        String all = log();
        return all.substring(Math.max(0, all.length() - 6_000));
    }

    @Override
    public void close() {
        Unchecked.get(process.destroyForcibly()::waitFor);
    }
}
