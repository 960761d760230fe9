package io.sstkit.conformance.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Unchecked;
import java.io.BufferedReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** One life of a node's JVM, and our end of the conversation with its agent. */
final class AgentProcess {
    private static final String AGENT_PACKAGE = "io.sstkit.conformance.agent.";
    private static final int LOG_TAIL_CHARS = 4000;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path log;
    private final Process process;
    private final PrintStream requests;
    private final BufferedReader replies;
    private long logLengthAtRequest;

    /** Starts the node and waits until it is up. */
    AgentProcess(NodeConfig config, Path home) {
        Path scratch = Folders.create(home.resolve("tmp"));
        Path yaml =
                Unchecked.get(
                        () -> Files.writeString(home.resolve("cassandra.yaml"), config.toYaml()));
        List<String> options =
                new ArrayList<>(
                        List.of(
                                CassandraJvm.memoryMeter(config.release()),
                                "-XX:+DisplayVMOutputToStderr",
                                "-Dlog.level=WARN",
                                "-Dcassandra.config=" + yaml.toUri(),
                                "-Dcassandra.storagedir=" + home,
                                "-Dcassandra-foreground=yes",
                                "-Dcassandra.autocompaction_on_startup_enabled=false",
                                "-Dcassandra.size_recorder_interval=0",
                                "-Dcassandra.skip_wait_for_gossip_to_settle=0",
                                "-Dcassandra.shutdown_announce_in_ms=0",
                                "-Dcassandra.ring_delay_ms=" + (config.isOwnSeed() ? 0 : 30_000)));
        if (config.release() != Release.V3_11) {
            options.add("-Dcassandra.clock=" + AGENT_PACKAGE + "SettableClock");
        }
        options.addAll(config.jvmOptions());
        log = home.resolve("system.log");
        process =
                Unchecked.get(
                        config.jvm()
                                        .process(
                                                config.release(),
                                                scratch,
                                                options,
                                                AGENT_PACKAGE + "NodeAgent")
                                        .redirectError(log.toFile())
                                ::start);
        requests = new PrintStream(process.getOutputStream(), true, UTF_8);
        replies = process.inputReader(UTF_8);
        try {
            receive();
        } catch (RuntimeException e) {
            kill();
            throw e;
        }
    }

    synchronized List<String> call(List<String> request) {
        logLengthAtRequest = log.toFile().length();
        requests.println(Unchecked.get(() -> JSON.writeValueAsString(request)));
        return receive();
    }

    void kill() {
        Unchecked.get(process.destroyForcibly()::waitFor);
    }

    /** The end of what the node has logged since the last request. */
    synchronized String recentLog() {
        byte[] all = Unchecked.get(() -> Files.readAllBytes(log));
        int from = (int) Math.max(logLengthAtRequest, all.length - LOG_TAIL_CHARS);
        return new String(all, from, all.length - from, UTF_8);
    }

    private synchronized List<String> receive() {
        String line =
                Unchecked.get(
                        () ->
                                Objects.requireNonNullElse(
                                        replies.readLine(),
                                        "[\"failed\", \"The node has died.\"]"));
        List<String> reply = List.of(Unchecked.get(() -> JSON.readValue(line, String[].class)));
        return switch (reply.get(0)) {
            case "ok" -> reply.subList(1, reply.size());
            case "refused" -> throw new RefusedException(reply.get(1));
            default ->
                    throw new IllegalStateException(
                            reply.get(1).lines().limit(8).collect(Collectors.joining("\n"))
                                    + "\nCassandra's log:\n"
                                    + recentLog());
        };
    }
}
