package io.sstkit.inspector.tombstones;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.JsonObject;
import io.sstkit.core.display.Printable;
import io.sstkit.core.display.ShellWords;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.purge.TombstoneKind;
import io.sstkit.format.statistics.Stats;
import io.sstkit.inspector.report.Grid;
import io.sstkit.inspector.report.KeyText;
import io.sstkit.inspector.report.ReportJob;
import io.sstkit.inspector.report.Words;
import io.sstkit.inspector.tombstones.Census.Blocker;
import io.sstkit.inspector.tombstones.CensusTotals.PartitionCounts;
import io.sstkit.storage.Folder;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.CopyOrigin;
import io.sstkit.table.directory.DirectoryKind;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.purge.PurgePolicy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** A census as text or as JSON. */
public final class CensusReport {

    private final Census census;
    private final CensusTotals findings;
    private final Provenance provenance;
    private final KeyText keys;
    private final List<Advice> advice;

    /**
     * Works out the advice.
     *
     * @param compact the command that compacts the directory under the census's own options
     */
    private CensusReport(Census census, DirectorySnapshot directory, String compact) {
        this.census = census;
        this.findings = census.findings();
        this.provenance = directory.provenance();
        this.keys = new KeyText(census.table());
        String everySSTable = ShellWords.quote(directory.folder().location()) + "/*-Data.db";
        this.advice = Advice.on(census, provenance, compact, everySSTable);
    }

    /**
     * Counts the tombstones of a directory, and prints the report.
     *
     * @param wholeTable the user's word that no older data lies elsewhere
     * @param top how many partitions the ranking shows
     */
    public static void write(ReportJob job, boolean wholeTable, int top, int copyNumber) {
        CopyLocation location = job.source().copies().get(0).location();
        if (location.file() != null) {
            throw new InvalidRequestException(
                    location.name()
                            + " is a file, but whether a tombstone can go depends on every SSTable"
                            + " of its table.\n"
                            + "Give the directory, or count one SSTable's tombstones with 'sstkit"
                            + " describe'.");
        }
        DirectorySnapshot directory = job.source().snapshot();
        Census census = Census.of(job, wholeTable, top);
        // Each replica needs an output of its own.
        String out = copyNumber == 1 ? "compacted" : "compacted-" + copyNumber;
        CensusReport report =
                new CensusReport(census, directory, compactCommand(job, wholeTable, out));
        if (job.isJson()) {
            job.println(report.toJson());
        } else {
            report.print(job::println);
        }
    }

    /** It leaves out {@code --now}: to compact at a later time would drop data that is live. */
    static String compactCommand(ReportJob job, boolean wholeTable, String out) {
        Folder table = job.source().snapshot().folder();
        CopyOrigin source = job.source().copies().get(0).location().origin();
        List<String> words = new ArrayList<>();
        job.graceSeconds()
                .ifPresent(grace -> words.addAll(List.of("--gc-grace-seconds", "" + grace)));
        if (wholeTable) {
            words.add("--whole-table");
        }
        // What belongs to Cassandra is copied: only its operator can say that a node is stopped.
        if (source.isView() || DirectoryKind.of(table) != DirectoryKind.PLAIN) {
            words.addAll(List.of("--out", out));
        }
        return job.command("compact", words.toArray(String[]::new));
    }

    /** Gives each line, which is safe for a terminal, to the consumer. */
    private void print(Consumer<String> lines) {
        PurgePolicy policy = census.policy();
        lines.accept(
                Printable.line(census.table().schema().cqlName())
                        + " has "
                        + Human.count(findings.all.total(), "tombstone")
                        + " in "
                        + Human.count(census.table().sstables().size(), "SSTable")
                        + " as of "
                        + Words.second(policy.now())
                        + (policy.knowsGrace()
                                ? ", with gc_grace_seconds " + policy.graceSeconds()
                                : "")
                        + ".");
        for (Grid grid :
                List.of(
                        fates(),
                        kinds(),
                        columns(),
                        partitions(),
                        findings.graceEnds().toGrid("Grace ends (UTC)"),
                        blockers())) {
            if (!grid.rows().isEmpty()) {
                lines.accept("");
                grid.print(lines);
            }
        }
        for (Advice step : advice) {
            lines.accept("");
            lines.accept(step.text());
            String command = step.command();
            if (command != null) {
                lines.accept("  " + Printable.line(command));
            }
        }
    }

    private Grid fates() {
        Grid grid = new Grid("What compaction would do", 1, List.of());
        for (Fate fate : Fate.values()) {
            long count = findings.all.of(fate);
            if (count > 0 || (fate == Fate.PURGEABLE_NOW && findings.all.total() > 0)) {
                grid.add(fate.label(), Human.count(count), Grid.bar(count, findings.all.total()));
            }
        }
        return grid;
    }

    private Grid kinds() {
        Grid grid = new Grid("By kind", 1, List.of("kind", "tombstones", "removable now"));
        for (TombstoneKind kind : kindsIn(findings.all)) {
            grid.add(
                    kind.noun(),
                    Human.count(findings.all.of(kind)),
                    Human.count(findings.all.removable(kind)));
        }
        return grid;
    }

    private Grid columns() {
        Grid grid =
                new Grid("By column", 2, List.of("column", "kind", "tombstones", "removable now"));
        for (Column column : findings.columns()) {
            Counts counts = findings.of(column);
            for (TombstoneKind kind : kindsIn(counts)) {
                grid.add(
                        column.cqlName(),
                        kind.noun(),
                        Human.count(counts.of(kind)),
                        Human.count(counts.removable(kind)));
            }
        }
        return grid;
    }

    private Grid partitions() {
        Grid grid =
                new Grid(
                        "Worst partitions",
                        2,
                        List.of("key", "mostly", "tombstones", "removable now"));
        for (PartitionCounts partition : findings.worst.items()) {
            Counts counts = partition.counts();
            TombstoneKind commonest =
                    Collections.max(kindsIn(counts), Comparator.comparingLong(counts::of));
            grid.add(
                    keys.condition(partition.key()),
                    commonest.noun(),
                    Human.count(counts.total()),
                    Human.count(counts.removable()));
        }
        return grid;
    }

    private Grid blockers() {
        Grid grid =
                new Grid(
                        "Blocking SSTables",
                        3,
                        List.of("name", "oldest write", "repaired", "tombstones blocked"));
        for (Blocker blocker : census.blockers()) {
            Stats stats = blocker.sstable().stats();
            grid.add(
                    blocker.sstable().toString(),
                    Words.timestamp(stats.minTimestamp()),
                    Words.repaired(stats.lineage()),
                    Human.count(blocker.tombstones()));
        }
        return grid;
    }

    private static List<TombstoneKind> kindsIn(Counts counts) {
        return Arrays.stream(TombstoneKind.values()).filter(kind -> counts.of(kind) > 0).toList();
    }

    /** One object on one line. */
    private String toJson() {
        PurgePolicy policy = census.policy();
        JsonObject json =
                new JsonObject()
                        .put("table", census.table().schema().cqlName())
                        .put("now", Words.second(policy.now()))
                        .put("gc_grace_seconds", policy.knowsGrace() ? policy.graceSeconds() : null)
                        .put("provenance", Words.jsonName(provenance))
                        .put("whole_table", policy.wholeTable());
        JsonObject purgeable =
                Words.jsonByName(
                        TombstoneKind.values(), kind -> findings.all.of(kind, Fate.PURGEABLE_NOW));
        JsonObject blockers = new JsonObject();
        for (Blocker blocker : census.blockers()) {
            blockers.put(blocker.sstable().toString(), blocker.tombstones());
        }
        return findings.all
                .putInto(json)
                .put("purgeable_now", purgeable)
                .put("columns", findings.columns().stream().map(this::json).toList())
                .put("worst_partitions", findings.worst.items().stream().map(this::json).toList())
                .put("grace_ends", findings.graceEnds().toJson())
                .put("blocked_by", blockers)
                .put("expired_sstables", census.expired())
                .put("advice", advice.stream().map(CensusReport::json).toList())
                .toString();
    }

    private JsonObject json(Column column) {
        return findings.of(column).putInto(new JsonObject().put("column", column.name()));
    }

    private JsonObject json(PartitionCounts partition) {
        return partition.counts().putInto(new JsonObject().put("key", keys.json(partition.key())));
    }

    private static JsonObject json(Advice step) {
        return new JsonObject().put("text", step.text()).put("command", step.command());
    }
}
