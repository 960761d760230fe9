package io.sstkit.conformance.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import io.sstkit.tools.Sstkit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
    @TempDir Path folder;

    @Test
    void theBaselinesPartsHoldTheSameRowsAsOurOneFile() throws IOException {
        Bench bench = new Bench(folder, 7, 0.0002);
        for (Workload workload : Workload.STANDARD) {
            List<String> rows = new ArrayList<>(List.of(String.join(",", workload.columns())));
            for (Path part : Inputs.csvPerCore(bench, workload)) {
                Files.readAllLines(part).stream().skip(1).forEach(rows::add);
            }
            assertThat(Files.readAllLines(Inputs.csv(bench, workload)))
                    .hasSize(1 + (int) bench.rowCount(workload))
                    .isEqualTo(rows);
        }
    }

    @Test
    void aMissedTargetIsShownAsItIs() {
        Section loading = Section.all().get(0);
        Report report = new Report(loading);
        List<Scenario> loads = loading.scenarios();
        report.add(
                loads.get(0),
                new Figures(new Measurement(1, 0, 1000), new Measurement(16, 0, 1000)));
        assertThat(report.allMet()).isTrue();
        report.add(
                loads.get(1),
                new Figures(new Measurement(4, 0, 1051), new Measurement(16, 0, 1000)));
        assertThat(report.allMet()).isFalse();
        assertThat(report.toMarkdown())
                .contains(
                        "| 16.0x |",
                        "8x: met, size +5%: met",
                        "8x: **missed**, size +5%: **missed**",
                        "load 8.0x (10x: **missed**)")
                .startsWith("### Loading\n")
                .doesNotContain("Peak memory");
    }

    @Test
    void everySubcommandIsTimedOnLargeAndSmallInputs() {
        List<String> names =
                Section.all().stream()
                        .flatMap(section -> section.scenarios().stream())
                        .map(Scenario::name)
                        .toList();
        List<String> subcommands = List.copyOf(Sstkit.grammar().getSubcommands().keySet());

        assertThat(names).doesNotHaveDuplicates();
        assertThat(subcommands).contains("load", "split");
        for (String subcommand : subcommands) {
            assertThat(names)
                    .as(subcommand)
                    .anyMatch(name -> name.startsWith(subcommand))
                    .anyMatch(name -> name.startsWith("small-" + subcommand));
        }
    }

    @Test
    void aShortSideCountsByItsMedianAndIsSharedAmongScenarios() {
        Iterator<Double> times = List.of(6.0, 2.0, 3.0, 20.0).iterator();
        Side ours = bench -> new Measurement(times.next(), 0, 0);
        Baseline theirs = new Baseline("slow", bench -> new Measurement(30, 0, 0));
        Scenario raced = new Scenario("a/raced", ours, theirs, Target.faster(3));
        Scenario shown = new Scenario("a/shown", ours, theirs);
        Results results = new Results(folder);
        Runner runner = new Runner(new Bench(folder, 1, 1), results, 1);

        runner.measure(raced, false, "abc");
        runner.measure(shown, false, "def");

        assertThat(results.find(raced, Role.SSTKIT)).contains(new Measurement(3, 0, 0));
        assertThat(results.find(shown, Role.SSTKIT)).contains(new Measurement(3, 0, 0));
        assertThat(times.next()).isEqualTo(20.0);
        assertThat(results.commitsOf(List.of(raced, shown))).containsExactly("abc", "def");
    }

    @Test
    void preparingMakesTheInputsAndTimesNothing() {
        Bench bench = new Bench(folder, 7, 0.0002);
        Path timed = folder.resolve("timed");

        bench.prepare(
                given -> {
                    given.cached(
                            Workload.CHAT,
                            "touched",
                            made -> given.measure(touch(made.resolve("file"))));
                    return given.measure(touch(timed));
                });

        assertThat(folder.resolve("inputs/chat-1000-seed7-touched/file")).exists();
        assertThat(timed).doesNotExist();
    }

    private static ProcessBuilder touch(Path file) {
        return new ProcessBuilder("touch", file.toString());
    }

    @Test
    void aProcessThatFailsIsNotAMeasurement() {
        ProcessBuilder failing = new ProcessBuilder("sh", "-c", "echo broken >&2; exit 1");
        assertThatThrownBy(() -> new Bench(folder, 1, 1).measure(failing))
                .hasMessageContaining("broken");
    }
}
