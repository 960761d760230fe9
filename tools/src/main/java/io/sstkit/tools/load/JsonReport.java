package io.sstkit.tools.load;

import io.sstkit.core.display.JsonObject;
import io.sstkit.core.error.SstkitException;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.ingest.load.LoadResult;
import io.sstkit.inspector.report.Words;
import io.sstkit.storage.Folder;
import io.sstkit.table.directory.Commit;
import io.sstkit.tools.cli.ShareSummary;
import io.sstkit.writer.publish.Publication;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The file of {@code --report}. */
final class JsonReport {
    private JsonReport() {}

    static String of(Outcome outcome) {
        JsonObject report =
                new JsonObject()
                        .put("status", Words.jsonName(outcome.status()))
                        .put("exit_status", outcome.status().code())
                        .put("error", outcome.error())
                        .put("table", outcome.table())
                        .put("dry_run", outcome.dryRun())
                        .put("finished_at", Instant.now())
                        .put("seconds", outcome.seconds());
        outcome.counts().forEach(report::put);
        JsonObject tombstones = new JsonObject();
        outcome.tombstones().forEach(tombstones::put);
        report.put("tombstones", tombstones);
        if (outcome.result() != null) {
            putFiles(outcome.result(), report);
        }
        List<String> warnings = outcome.result() == null ? List.of() : outcome.result().warnings();
        return report.put("warnings", warnings.stream().map(SstkitException::forCommand).toList())
                + "\n";
    }

    private static void putFiles(LoadResult result, JsonObject report) {
        Optional<Commit> commit = result.details().published().map(Publication.Result::commit);
        List<Descriptor> added = commit.map(Commit::added).orElse(List.of());
        report.put("write_time", result.writeTime())
                .put("inputs", result.files().loaded())
                .put("waiting", result.files().waiting())
                .put("copies", List.copyOf(result.files().copies().keySet()))
                .put(
                        "data_files",
                        added.stream().map(sstable -> sstable.location(Component.DATA)).toList())
                .put("shares", ShareSummary.json(result.details().shares()))
                .put("rejects_files", result.rejected().files())
                .put("reasons_file", result.rejected().reasonsFile().orElse(null))
                .put("batch", commit.flatMap(Commit::batch).map(Folder::location).orElse(null));
    }
}
