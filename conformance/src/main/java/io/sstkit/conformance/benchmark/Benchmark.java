package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.support.Checkout;
import io.sstkit.tools.cli.ExitStatus;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark command: runs the chosen scenarios one at a time, and prints their tables. */
@Command(
        name = "conformance/benchmark",
        sortOptions = false,
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Times sstkit beside its baselines. Exit status 3: a target is missed.",
        footer = "%nExample:%n  conformance/benchmark --scale 0.1 load/ compact/chat")
public final class Benchmark implements Callable<Integer> {
    @Parameters(
            paramLabel = "WORD",
            description = "Only scenarios whose names start with one of these.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--seed", description = "Seed of the data.")
    private long seed = 1;

    @Option(names = "--scale", description = "Share of the usual rows; 0.0002 makes 5M into 1,000.")
    private double scale = 1;

    @Option(names = "--runs", description = "The least runs of each side; the median counts.")
    private int runs = 1;

    @Option(names = "--work", description = "Folder for inputs and results, kept between runs.")
    private Path work = Checkout.root().resolve("conformance/target/benchmark");

    @Option(names = "--keep-baselines", description = "Reuse the baselines' earlier results.")
    private boolean keepBaselines;

    @Option(names = "--prepare", description = "Time nothing; make the inputs that are missing.")
    private boolean prepareOnly;

    @Option(names = "--report", description = "Run nothing; print the tables of earlier results.")
    private boolean reportOnly;

    @Option(names = "--list", description = "Run nothing; print the scenarios' names.")
    private boolean list;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmark()).execute(args));
    }

    @Override
    public Integer call() {
        List<Section> sections =
                Section.all().stream()
                        .map(section -> words.isEmpty() ? section : section.only(words))
                        .filter(section -> !section.scenarios().isEmpty())
                        .toList();
        List<Scenario> chosen =
                sections.stream().flatMap(section -> section.scenarios().stream()).toList();
        if (chosen.isEmpty()) {
            System.err.println("No scenario matches " + words + "; see --list.");
            return ExitStatus.WRONG_REQUEST.code();
        }
        if (list) {
            chosen.forEach(scenario -> System.out.println(scenario.name()));
            return ExitStatus.DONE.code();
        }
        Bench bench = new Bench(work, seed, scale);
        Results results = new Results(bench.results());
        if (prepareOnly) {
            return runEach(
                            chosen,
                            bench,
                            scenario -> scenario.sides().values().forEach(bench::prepare))
                    .code();
        }
        ExitStatus ran = ExitStatus.DONE;
        if (!reportOnly) {
            Runner runner = new Runner(bench, results, runs);
            String commit = Checkout.commit();
            ran =
                    runEach(
                            chosen,
                            bench,
                            scenario -> runner.measure(scenario, keepBaselines, commit));
        }
        System.out.println(heading(results.commitsOf(chosen)));
        ExitStatus verdict = print(sections, results);
        return (ran == ExitStatus.DONE ? verdict : ran).code();
    }

    /** One scenario's failure does not stop the others. */
    private static ExitStatus runEach(
            List<Scenario> scenarios, Bench bench, Consumer<Scenario> job) {
        // Builds the product and fills the launcher's cache, outside any measurement.
        bench.sstkit("--version");
        ExitStatus status = ExitStatus.DONE;
        long start = System.nanoTime();
        for (Scenario scenario : scenarios) {
            Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
            System.err.printf(
                    Locale.ROOT,
                    "%d:%02d %s%n",
                    elapsed.toMinutes(),
                    elapsed.toSecondsPart(),
                    scenario.name());
            try {
                job.accept(scenario);
            } catch (RuntimeException failure) {
                System.err.println(scenario.name() + " failed: " + failure);
                status = ExitStatus.FAILED;
            } finally {
                bench.endScenario();
            }
        }
        return status;
    }

    private String heading(List<String> commits) {
        return String.format(
                Locale.ROOT,
                "Seed %d, scale %s, %d cores (%s), Java %s, commit %s.",
                seed,
                BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString(),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"),
                System.getProperty("java.version"),
                commits.isEmpty() ? Checkout.UNKNOWN_COMMIT : String.join(" and ", commits));
    }

    private static ExitStatus print(List<Section> sections, Results results) {
        boolean allMet = true;
        for (Section section : sections) {
            Report report = new Report(section);
            for (Scenario scenario : section.scenarios()) {
                results.figuresOf(scenario)
                        .ifPresentOrElse(
                                figures -> report.add(scenario, figures),
                                () -> report.addUnmeasured(scenario));
            }
            System.out.print("\n" + report.toMarkdown());
            allMet &= report.allMet();
        }
        return allMet ? ExitStatus.DONE : ExitStatus.FINDINGS;
    }
}
