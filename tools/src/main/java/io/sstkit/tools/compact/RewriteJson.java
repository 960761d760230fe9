package io.sstkit.tools.compact;

import io.sstkit.compactor.edit.Preview;
import io.sstkit.compactor.edit.SurgeryNotes;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.compactor.job.RewriteSummary;
import io.sstkit.compactor.step.Effect;
import io.sstkit.core.display.JsonObject;
import io.sstkit.format.purge.Obstacle;
import io.sstkit.format.purge.PurgeTally;
import io.sstkit.format.purge.TombstoneKind;
import io.sstkit.format.salvage.Loss;
import io.sstkit.inspector.report.Words;
import io.sstkit.tools.cli.ShareSummary;
import java.util.List;
import java.util.function.Consumer;

/** A report as scripts read it: one JSON object on one line. */
final class RewriteJson {
    private RewriteJson() {}

    static void addEdits(RewriteResult report, SurgeryNotes notes, JsonObject json) {
        addChanges(report, notes.examples(), json.put("held_by", notes.heldBy(report)));
    }

    static void addChanges(RewriteResult report, List<Preview.Example> examples, JsonObject json) {
        json.put("counts", Words.jsonByName(Effect.values(), report.effects()::count))
                .put("examples", examples.stream().map(RewriteJson::of).toList());
    }

    private static JsonObject of(Preview.Example row) {
        return new JsonObject().put("before", row.before()).put("after", row.after());
    }

    static String of(RewriteSummary summary, Consumer<JsonObject> more) {
        RewriteResult report = summary.report();
        JsonObject json =
                new JsonObject()
                        .put("directory", report.location())
                        .put("dry_run", summary.dryRun())
                        .put("seconds", (double) summary.took().toMillis() / 1000)
                        .put("provenance", Words.jsonName(report.provenance()))
                        .put("before", of(report.before()))
                        .put("after", of(report.after()))
                        .put("dropped_unread", report.droppedUnread())
                        .put("unchanged", report.unchanged());
        if (!report.shares().isEmpty()) {
            json.put("shares", ShareSummary.json(report.shares()));
        }
        putTombstones(report.tombstones(), json);
        more.accept(json);
        return json.put("warnings", report.warnings())
                .put("lost", report.losses().stream().map(RewriteJson::of).toList())
                .toString();
    }

    private static JsonObject of(Loss loss) {
        return new JsonObject()
                .put("file", loss.cause().file())
                .put("offset", loss.cause().offset())
                .put("problem", loss.cause().problem())
                .put("first_token", loss.firstToken())
                .put("last_token", loss.lastToken())
                .put("keys", loss.keys())
                .put("has_all_keys", loss.hasAllKeys());
    }

    private static JsonObject of(RewriteResult.Totals side) {
        return new JsonObject()
                .put("sstables", side.sstables())
                .put("bytes", side.bytes())
                .put("rows", side.rows());
    }

    private static void putTombstones(PurgeTally tally, JsonObject json) {
        JsonObject blockers = new JsonObject();
        tally.blockers().forEach(blockers::put);
        boolean inGrace = tally.kept(Obstacle.IN_GRACE) > 0;
        json.put("purged", Words.jsonByName(TombstoneKind.values(), tally::purged))
                .put("kept", Words.jsonByName(Obstacle.values(), tally::kept))
                .put("first_grace_end", inGrace ? tally.firstGraceEnd() : null)
                .put("last_grace_end", inGrace ? tally.lastGraceEnd() : null)
                .put("blocked_by", blockers);
    }
}
