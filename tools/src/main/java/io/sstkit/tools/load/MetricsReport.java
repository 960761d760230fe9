package io.sstkit.tools.load;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** The file of {@code --metrics-file}. All are gauges, since each run replaces the last one's. */
final class MetricsReport {
    private MetricsReport() {}

    static String of(List<Outcome> outcomes) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            for (Outcome outcome : outcomes) {
                Tags table = Tags.of("table", Objects.requireNonNullElse(outcome.table(), ""));
                gauge(registry, "exit_status", outcome.status().code(), table);
                gauge(
                        registry,
                        "finished_timestamp_seconds",
                        Instant.now().getEpochSecond(),
                        table);
                gauge(registry, "duration_seconds", outcome.seconds(), table);
                outcome.counts().forEach((name, count) -> gauge(registry, name, count, table));
                for (var cause : outcome.tombstones().entrySet()) {
                    gauge(
                            registry,
                            "tombstones",
                            cause.getValue(),
                            table.and("cause", cause.getKey()));
                }
            }
            return registry.scrape();
        } finally {
            registry.close();
        }
    }

    private static void gauge(MeterRegistry registry, String name, Number value, Tags tags) {
        Gauge.builder("sstkit.load." + name, () -> value)
                .tags(tags)
                .description("The last load's " + name.replace('_', ' '))
                .register(registry);
    }
}
