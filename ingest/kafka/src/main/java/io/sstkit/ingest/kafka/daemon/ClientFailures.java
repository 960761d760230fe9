package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.SslAuthenticationException;

/**
 * Words the failures of Kafka's clients for users, and keeps the secrets among their settings out.
 */
final class ClientFailures {
    private static final List<String> SECRET_NAMES =
            List.of("password", "secret", "token", "user.info", "jaas", "keystore.key");

    /** The client has no exception of its own for this. */
    private static final String UNRESOLVED = "No resolvable bootstrap urls";

    private final String servers;
    private final Map<String, String> settings;

    ClientFailures(String servers, Map<String, String> settings) {
        this.servers = servers;
        this.settings = settings;
    }

    /** A broker's name may go away with the broker, so one that does not resolve is an outage. */
    RuntimeException refusal(KafkaException failure) {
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
                what + " at " + servers + ": " + describe(failure) + ".\n" + adviceFor(failure));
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
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            if (!setting.getValue().isEmpty()
                    && SECRET_NAMES.stream().anyMatch(setting.getKey()::contains)) {
                text = text.replace(setting.getValue(), "[hidden]");
            }
        }
        return text;
    }
}
