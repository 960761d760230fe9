package io.sstkit.conformance.benchmark;

import java.util.List;
import java.util.stream.Stream;

/** One table of the report. */
record Section(String title, Ratio ratio, List<Scenario> scenarios) {
    /** How a table compares the two times. */
    enum Ratio {
        /** The baseline's time over sstkit's: for two ways of doing one job. */
        SPEED_UP("Speed-up"),
        /** sstkit's time over the baseline's: for a harder job beside a plain one. */
        TIMES_AS_LONG("Times as long");

        private final String heading;

        Ratio(String heading) {
            this.heading = heading;
        }

        String heading() {
            return heading;
        }

        double of(Figures figures) {
            double speedUp = figures.theirs().seconds() / figures.ours().seconds();
            return this == SPEED_UP ? speedUp : 1 / speedUp;
        }
    }

    /** The whole suite, in the order in which it runs. */
    static List<Section> all() {
        List<Section> large =
                List.of(
                        race("Loading", LoadScenarios.all()),
                        cost("Input formats", FormatScenarios.all()),
                        race("Parquet", ParquetScenarios.all()),
                        cost("Drafting a schema", DraftScenarios.all()),
                        race("Kafka", ConsumeScenarios.all()),
                        cost("Protobuf", ConsumeScenarios.protobuf()),
                        cost("Several tables", SeveralTablesScenarios.all()),
                        race("Compacting", CompactScenarios.all()),
                        cost(
                                "Compacting SSTables that do not overlap",
                                CompactScenarios.disjoint()),
                        race("Converting and verifying", UpkeepScenarios.all()),
                        cost("Rewriting", RewriteScenarios.all()),
                        race("Restoring three replicas", RestoreScenarios.all()),
                        cost("Splitting for a ring", SplitScenarios.all()),
                        race("Dumping and looking up", ReadScenarios.all()),
                        race("Scanning", QueryScenarios.all()),
                        cost("Looking back", HistoryScenarios.all()),
                        cost("Reading from S3", S3Scenarios.all()),
                        race("Indexes", IndexScenarios.all()),
                        race("Inspecting", ReportScenarios.all()),
                        cost("Surveying", SurveyScenarios.all()),
                        race("Codecs and SSTable versions", EncodingScenarios.all()),
                        race("The Java API", ApiScenarios.all(), TableApiScenarios.all()),
                        race("Spark", SparkScenarios.all()),
                        race("Other shapes of data", ShapeScenarios.all()),
                        cost("Ten times the size", TenfoldScenarios.all()));
        List<Scenario> usual = large.stream().flatMap(each -> each.scenarios.stream()).toList();
        return Stream.concat(
                        large.stream(),
                        Stream.of(
                                cost("32 cores, in CPU time", ManyCoresScenarios.from(usual)),
                                race("1,000 rows", SmallScenarios.from(usual))))
                .toList();
    }

    private static Section race(String title, List<Scenario> scenarios) {
        return new Section(title, Ratio.SPEED_UP, scenarios);
    }

    private static Section race(String title, List<Scenario> first, List<Scenario> second) {
        return race(title, Stream.concat(first.stream(), second.stream()).toList());
    }

    private static Section cost(String title, List<Scenario> scenarios) {
        return new Section(title, Ratio.TIMES_AS_LONG, scenarios);
    }

    /** Keeps the scenarios whose names start with one of the words. */
    Section only(List<String> words) {
        return new Section(
                title,
                ratio,
                scenarios.stream()
                        .filter(scenario -> words.stream().anyMatch(scenario.name()::startsWith))
                        .toList());
    }
}
