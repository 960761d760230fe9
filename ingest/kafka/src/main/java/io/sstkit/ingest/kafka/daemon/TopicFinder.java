package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.InvalidRequestException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** Finds the topics of all routes: those given by name, and those that match a pattern. */
public final class TopicFinder {
    private final List<TopicRoute> routes;
    private final TopicLogs logs;
    private final ClientSettings settings;
    private final DaemonOptions options;
    private final Map<String, TopicRoute> named;
    private long answeredAt = System.nanoTime();

    /** Why the topics cannot be listed, if that is so. */
    volatile @Nullable String outage;

    TopicFinder(List<TopicRoute> routes, TopicLogs logs, ClientSettings settings) {
        this.routes = routes;
        this.logs = logs;
        this.settings = settings;
        this.options = routes.get(0).options();
        this.named = named(routes);
    }

    /** The topics that are given by name, with their routes. Refuses one that is given twice. */
    public static Map<String, TopicRoute> named(List<TopicRoute> routes) {
        Map<String, TopicRoute> found = new LinkedHashMap<>();
        routes.forEach(route -> route.topics().forEach(topic -> add(topic, route, found)));
        return found;
    }

    private static void add(String topic, TopicRoute route, Map<String, TopicRoute> found) {
        if (found.put(topic, route) != null) {
            throw new InvalidRequestException(
                    "topic "
                            + topic
                            + " is given twice, or matches two patterns.\nName it once, with all its tables: a name comes before any pattern.");
        }
    }

    boolean hasPatterns() {
        return routes.stream().anyMatch(route -> route.pattern().isPresent());
    }

    /** Every topic with its route; null while the broker does not answer. */
    @Nullable Map<String, TopicRoute> find() {
        Set<String> existing = hasPatterns() ? list() : Set.of();
        if (existing == null) {
            return null;
        }
        Map<String, TopicRoute> found = new LinkedHashMap<>(named);
        for (TopicRoute route : routes) {
            Predicate<String> matches =
                    route.pattern().map(Pattern::asMatchPredicate).orElse(topic -> false);
            existing.stream()
                    .filter(topic -> matches.test(topic) && !named.containsKey(topic))
                    .sorted()
                    .forEach(topic -> add(topic, route, found));
        }
        return found;
    }

    private @Nullable Set<String> list() {
        try {
            Set<String> names = logs.names();
            answeredAt = System.nanoTime();
            outage = null;
            return names;
        } catch (RetriableException away) {
            String reason = OutageTracker.silenceOf(settings.bootstrapServers());
            if (outage == null) {
                options.warn("topics cannot be listed: " + reason + "; retrying.");
            }
            outage = reason;
            OutageTracker.giveUpIfTooLong(
                    reason, Duration.ofNanos(System.nanoTime() - answeredAt), options);
            return null;
        } catch (KafkaException e) {
            throw settings.failures.explain("listing the topics", e);
        }
    }
}
