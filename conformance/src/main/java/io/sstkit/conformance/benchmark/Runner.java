package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Results.Of;
import io.sstkit.conformance.benchmark.Scenario.Side;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleToIntFunction;

/**
 * Measures scenarios. Short times are noisy and cheap, so it repeats those and takes the median.
 */
final class Runner {
    private static final double INSTANT_SECONDS = 0.5;
    private static final double BRIEF_SECONDS = 1.5;
    private static final double SHORT_SECONDS = 7;

    private final Bench bench;
    private final Results results;
    private final int leastRuns;
    private final Map<Side, List<Measurement>> measured = new HashMap<>();

    Runner(Bench bench, Results results, int leastRuns) {
        this.bench = bench;
        this.results = results;
        this.leastRuns = leastRuns;
    }

    /** A failure leaves the scenario without a result, so that no older one stands in for it. */
    void measure(Scenario scenario, boolean keepBaseline, String commit) {
        results.forget(scenario, Of.SSTKIT);
        if (!keepBaseline || results.find(scenario, Of.BASELINE).isEmpty()) {
            results.save(
                    scenario,
                    Of.BASELINE,
                    median(scenario.baseline().side(), time -> runsOfBaseline(scenario, time)));
        }
        results.save(
                scenario, Of.SSTKIT, median(scenario.sstkit(), time -> runsOfOurs(scenario, time)));
        results.saveCommit(scenario, commit);
    }

    private static int runsOfOurs(Scenario scenario, double seconds) {
        if (seconds < INSTANT_SECONDS && !scenario.targets().isEmpty()) {
            return 5;
        }
        boolean races = scenario.targets().stream().anyMatch(Target::isSpeedUp);
        return seconds < (races ? SHORT_SECONDS : BRIEF_SECONDS) ? 3 : 1;
    }

    /**
     * A baseline may start a node for each run, so it is repeated only where a verdict needs it.
     */
    private static int runsOfBaseline(Scenario scenario, double seconds) {
        return seconds < BRIEF_SECONDS && !scenario.targets().isEmpty() ? 3 : 1;
    }

    /** Runs that an equal side has had in an earlier scenario count for this one too. */
    private Measurement median(Side side, DoubleToIntFunction runsForTime) {
        List<Measurement> all = measured.computeIfAbsent(side, unseen -> new ArrayList<>());
        while (all.isEmpty()
                || all.size() < Math.max(leastRuns, runsForTime.applyAsInt(all.get(0).seconds()))) {
            all.add(side.run(bench));
            bench.clearScratch();
        }
        return all.stream()
                .sorted(Comparator.comparingDouble(Measurement::seconds))
                .toList()
                .get(all.size() / 2);
    }
}
