package io.sstkit.inspector.describe;

import io.sstkit.core.display.Human;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.statistics.Stats;
import io.sstkit.inspector.report.Distribution;
import io.sstkit.inspector.report.Grid;
import io.sstkit.inspector.report.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A description as tables, for a terminal and for the web page. */
record DescriptionGrids(Description description) {

    /** All that a terminal shows. A lone SSTable's metadata is always shown in full. */
    List<Grid> forTerminal(boolean everySSTableInFull) {
        List<Grid> grids = new ArrayList<>(List.of(description.overview().grid()));
        if (everySSTableInFull || description.sstables().size() == 1) {
            for (SSTable sstable : description.sstables()) {
                grids.add(Metadata.of(sstable, description).grid());
            }
        } else {
            grids.add(sstables());
        }
        if (!description.sstables().isEmpty()) {
            grids.add(percentiles());
        }
        for (Measure measure : description.measures()) {
            if (isWorthShowing(measure)) {
                grids.add(histogram(measure));
            }
        }
        grids.add(description.deaths().toGrid("Deleted or expired, estimated"));
        grids.add(description.comingExpiries().toGrid("Yet to expire, estimated"));
        grids.addAll(largest());
        grids.removeIf(grid -> grid.rows().isEmpty());
        return grids;
    }

    Grid sstables() {
        Grid grid =
                new Grid(
                        "SSTables",
                        4,
                        List.of(
                                "name",
                                "oldest write",
                                "newest write",
                                "repaired",
                                "level",
                                "on disk",
                                "partitions",
                                "rows",
                                "droppable"));
        for (SSTable sstable : description.sstables()) {
            Stats stats = sstable.stats();
            Lineage lineage = stats.lineage();
            grid.add(
                    sstable.toString(),
                    Words.second(Math.floorDiv(stats.minTimestamp(), 1_000_000)),
                    Words.second(Math.floorDiv(stats.maxTimestamp(), 1_000_000)),
                    Words.repaired(lineage),
                    Integer.toString(lineage.level()),
                    Human.bytes(description.filesOf(sstable).size()),
                    Human.count(stats.partitionCount()),
                    Human.count(stats.rows()),
                    description.isGraceKnown()
                            ? Words.percent(stats.droppableTombstoneRatio(description.gcBefore()))
                            : "-");
        }
        return grid;
    }

    Grid percentiles() {
        List<String> headers = new ArrayList<>(List.of("", "min"));
        Distribution.PERCENTILES.forEach(percentile -> headers.add(percentile.name()));
        headers.add("max");
        Grid grid = new Grid("Per partition" + source(), 1, headers);
        for (Measure measure : description.measures()) {
            Distribution values = description.distribution(measure);
            List<String> row =
                    new ArrayList<>(List.of(measure.label(), measure.format(values.min())));
            for (Distribution.Percentile percentile : Distribution.PERCENTILES) {
                row.add(measure.format(values.percentile(percentile.share())));
            }
            row.add(measure.format(values.max()));
            grid.rows().add(row);
        }
        return grid;
    }

    List<Grid> largest() {
        PartitionStatistics survey = description.survey();
        List<Grid> grids = new ArrayList<>();
        for (Measure measure : Measure.values()) {
            if (survey != null && measure != Measure.SSTABLES && isWorthShowing(measure)) {
                grids.add(
                        partitions(
                                "Largest partitions by " + measure.label(),
                                survey.largestBy(measure)));
            }
        }
        grids.removeIf(grid -> grid.rows().isEmpty());
        return grids;
    }

    String histogramTitle(Measure measure) {
        return "Partitions by " + measure.label() + source();
    }

    private Grid partitions(String title, List<Profile> profiles) {
        List<String> headers = new ArrayList<>(List.of("key"));
        Arrays.stream(Measure.values()).map(Measure::label).forEach(headers::add);
        Grid grid = new Grid(title, 1, headers);
        for (Profile profile : profiles) {
            List<String> row =
                    new ArrayList<>(List.of(description.keys().condition(profile.key())));
            for (Measure measure : Measure.values()) {
                row.add(measure.format(profile.get(measure)));
            }
            grid.rows().add(row);
        }
        return grid;
    }

    private Grid histogram(Measure measure) {
        Grid grid = new Grid(histogramTitle(measure), 1, List.of());
        List<Distribution.Bin> bins = description.distribution(measure).bins();
        long highest = bins.stream().mapToLong(Distribution.Bin::count).max().orElse(0);
        for (Distribution.Bin bin : bins) {
            grid.add(measure.range(bin), Human.count(bin.count()), Grid.bar(bin.count(), highest));
        }
        return grid;
    }

    /** The percentiles say it all if every partition has the least that it can have. */
    private boolean isWorthShowing(Measure measure) {
        return description.distribution(measure).max()
                > (measure == Measure.SSTABLES || measure == Measure.ROWS ? 1 : 0);
    }

    private String source() {
        return description.survey() == null ? ", estimated and unmerged" : "";
    }
}
