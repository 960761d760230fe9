package io.sstkit.conformance.cassandra;

import io.sstkit.conformance.support.Ports;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a node is set up. Equal configurations may share a node.
 *
 * @param settings entries of cassandra.yaml, each value in YAML
 */
public record NodeConfig(
        Map<String, String> settings, List<String> jvmOptions, CassandraJvm jvm, Release release) {
    /** A default Cassandra 5.0 node, which writes nb and cannot read oa. Only limits are lifted. */
    public static NodeConfig stock() {
        return stock(Release.V5_0);
    }

    /** A node of any release. It writes me (3.11), nb (4.1 and 5.0) or pa (6.0). */
    public static NodeConfig stock(Release release) {
        NodeConfig config =
                new NodeConfig(Map.of(), List.of(), CassandraJvm.FRUGAL, release)
                        .with("cluster_name", "conformance")
                        .with("partitioner", "Murmur3Partitioner")
                        .withTokens(
                                List.of(10)) // Valid for every partitioner, and the same each run.
                        .with("endpoint_snitch", "SimpleSnitch")
                        .with("commitlog_sync", "periodic")
                        .with("start_native_transport", "false")
                        .with("auto_snapshot", "false")
                        .with("auto_bootstrap", "false")
                        .with("tombstone_failure_threshold", "2000000000")
                        .withMillis("commitlog_sync_period", 10_000)
                        .at("127.0.0.1");
        for (String request : List.of("read", "range", "write", "counter_write")) {
            config = config.withMillis(request + "_request_timeout", 120_000);
        }
        if (release == Release.V3_11) {
            return config.with("compaction_throughput_mb_per_sec", "0").with("start_rpc", "false");
        }
        config =
                config.with("compaction_throughput", "0MiB/s")
                        .withMillis("native_transport_timeout", 120_000);
        return release == Release.V4_1
                ? config
                : config.with(
                        "storage_compatibility_mode",
                        release == Release.V5_0 ? "CASSANDRA_4" : "NONE");
    }

    /** A node that writes this version: 5.0 for nb, oa and da, and 6.0 for pa and ea. */
    public static NodeConfig writing(String version) {
        return switch (version) {
            case "nb" -> stock();
            case "oa" -> stock().with("storage_compatibility_mode", "NONE");
            case "pa" -> stock(Release.V6_0);
            case "da", "ea" ->
                    writing(version.equals("da") ? "oa" : "pa")
                            .with("sstable", "{selected_format: bti}");
            default -> throw new IllegalArgumentException("No node here writes " + version);
        };
    }

    private NodeConfig withMillis(String setting, int millis) {
        return release == Release.V3_11
                ? with(setting + "_in_ms", Integer.toString(millis))
                : with(setting, millis + "ms");
    }

    public NodeConfig with(String setting, String yaml) {
        Map<String, String> changed = new TreeMap<>(settings);
        changed.put(setting, yaml);
        return new NodeConfig(changed, jvmOptions, jvm, release);
    }

    public NodeConfig withJvmOption(String option) {
        return new NodeConfig(
                settings,
                Stream.concat(jvmOptions.stream(), Stream.of(option)).toList(),
                jvm,
                release);
    }

    public NodeConfig atFullSpeed() {
        return new NodeConfig(settings, jvmOptions, CassandraJvm.FULL_SPEED, release);
    }

    /** Listens on another loopback address, such as 127.0.0.2. */
    public NodeConfig at(String address) {
        if (!address.startsWith("127.")) {
            throw new IllegalArgumentException(address + " is not a loopback address");
        }
        return with("listen_address", address).with("rpc_address", address);
    }

    public NodeConfig withTokens(List<?> tokens) {
        String joined = tokens.stream().map(String::valueOf).collect(Collectors.joining(","));
        return with("num_tokens", Integer.toString(tokens.size()))
                .with("initial_token", '"' + joined + '"');
    }

    /** Accepts clients, as sstableloader needs. */
    public NodeConfig withNativeTransport() {
        return with("start_native_transport", "true");
    }

    /** Joins the cluster of a running node. */
    public NodeConfig joining(CassandraNode seed) {
        return seededBy(seed.config());
    }

    public String address() {
        return setting("listen_address");
    }

    /** Known once the node has started: see {@link CassandraNode#config()}. */
    public String storagePort() {
        return setting("storage_port");
    }

    /** Known once the node has started: see {@link CassandraNode#config()}. */
    public String nativePort() {
        return setting("native_transport_port");
    }

    /** Takes free ports, and makes the node its own seed unless it joins another. */
    NodeConfig bound() {
        NodeConfig bound = with("native_transport_port", Integer.toString(Ports.free()));
        if (!settings.containsKey("storage_port")) {
            bound = bound.with("storage_port", Integer.toString(Ports.free()));
        }
        return settings.containsKey("seed_provider") ? bound : bound.seededBy(bound);
    }

    boolean isOwnSeed() {
        return equals(seededBy(this));
    }

    String toYaml() {
        return settings.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + entry.getValue() + "\n")
                .collect(Collectors.joining());
    }

    private NodeConfig seededBy(NodeConfig seed) {
        return with(
                "seed_provider",
                "[{class_name: org.apache.cassandra.locator.SimpleSeedProvider, parameters: [{seeds: \"%s\"}]}]"
                        .formatted(
                                seed.address()
                                        + (release == Release.V3_11
                                                ? ""
                                                : ":" + seed.storagePort())));
    }

    private String setting(String name) {
        return Objects.requireNonNull(settings.get(name), name);
    }
}
