package io.sstkit.compactor.job;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.Printable;
import io.sstkit.format.purge.Obstacle;
import io.sstkit.format.purge.PurgeTally;
import io.sstkit.format.purge.TombstoneKind;
import io.sstkit.format.salvage.Loss;
import io.sstkit.writer.publish.ShippingAdvice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A rewrite's result as people read it. The options that it names work in Spark too. */
public record RewriteSummary(boolean dryRun, RewriteResult report, Duration took) {
    private static final int MAX_NAMES = 5;

    /** Starts with what was done, such as "Compacted", and ends with the lines given. */
    public String text(String verb, List<String> more) {
        String directory = report.location();
        if (report.before().sstables().isEmpty() && report.losses().isEmpty()) {
            return "Nothing to do in " + Printable.line(directory) + ".";
        }
        List<String> lines = new ArrayList<>();
        lines.add(
                dryRun
                        ? "Dry run: nothing was changed in " + directory + "."
                        : verb + " into " + directory + " in " + Human.duration(took) + ".");
        lines.add("  before  " + describe(report.before()));
        lines.add("  after   " + describe(report.after()));
        if (!report.droppedUnread().isEmpty()) {
            lines.add("  dropped unread, fully expired: " + some(report.droppedUnread()));
        }
        if (!report.unchanged().isEmpty()) {
            lines.add("  unchanged, with nothing to merge or purge: " + some(report.unchanged()));
        }
        addPurged(lines);
        addKept(lines);
        addLosses(lines);
        if (!dryRun && report.tombstones().purged() > 0) {
            lines.add(ShippingAdvice.AFTER_PURGE);
        }
        lines.addAll(more);
        return Printable.lines(String.join("\n", lines));
    }

    private static String describe(RewriteResult.Totals side) {
        return Human.count(side.sstables().size(), "SSTable")
                + ", "
                + Human.bytes(side.bytes())
                + ", "
                + Human.count(side.rows(), "row");
    }

    private void addPurged(List<String> lines) {
        PurgeTally tally = report.tombstones();
        if (tally.purged() > 0) {
            lines.add("  purged  " + Human.count(tally.purged(), "tombstone"));
        }
        for (TombstoneKind kind : TombstoneKind.values()) {
            if (tally.purged(kind) > 0) {
                lines.add("    " + Human.count(tally.purged(kind), kind.noun()));
            }
        }
    }

    private void addKept(List<String> lines) {
        PurgeTally tally = report.tombstones();
        if (tally.kept() > 0) {
            lines.add("  kept    " + Human.count(tally.kept(), "tombstone"));
        }
        for (Obstacle obstacle : Obstacle.values()) {
            if (tally.kept(obstacle) > 0) {
                lines.add("    " + Human.count(tally.kept(obstacle)) + " " + explain(obstacle));
            }
        }
    }

    private void addLosses(List<String> lines) {
        for (Loss loss : report.losses()) {
            lines.add("  damage  " + loss);
            loss.keys().forEach(key -> lines.add("    " + Printable.line(key)));
        }
        if (!report.losses().isEmpty()) {
            lines.add(
                    "Deletions in lost partitions are lost too, so what they hid in other SSTables"
                            + " shows again. Restore those partitions from a replica or a backup.");
        }
    }

    private String explain(Obstacle obstacle) {
        PurgeTally tally = report.tombstones();
        return switch (obstacle) {
            case IN_GRACE ->
                    "still in grace"
                            + (tally.firstGraceEnd().equals(tally.lastGraceEnd())
                                    ? ""
                                    : ", the first until "
                                            + tally.firstGraceEnd()
                                            + " and the last")
                            + " until "
                            + tally.lastGraceEnd()
                            + (report.provenance().isWholeTable()
                                    ? ""
                                    : "; purging them then takes --whole-table");
            case UNKNOWN_GRACE ->
                    "because the grace period is not known: give --schema or --gc-grace-seconds"
                            + (report.provenance().isWholeTable() ? "" : ", and --whole-table");
            case TOMBSTONE_GC ->
                    "because of the table's tombstone_gc. After a repair, give a --gc-grace-seconds that reaches back before it began";
            case NOT_WHOLE_TABLE ->
                    "because the directory may not be the whole table: "
                            + report.provenance().reason()
                            + ". If no older data lies elsewhere, --whole-table vouches for it";
            case UNREPAIRED -> "unrepaired, and the table has only_purge_repaired_tombstones";
            case TOPIC_UNREAD ->
                    "because the directory follows a topic that may still deliver older records. Run 'sstkit consume' first or, if it will never run here again, give --topic-ended";
            case JUST_LOADED -> "as new as the load";
            case BLOCKED -> "blocked by data as old in " + some(worstBlockersFirst());
        };
    }

    private List<String> worstBlockersFirst() {
        return report.tombstones().blockers().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(blocker -> blocker.getKey() + " (" + Human.count(blocker.getValue()) + ")")
                .toList();
    }

    private static String some(List<String> names) {
        int shown = Math.min(names.size(), MAX_NAMES);
        return String.join(", ", names.subList(0, shown))
                + (shown < names.size() ? " and " + (names.size() - shown) + " more" : "");
    }
}
