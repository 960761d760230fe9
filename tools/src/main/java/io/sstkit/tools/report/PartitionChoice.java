package io.sstkit.tools.report;

import static io.sstkit.core.error.InvalidRequestException.atLeast;

import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.describe.Measure;
import io.sstkit.inspector.dump.KeyChoice;
import io.sstkit.tools.cli.SizeConverter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make {@code describe} list partitions, as a mixin. */
final class PartitionChoice {
    @Option(
            names = "--min-size",
            paramLabel = "SIZE",
            converter = SizeConverter.class,
            description =
                    "List the partitions of at least this size, such as 100M, in place of the"
                            + " description. A partition that reaches any threshold is listed.")
    private @Nullable Long size;

    @Option(names = "--min-rows", paramLabel = "N", description = "List those with so many rows.")
    private @Nullable Long rows;

    @Option(names = "--min-cells", paramLabel = "N", description = "List those with so many cells.")
    private @Nullable Long cells;

    @Option(
            names = "--min-tombstones",
            paramLabel = "N",
            description = "List those with so many tombstones.")
    private @Nullable Long tombstones;

    @Option(
            names = {"-k", "--key"},
            paramLabel = "KEY",
            description = "List only this partition, spelled as for dump. May be repeated.")
    private List<String> keys = new ArrayList<>();

    @Option(
            names = {"-x", "--exclude"},
            paramLabel = "KEY",
            description = "List all partitions but this. May be repeated.")
    private List<String> excludedKeys = new ArrayList<>();

    boolean isGiven() {
        return !thresholds().isEmpty() || !keys.isEmpty() || !excludedKeys.isEmpty();
    }

    KeyChoice keysOf(Table table) {
        return new KeyChoice(table, keys, excludedKeys);
    }

    Map<Measure, Long> thresholds() {
        Map<Measure, Long> given = new EnumMap<>(Measure.class);
        put(given, Measure.BYTES, size, "--min-size");
        put(given, Measure.ROWS, rows, "--min-rows");
        put(given, Measure.CELLS, cells, "--min-cells");
        put(given, Measure.TOMBSTONES, tombstones, "--min-tombstones");
        return given;
    }

    private static void put(
            Map<Measure, Long> given, Measure measure, @Nullable Long value, String option) {
        if (value != null) {
            given.put(measure, atLeast(option, value, 0));
        }
    }
}
