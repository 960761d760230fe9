package io.sstkit.conformance.benchmark;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One row of the benchmark's table.
 *
 * @param name its group and its case, such as "load/chat"
 */
record Scenario(String name, String baselineTitle, Map<Role, Side> sides, List<Target> targets) {
    /**
     * Fetches or makes its inputs, then measures its work once. Equal sides share their
     * measurements, so one that several scenarios need is a record.
     */
    interface Side {
        Measurement run(Bench bench);
    }

    /** What sstkit is compared with. */
    record Baseline(String title, Side side) {}

    Scenario(String name, Side sstkit, Baseline baseline, Target... targets) {
        this(
                name,
                baseline.title(),
                new EnumMap<>(Map.of(Role.SSTKIT, sstkit, Role.BASELINE, baseline.side())),
                List.of(targets));
    }

    /** The same with one more column. */
    Scenario beside(Role role, Side side) {
        Map<Role, Side> more = new EnumMap<>(sides);
        more.put(role, side);
        return new Scenario(name, baselineTitle, more, targets);
    }

    String group() {
        return name.replaceFirst("/.*", "");
    }

    Side sstkit() {
        return Objects.requireNonNull(sides.get(Role.SSTKIT));
    }

    Baseline baseline() {
        return new Baseline(baselineTitle, Objects.requireNonNull(sides.get(Role.BASELINE)));
    }
}
