package io.sstkit.conformance.benchmark;

import java.util.List;

/**
 * One row of the benchmark's table.
 *
 * @param name its group and its case, such as "load/chat"
 */
record Scenario(String name, Side sstkit, Baseline baseline, List<Target> targets) {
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
        this(name, sstkit, baseline, List.of(targets));
    }
}
