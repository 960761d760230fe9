package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.ingest.kafka.registry.SchemaRegistry;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** The settings of Kafka's clients: the user's, over our defaults, under what must be so. */
public final class ClientSettings {
    private static final String REGISTRY_PREFIX = "schema.registry.";

    /** Exactly-once rests on these. */
    private static final Map<String, String> FIXED =
            Map.of(
                    ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false",
                    ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none",
                    ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
                    ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");

    private static final Map<String, String> DEFAULTS =
            Map.of(
                    ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1",
                    ConsumerConfig.METADATA_MAX_AGE_CONFIG, "10000",
                    ConsumerConfig.METRIC_REPORTER_CLASSES_CONFIG, "",
                    ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, "false");

    private static final Set<String> REGISTRY_NAMES =
            Set.of(
                    "basic.auth.credentials.source",
                    "basic.auth.user.info",
                    "bearer.auth.credentials.source",
                    "bearer.auth.token",
                    "bearer.auth.logical.cluster",
                    "bearer.auth.identity.pool.id");

    final ClientFailures failures;

    private final Map<String, String> given;

    /** Takes Kafka's settings and, by Confluent's names, the schema registry's. */
    public ClientSettings(Map<String, String> given) {
        this.given = new TreeMap<>(given);
        String servers = given.getOrDefault(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, "");
        if (servers.isBlank() || servers.contains("@")) {
            throw new InvalidRequestException(
                    "Give the broker's address as --bootstrap-server HOST:PORT, and any credentials"
                            + " in --consumer-config.");
        }
        failures = new ClientFailures(servers, this.given);
    }

    /** One for each of the user's settings that has no effect. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        given.forEach(
                (name, value) -> {
                    if (FIXED.containsKey(name) && !FIXED.get(name).equalsIgnoreCase(value)) {
                        warnings.add(
                                "the setting "
                                        + name
                                        + " is ignored: sstkit manages offsets itself,"
                                        + " and reads only committed records.");
                    } else if (!isKnown(name)) {
                        // A line that has slipped out of a value may be a piece of a secret.
                        String shown =
                                name.matches("[a-z]+(\\.[a-z0-9_]+)+")
                                        ? "the setting " + name
                                        : "a setting";
                        warnings.add(
                                shown
                                        + " is known neither to Kafka's consumer nor for"
                                        + " the schema registry. Check its spelling in"
                                        + " --consumer-config.");
                    }
                });
        return warnings;
    }

    private static boolean isKnown(String name) {
        String plain =
                name.startsWith(REGISTRY_PREFIX) ? name.substring(REGISTRY_PREFIX.length()) : null;
        if (plain != null && !plain.startsWith("ssl.")) {
            return plain.equals("url") || REGISTRY_NAMES.contains(plain);
        }
        return ConsumerConfig.configNames().contains(plain == null ? name : plain)
                || REGISTRY_NAMES.contains(name)
                || name.startsWith("config.providers");
    }

    String bootstrapServers() {
        return Objects.requireNonNull(given.get(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG));
    }

    Optional<String> groupId() {
        return Optional.ofNullable(given.get(ConsumerConfig.GROUP_ID_CONFIG));
    }

    /** A client of the schema registry, if there is one. */
    public Optional<SchemaRegistry> registry(String topic) {
        Map<String, String> settings = new HashMap<>(given);
        // The broker's certificates are not the registry's.
        settings.keySet().removeIf(name -> name.startsWith("ssl."));
        given.forEach(
                (name, value) -> {
                    if (name.startsWith(REGISTRY_PREFIX)) {
                        settings.put(name.substring(REGISTRY_PREFIX.length()), value);
                    }
                });
        return Optional.ofNullable(given.get(REGISTRY_PREFIX + "url"))
                .map(urls -> new SchemaRegistry(urls, settings, topic));
    }

    KafkaConsumer<ByteBuffer, ByteBuffer> newConsumer(
            @Nullable String group, Map<String, String> tuning) {
        Map<String, Object> settings = forKafka();
        tuning.forEach(settings::putIfAbsent);
        if (!"consumer".equalsIgnoreCase(given.get(ConsumerConfig.GROUP_PROTOCOL_CONFIG))) {
            // The partitions of a daemon that was killed wait this long for a new owner.
            settings.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, "10000");
        }
        settings.putAll(FIXED);
        if (group == null) {
            settings.keySet().removeIf(name -> name.startsWith("group."));
        } else {
            settings.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        }
        try {
            return new KafkaConsumer<>(
                    settings, new ByteBufferDeserializer(), new ByteBufferDeserializer());
        } catch (KafkaException e) {
            throw failures.refusal(e);
        }
    }

    Admin newAdmin(Duration timeout) {
        Map<String, Object> settings = forKafka();
        settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) timeout.toMillis());
        settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) timeout.toMillis());
        try {
            return Admin.create(settings);
        } catch (KafkaException e) {
            throw failures.refusal(e);
        }
    }

    private Map<String, Object> forKafka() {
        Map<String, Object> settings = new HashMap<>(DEFAULTS);
        settings.putAll(given);
        settings.keySet()
                .removeIf(
                        name ->
                                name.startsWith(REGISTRY_PREFIX)
                                        || name.startsWith("basic.auth.")
                                        || name.startsWith("bearer.auth."));
        return settings;
    }
}
