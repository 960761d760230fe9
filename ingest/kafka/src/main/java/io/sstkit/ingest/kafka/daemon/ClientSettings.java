package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.kafka.registry.SchemaRegistry;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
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
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.SslAuthenticationException;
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

    private static final List<String> SECRET_NAMES =
            List.of("password", "secret", "token", "user.info", "jaas", "keystore.key");

    private static final Set<String> REGISTRY_NAMES =
            Set.of(
                    "basic.auth.credentials.source",
                    "basic.auth.user.info",
                    "bearer.auth.credentials.source",
                    "bearer.auth.token",
                    "bearer.auth.logical.cluster",
                    "bearer.auth.identity.pool.id");

    /** The client has no exception of its own for this. */
    private static final String UNRESOLVED = "No resolvable bootstrap urls";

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
            throw refusal(e);
        }
    }

    Admin newAdmin(Duration timeout) {
        Map<String, Object> settings = forKafka();
        settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) timeout.toMillis());
        settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) timeout.toMillis());
        try {
            return Admin.create(settings);
        } catch (KafkaException e) {
            throw refusal(e);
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

    /** A broker's name may go away with the broker, so one that does not resolve is an outage. */
    private RuntimeException refusal(KafkaException failure) {
        String reason = describe(failure);
        if (reason.contains(UNRESOLVED)) {
            return new NetworkException(reason);
        }
        return new InvalidRequestException(
                "Kafka's client refuses its settings: "
                        + reason
                        + ".\nCheck --bootstrap-server and --consumer-config.");
    }

    /** A failure of Kafka's client at some topic, without secrets and with the way on. */
    SstkitException explain(String what, KafkaException failure) {
        return new SstkitException(
                what
                        + " at "
                        + bootstrapServers()
                        + ": "
                        + describe(failure)
                        + ".\n"
                        + adviceFor(failure));
    }

    /** The way on from a failure of Kafka's client. */
    static String adviceFor(KafkaException failure) {
        if (failure instanceof SslAuthenticationException) {
            return "Check that ssl.truststore.location in --consumer-config holds the broker's"
                    + " certificate, and that the broker accepts that of ssl.keystore.location.";
        }
        return failure instanceof AuthenticationException
                        || failure instanceof AuthorizationException
                ? "Check the credentials in --consumer-config, and what they allow."
                : "Once that is put right, the next run carries on from what has been published.";
    }

    /**
     * What Kafka says of a failure, without secrets. Never keep the failure as a cause: its stack
     * trace would show them.
     */
    String describe(Throwable failure) {
        Set<String> messages = new LinkedHashSet<>();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            // The parser's complaints quote any piece of the text, such as half of a password.
            if (Arrays.stream(cause.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().endsWith(".JaasConfig"))) {
                return "sasl.jaas.config is not of the form MODULE required NAME=\"VALUE\" ...;";
            }
            messages.add(
                    Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName())
                            .replaceFirst("\\.$", ""));
        }
        String text = String.join(": ", messages);
        for (Map.Entry<String, String> setting : given.entrySet()) {
            if (!setting.getValue().isEmpty()
                    && SECRET_NAMES.stream().anyMatch(setting.getKey()::contains)) {
                text = text.replace(setting.getValue(), "[hidden]");
            }
        }
        return text;
    }
}
