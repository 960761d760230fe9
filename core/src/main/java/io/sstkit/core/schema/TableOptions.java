package io.sstkit.core.schema;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.error.InvalidRequestException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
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

    /** ScyllaDB's option, which can make purging depend on repairs and not on the grace period. */
    static final String TOMBSTONE_GC = "tombstone_gc";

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
        map(TOMBSTONE_GC); // Refuses a constant.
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

    /** Empty if the table has none. */
    public String comment() {
        Value value = written.get("comment");
        return value == null || value.constant() == null ? "" : value.constant();
    }

    /** In seconds; 0 for none. */
    public int defaultTimeToLive() {
        return defaultTimeToLive;
    }

    /** Empty if it is not known or {@link #keepsTombstones}. Then nothing may be purged. */
    public OptionalInt gcGraceSeconds() {
        return gcGraceSeconds == ENDLESS_GRACE || keepsTombstones()
                ? OptionalInt.empty()
                : OptionalInt.of(gcGraceSeconds);
    }

    /** The mode of ScyllaDB's {@code tombstone_gc}; "timeout" if the table does not give one. */
    String tombstoneGcMode() {
        return settingsOf(TOMBSTONE_GC).getOrDefault("mode", "timeout");
    }

    /** Whether age alone never lets a tombstone go, as in the modes "repair" and "disabled". */
    public boolean keepsTombstones() {
        String mode = tombstoneGcMode();
        return !mode.equalsIgnoreCase("timeout") && !mode.equalsIgnoreCase("immediate");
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

    /**
     * The options that a schema.cql keeps: Cassandra's, in its present spelling, and a {@code
     * tombstone_gc} that keeps tombstones. These decide equality.
     */
    Map<String, String> kept() {
        Map<String, String> cql = asWritten();
        for (String name : written.keySet()) {
            if (!ReleaseOptions.has(CassandraRelease.V5_0, name)
                    && !(name.equals(TOMBSTONE_GC) && keepsTombstones())) {
                cql.remove(name);
            }
        }
        cql.replace("compression", CqlText.map(compression.toMap()));
        if (cql.getOrDefault("cdc", "").startsWith("{")) {
            cql.remove("cdc"); // ScyllaDB's option of the same name
        }
        return cql;
    }

    /** The entries of an option that is a map; none if it is absent or a constant. */
    Map<String, String> settingsOf(String option) {
        Value value = written.get(option);
        return value == null || value.map() == null ? Map.of() : value.map();
    }

    /** These options, with the given {@code tombstone_gc} unless they state their own. */
    TableOptions withDefaultTombstoneGc(Map<String, String> settings) {
        return settings.isEmpty() || written.containsKey(TOMBSTONE_GC)
                ? this
                : with(TOMBSTONE_GC, settings);
    }

    public TableOptions withCompression(CompressionOptions newCompression) {
        return with("compression", newCompression.toMap());
    }

    /** For a new table, which must not take the id of the one that it is a copy of. */
    public TableOptions withoutId() {
        Map<String, Value> rest = new LinkedHashMap<>(written);
        return rest.remove("id") == null ? this : new TableOptions(rest);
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
        return other instanceof TableOptions that && kept().equals(that.kept());
    }

    @Override
    public int hashCode() {
        return kept().hashCode();
    }

    @Override
    public String toString() {
        return asWritten().toString();
    }
}
