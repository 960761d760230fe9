package io.sstkit.core.schema;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.error.InvalidRequestException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options after a table's WITH: all of them as written, and those that shape files as values.
 * Immutable; a {@code with} method throws {@link InvalidRequestException} for a bad value.
 */
public final class TableOptions {
    /** The longest TTL that CQL allows: twenty years. */
    static final int MAX_TIME_TO_LIVE = 630_720_000;

    /** The grace that never ends. It is how CQL text says that the real one is not known. */
    private static final int ENDLESS_GRACE = Integer.MAX_VALUE;

    private static final int DEFAULT_GRACE = 864_000;

    /** What Cassandra's largest filter, of 20 bits a key, achieves. */
    private static final double LOWEST_FP_CHANCE = 6.71e-5;

    /** What Cassandra 5.0 takes. Other options are obsolete, or another vendor's. */
    private static final Set<String> CASSANDRA_OPTIONS =
            Set.of(
                    "additional_write_policy",
                    "allow_auto_snapshot",
                    "bloom_filter_fp_chance",
                    "caching",
                    "cdc",
                    "comment",
                    "compaction",
                    "compression",
                    "crc_check_chance",
                    "default_time_to_live",
                    "extensions",
                    "gc_grace_seconds",
                    "id",
                    "incremental_backups",
                    "max_index_interval",
                    "memtable",
                    "memtable_flush_period_in_ms",
                    "min_index_interval",
                    "read_repair",
                    "speculative_retry");

    /** Those of a CREATE TABLE that names none. */
    static final TableOptions DEFAULT = new TableOptions(Map.of());

    /** Those of a table known only from its files: the defaults, but with no grace period. */
    static final TableOptions UNKNOWN = DEFAULT.withGcGraceSeconds(ENDLESS_GRACE);

    private final Map<String, Value> written;
    private final CompressionOptions compression;
    private final Map<String, String> compaction;
    private final double bloomFilterFpChance;
    private final int minIndexInterval;
    private final int defaultTimeToLive;
    private final int gcGraceSeconds;
    private final boolean onlyPurgeRepairedTombstones;

    /** One option: its CQL, and what that says as a constant or as a map. */
    private record Value(
            String cql, @Nullable String constant, @Nullable Map<String, String> map) {}

    private TableOptions(Map<String, Value> written) {
        this.written = written;
        Map<String, String> compressionMap = map("compression");
        compression =
                compressionMap == null
                        ? CompressionOptions.DEFAULT
                        : CompressionOptions.fromMap(compressionMap);
        Map<String, String> compactionMap = map("compaction");
        compaction =
                compactionMap == null
                        ? Map.of("class", "SizeTieredCompactionStrategy")
                        : compactionMap;
        if (!compaction.containsKey("class")) {
            throw new InvalidRequestException("compaction needs a 'class'");
        }
        String repairedOnly = "only_purge_repaired_tombstones";
        onlyPurgeRepairedTombstones =
                Settings.flag(repairedOnly, compaction.getOrDefault(repairedOnly, "false"));
        bloomFilterFpChance = readFpChance();
        minIndexInterval = integer("min_index_interval", 128, 1, Integer.MAX_VALUE);
        defaultTimeToLive = integer("default_time_to_live", 0, 0, MAX_TIME_TO_LIVE);
        gcGraceSeconds = integer("gc_grace_seconds", DEFAULT_GRACE, 0, Integer.MAX_VALUE);
    }

    public CompressionOptions compression() {
        return compression;
    }

    /** Above 0 and at most 1, which means no filter. */
    public double bloomFilterFpChance() {
        return bloomFilterFpChance;
    }

    public int minIndexInterval() {
        return minIndexInterval;
    }

    /** In seconds; 0 for none. */
    public int defaultTimeToLive() {
        return defaultTimeToLive;
    }

    /** Empty if it is not known, and then nothing may be purged. */
    public OptionalInt gcGraceSeconds() {
        return gcGraceSeconds == ENDLESS_GRACE
                ? OptionalInt.empty()
                : OptionalInt.of(gcGraceSeconds);
    }

    /** The strategy without its package, such as {@code LeveledCompactionStrategy}. */
    public String compactionClass() {
        return Settings.simpleName(compaction.getOrDefault("class", ""));
    }

    /** The {@code compaction} map as written, its class included. */
    public Map<String, String> compactionOptions() {
        return compaction;
    }

    public boolean onlyPurgeRepairedTombstones() {
        return onlyPurgeRepairedTombstones;
    }

    /** The name and the CQL of every option that was given, in order. */
    Map<String, String> asWritten() {
        Map<String, String> cql = new LinkedHashMap<>();
        for (Map.Entry<String, Value> option : written.entrySet()) {
            cql.put(option.getKey(), option.getValue().cql());
        }
        return cql;
    }

    /** The options that Cassandra knows, in its present spelling. These decide equality. */
    Map<String, String> forCassandra() {
        Map<String, String> cql = asWritten();
        cql.keySet().retainAll(CASSANDRA_OPTIONS);
        cql.replace("compression", CqlText.map(compression.toMap()));
        if (cql.getOrDefault("cdc", "").startsWith("{")) {
            cql.remove("cdc"); // ScyllaDB's option of the same name
        }
        return cql;
    }

    static boolean isCassandraOption(String name) {
        return CASSANDRA_OPTIONS.contains(name);
    }

    public TableOptions withCompression(CompressionOptions newCompression) {
        return with("compression", newCompression.toMap());
    }

    TableOptions withGcGraceSeconds(int seconds) {
        return with("gc_grace_seconds", seconds);
    }

    TableOptions with(String option, Number value) {
        return with(option, value.toString(), value.toString());
    }

    public TableOptions with(String option, Map<String, String> map) {
        Map<String, String> copy = Collections.unmodifiableMap(new LinkedHashMap<>(map));
        return with(option, new Value(CqlText.map(copy), null, copy));
    }

    TableOptions with(String option, String constant, String cql) {
        return with(option, new Value(cql, constant, null));
    }

    private TableOptions with(String option, Value value) {
        Map<String, Value> changed = new LinkedHashMap<>(written);
        changed.put(option, value);
        return new TableOptions(changed);
    }

    private double readFpChance() {
        String option = "bloom_filter_fp_chance";
        String text = constant(option);
        if (text == null) {
            return compactionClass().equals("LeveledCompactionStrategy") ? 0.1 : 0.01;
        }
        double chance = Settings.number(option, text);
        if (chance <= LOWEST_FP_CHANCE || chance > 1) {
            throw Settings.invalid(option, "above 0.0000671 and at most 1", text);
        }
        return chance;
    }

    private int integer(String option, int fallback, int min, int max) {
        String text = constant(option);
        return text == null ? fallback : Settings.integer(option, text, min, max);
    }

    private @Nullable String constant(String option) {
        Value value = written.get(option);
        if (value != null && value.constant() == null) {
            throw new InvalidRequestException(option + " must be a number, not a map");
        }
        return value == null ? null : value.constant();
    }

    private @Nullable Map<String, String> map(String option) {
        Value value = written.get(option);
        if (value != null && value.map() == null) {
            throw new InvalidRequestException(option + " must be a map, such as {'class': '...'}");
        }
        return value == null ? null : value.map();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableOptions that && forCassandra().equals(that.forCassandra());
    }

    @Override
    public int hashCode() {
        return forCassandra().hashCode();
    }

    @Override
    public String toString() {
        return asWritten().toString();
    }
}
