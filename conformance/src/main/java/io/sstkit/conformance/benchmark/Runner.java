package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Side;
import io.sstkit.conformance.support.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleToIntFunction;
import java.util.stream.Stream;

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
    private final Set<Side> startingNodes = new HashSet<>();

    Runner(Bench bench, Results results, int leastRuns) {
        this.bench = bench;
        this.results = results;
        this.leastRuns = leastRuns;
    }

    /** A failure leaves the scenario without a result, so that no older one stands in for it. */
    void measure(Scenario scenario, boolean keepBaseline, String commit) {
        results.forget(scenario, Role.SSTKIT);
        scenario.sides()
                .forEach(
                        (role, side) -> {
                            if (role != Role.SSTKIT
                                    && (!keepBaseline || results.find(scenario, role).isEmpty())) {
                                results.save(
                                        scenario,
                                        role,
                                        median(side, time -> runsFor(scenario, time)));
                            }
                        });
        results.save(
                scenario, Role.SSTKIT, median(scenario.sstkit(), time -> runsFor(scenario, time)));
        results.saveCommit(scenario, commit);
    }

    /** Longer times are repeated where a verdict needs them. */
    private static int runsFor(Scenario scenario, double seconds) {
        if (scenario.targets().isEmpty()) {
            return seconds < BRIEF_SECONDS ? 3 : 1;
        }
        return seconds < INSTANT_SECONDS ? 5 : seconds < SHORT_SECONDS ? 3 : 1;
    }

    /** A node takes far longer to start and warm up than its job does, so that is done once. */
    private int runs(Side side, List<Measurement> soFar, DoubleToIntFunction runsForTime) {
        return startingNodes.contains(side) ? 1 : runsForTime.applyAsInt(soFar.get(0).seconds());
    }

    /** The first job of some kinds adds to the launcher's cache, so that run does not count. */
    private Measurement runWithCacheFilled(Side side) {
        long before = classLists();
        Measurement first = side.run(bench);
        if (classLists() == before) {
            return first;
        }
        bench.clearScratch();
        return side.run(bench);
    }

    private static long classLists() {
        Path cache = Checkout.root().resolve("tools/target/launcher/home/cache");
        if (!Files.exists(cache)) {
            return 0;
        }
        try (Stream<Path> files = Files.walk(cache)) {
            return files.filter(file -> file.toString().endsWith(".classes")).count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs that an equal side has had in an earlier scenario count for this one too. */
    private Measurement median(Side side, DoubleToIntFunction runsForTime) {
        List<Measurement> all = measured.computeIfAbsent(side, unseen -> new ArrayList<>());
        int nodes = bench.nodesStarted();
        while (all.isEmpty() || all.size() < Math.max(leastRuns, runs(side, all, runsForTime))) {
            all.add(runWithCacheFilled(side));
            bench.clearScratch();
            if (bench.nodesStarted() > nodes) {
                startingNodes.add(side);
            }
        }
        return all.stream()
                .sorted(Comparator.comparingDouble(Measurement::seconds))
                .toList()
                .get(all.size() / 2);
    }
}
