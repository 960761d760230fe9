package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.cassandra.CassandraJvm;
import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeConfig;
import io.sstkit.conformance.kafka.Broker;
import io.sstkit.conformance.support.Checkout;
import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Unchecked;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The work folder: cached inputs, scratch space, and the processes that run there. */
final class Bench {
    /** Stops a side that has its inputs, when those are all that is wanted. */
    private static final class Prepared extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Path work;
    private final long seed;
    private final double scale;
    private final Path scratch;
    private final PageCache pageCache = new PageCache();
    private final Set<Path> inputsInUse = new LinkedHashSet<>();
    private final Map<Path, Broker> brokers = new HashMap<>();
    private ToLongFunction<Workload> size;
    private int inputsBeingMade;
    private boolean preparing;
    private Optional<ThreadWatch> watch = Optional.empty();
    private int coresToClaim;
    private int nodesStarted;

    Bench(Path work, long seed, double scale) {
        this.work = work.toAbsolutePath();
        this.seed = seed;
        this.scale = scale;
        this.scratch = this.work.resolve("scratch-" + ProcessHandle.current().pid());
        this.size = workload -> Math.max(1, Math.round(workload.rows() * scale));
    }

    long rowCount(Workload workload) {
        return size.applyAsLong(workload);
    }

    /** Runs the side with this many rows in every workload, whatever the scale. */
    Measurement runWithRows(long rows, Scenario.Side side) {
        ToLongFunction<Workload> usual = size;
        size = workload -> rows;
        try {
            return side.run(this);
        } finally {
            size = usual;
        }
    }

    /** Runs a side of one sstkit process, whose JVM is told that it has this many cores. */
    ThreadWatch watch(int cores, Scenario.Side side) {
        ThreadWatch threads = new ThreadWatch();
        watch = Optional.of(threads);
        coresToClaim = cores;
        try {
            side.run(this);
            return threads;
        } finally {
            watch = Optional.empty();
        }
    }

    /** The cores that the process being measured is told that it has. */
    int cores() {
        return watch.isPresent() ? coresToClaim : Runtime.getRuntime().availableProcessors();
    }

    /** Runs the side only as far as it takes to make its inputs. */
    void prepare(Scenario.Side side) {
        preparing = true;
        try {
            side.run(this);
        } catch (Prepared expected) {
            // The side has come to its measurement.
        } finally {
            preparing = false;
        }
    }

    /** A fresh source of the workload's rows. */
    LongFunction<List<Object>> rows(Workload workload) {
        return workload.source().apply(seed);
    }

    /**
     * A folder of inputs made from the workload, which later runs reuse. Never change what it
     * holds.
     *
     * @param maker fills the empty folder that it is given
     */
    Path cached(Workload workload, String kind, Consumer<Path> maker) {
        String name = workload.name() + "-" + rowCount(workload) + "-seed" + seed + "-" + kind;
        Path folder = Folders.create(work.resolve("inputs")).resolve(name);
        if (!Files.exists(folder)) {
            System.err.println("Making " + name);
            inputsBeingMade++;
            try {
                Path staged = newFolder();
                maker.accept(staged);
                Unchecked.get(() -> Files.move(staged, folder));
                // Otherwise the kernel would write these files out during a measurement.
                measure(new ProcessBuilder("sync"));
            } finally {
                inputsBeingMade--;
            }
        }
        if (inputsBeingMade == 0) {
            inputsInUse.add(folder);
        }
        return folder;
    }

    /**
     * Does the timed part of a side, which must have asked for all its inputs by now. They are read
     * first: a system may drop files from its cache even when it has room for them.
     */
    <T> T withInputsReady(Supplier<T> timed) {
        if (inputsBeingMade == 0) {
            if (preparing) {
                throw new Prepared();
            }
            inputsInUse.forEach(input -> pageCache.load(input.toFile()));
            inputsInUse.clear();
        }
        return timed.get();
    }

    CassandraNode startNode(NodeConfig config) {
        nodesStarted += inputsBeingMade == 0 ? 1 : 0;
        return withInputsReady(() -> CassandraNode.start(config, newFolder()));
    }

    /** Those that a side started to measure them, rather than to make an input. */
    int nodesStarted() {
        return nodesStarted;
    }

    /** The broker of a cached folder, which serves all runs of both sides of a scenario. */
    Broker broker(Path home, Function<Path, Broker> starter) {
        return withInputsReady(() -> brokers.computeIfAbsent(home, starter));
    }

    /** An empty folder that lasts until the measurement is over. */
    Path newFolder() {
        return Unchecked.get(() -> Files.createTempDirectory(Folders.create(scratch), "run"));
    }

    void clearScratch() {
        inputsInUse.clear();
        Folders.delete(scratch);
    }

    /** Times a whole run of {@code ./sstkit}. */
    Measurement sstkit(Object... args) {
        return measure(sstkitCommand(args));
    }

    ProcessBuilder sstkitCommand(Object... args) {
        return new ProcessBuilder(
                Stream.concat(Stream.of(Checkout.root().resolve("sstkit")), Stream.of(args))
                        .map(String::valueOf)
                        .toArray(String[]::new));
    }

    /** Times a whole run of one of Cassandra's tools, or of a main class that uses its code. */
    Measurement cassandraTool(String mainClass, Object... args) {
        return measure(CassandraJvm.FULL_SPEED.tool(newFolder(), mainClass, args));
    }

    /** Times a whole process, whose jars count among its inputs. */
    Measurement measure(ProcessBuilder command) {
        int option = command.command().indexOf("-cp");
        if (option >= 0 && inputsBeingMade == 0) {
            Stream.of(command.command().get(option + 1).split(File.pathSeparator))
                    .forEach(entry -> inputsInUse.add(Path.of(entry)));
        }
        Optional<ThreadWatch> threads = watch.filter(any -> inputsBeingMade == 0);
        if (threads.isPresent()) {
            command.environment()
                    .merge(
                            "JAVA_OPTS",
                            " -XX:ActiveProcessorCount=" + coresToClaim,
                            String::concat);
        }
        return withInputsReady(
                () -> Measurement.of(command, newFolder().resolve("stderr"), threads));
    }

    /** Where the results at this seed and scale are kept. */
    Path results() {
        return work.resolve("results-seed" + seed + "-scale" + scale);
    }

    void endScenario() {
        brokers.values().forEach(Broker::close);
        brokers.clear();
        clearScratch();
    }
}
