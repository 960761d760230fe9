package io.sstkit.conformance.benchmark;

import io.sstkit.core.display.Human;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Markdown table of a section, with the geometric mean of each group of scenarios below it. */
final class Report {
    private static final String SERIAL = "Serial share";
    private static final String MEMORY = "Peak memory (baseline's)";
    private static final String OUTPUT = "Output (baseline's)";

    /** These are aligned left, and the numbers right. */
    private static final List<String> TEXT_COLUMNS = List.of("Scenario", "Baseline", "Target");

    private final Section section;
    private final List<Map<String, String>> rows = new ArrayList<>();
    private final Map<String, List<Figures>> groups = new LinkedHashMap<>();
    private final Map<String, Target> meanTargets = new HashMap<>();
    private boolean allMet = true;

    Report(Section section) {
        this.section = section;
    }

    void add(Scenario scenario, Figures figures) {
        groups.computeIfAbsent(scenario.group(), unseen -> new ArrayList<>()).add(figures);
        StringJoiner verdicts = new StringJoiner(", ");
        for (Target target : scenario.targets()) {
            if (target.isOfTheMean()) {
                meanTargets.put(scenario.group(), target);
            } else {
                allMet &= target.test().test(figures);
                verdicts.add(target.verdict(figures));
            }
        }
        Map<String, String> row = newRow(scenario);
        figures.byRole().forEach((role, measured) -> row.put(role.heading(), seconds(measured)));
        row.put(section.ratio().heading(), times(section.ratio().of(figures)));
        double serial = figures.ours().serialShare();
        row.put(SERIAL, serial == 0 ? "" : String.format(Locale.ROOT, "%.1f%%", 100 * serial));
        row.put(MEMORY, sizes(figures, Measurement::peakBytes));
        row.put(OUTPUT, sizes(figures, Measurement::outputBytes));
        row.put("Target", verdicts.toString());
    }

    void addUnmeasured(Scenario scenario) {
        allMet = false;
        newRow(scenario).put(Role.SSTKIT.heading(), "not measured");
    }

    private Map<String, String> newRow(Scenario scenario) {
        rows.add(
                new HashMap<>(
                        Map.of("Scenario", scenario.name(), "Baseline", scenario.baselineTitle())));
        return rows.get(rows.size() - 1);
    }

    boolean allMet() {
        return allMet
                && groups.entrySet().stream()
                        .allMatch(
                                group -> {
                                    Target target = meanTargets.get(group.getKey());
                                    return target == null
                                            || target.test().test(Figures.meanOf(group.getValue()));
                                });
    }

    /** Leaves out the columns that no row fills. */
    String toMarkdown() {
        List<String> columns =
                Stream.of(
                                "Scenario",
                                Role.SSTKIT.heading(),
                                "Baseline",
                                Role.BASELINE.heading(),
                                section.ratio().heading(),
                                Role.FLOOR.heading(),
                                Role.START_UP.heading(),
                                Role.DUCKDB.heading(),
                                SERIAL,
                                MEMORY,
                                OUTPUT,
                                "Target")
                        .filter(
                                column ->
                                        rows.stream()
                                                .anyMatch(
                                                        row ->
                                                                !row.getOrDefault(column, "")
                                                                        .isEmpty()))
                        .toList();
        StringBuilder text = new StringBuilder("### " + section.title() + "\n\n");
        text.append(line(columns, column -> column));
        text.append(line(columns, column -> TEXT_COLUMNS.contains(column) ? "---" : "--:"));
        rows.forEach(row -> text.append(line(columns, column -> row.getOrDefault(column, ""))));
        return text + means();
    }

    private static String line(List<String> columns, UnaryOperator<String> cell) {
        return columns.stream().map(cell).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private String means() {
        StringJoiner means = new StringJoiner(", ", "\nGeometric means: ", ".\n").setEmptyValue("");
        groups.forEach(
                (group, members) -> {
                    if (members.size() > 1) {
                        Figures mean = Figures.meanOf(members);
                        Target target = meanTargets.get(group);
                        String verdict = target == null ? "" : " (" + target.verdict(mean) + ")";
                        means.add(group + " " + times(section.ratio().of(mean)) + verdict);
                    }
                });
        return means.toString();
    }

    private static String seconds(Measurement measurement) {
        String time =
                measurement.seconds() < 0.1
                        ? String.format(Locale.ROOT, "%.1f ms", 1000 * measurement.seconds())
                        : String.format(Locale.ROOT, "%.2f s", measurement.seconds());
        if (measurement.requests() > 0) {
            return "%s (%s requests, %s)"
                    .formatted(
                            time,
                            Human.count(measurement.requests()),
                            Human.bytes(measurement.fetchedBytes()));
        }
        double coreSeconds = measurement.seconds() * Runtime.getRuntime().availableProcessors();
        long rate = Math.round(measurement.rows() / coreSeconds);
        return rate == 0 ? time : time + " (" + Human.count(rate) + " rows/s a core)";
    }

    private static String times(double ratio) {
        return String.format(Locale.ROOT, ratio < 2 ? "%.2fx" : "%.1fx", ratio);
    }

    private static String sizes(Figures figures, ToLongFunction<Measurement> size) {
        long ourBytes = size.applyAsLong(figures.ours());
        long theirBytes = size.applyAsLong(figures.theirs());
        return ourBytes == 0
                ? ""
                : Human.bytes(ourBytes)
                        + (theirBytes == 0 ? "" : " (" + Human.bytes(theirBytes) + ")");
    }
}
