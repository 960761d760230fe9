package io.sstkit.inspector.verify;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.JsonObject;
import io.sstkit.core.display.Printable;
import io.sstkit.format.salvage.Loss;
import io.sstkit.inspector.report.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What was found in one SSTable.
 *
 * @param partitions those that could be read, as for {@code rows}
 * @param findings every damaged chunk, and the first few of each other kind
 * @param unlistedFindings how many more there are
 */
record SSTableReport(
        String sstable,
        long partitions,
        long rows,
        List<Finding> findings,
        long unlistedFindings,
        List<String> notes) {
    private static final int KEYS_IN_TEXT = 5;

    boolean isDamaged() {
        return !findings.isEmpty();
    }

    String toText() {
        StringJoiner lines = new StringJoiner("\n  ");
        lines.add(
                sstable
                        + (isDamaged() ? ": DAMAGED; read " : ": ok; ")
                        + Human.count(partitions, "partition")
                        + ", "
                        + Human.count(rows, "row"));
        for (Finding finding : findings) {
            lines.add(
                    Printable.line(
                            Words.jsonName(finding.check()) + ": " + finding + someKeys(finding)));
        }
        if (unlistedFindings > 0) {
            lines.add("and " + Human.count(unlistedFindings) + " more of these kinds");
        }
        notes.forEach(note -> lines.add(Printable.line("note: " + note)));
        return lines.toString();
    }

    private static String someKeys(Finding finding) {
        List<String> keys = finding.loss() == null ? List.of() : finding.loss().keys();
        if (keys.isEmpty()) {
            return "";
        }
        return " (keys "
                + String.join(", ", keys.subList(0, Math.min(KEYS_IN_TEXT, keys.size())))
                + (keys.size() > KEYS_IN_TEXT ? ", ...)" : ")");
    }

    String toJson() {
        List<JsonObject> listed = new ArrayList<>();
        Loss previous = null;
        for (Finding finding : findings) {
            listed.add(json(finding, previous));
            previous = finding.loss();
        }
        return new JsonObject()
                .put("sstable", sstable)
                .put("damaged", isDamaged())
                .put("partitions", partitions)
                .put("rows", rows)
                .put("findings", listed)
                .put("unlisted_findings", unlistedFindings)
                .put("notes", notes)
                .toString();
    }

    /** Chunks that share a loss list its keys only once. */
    private static JsonObject json(Finding finding, @Nullable Loss previous) {
        JsonObject json =
                new JsonObject()
                        .put("check", Words.jsonName(finding.check()))
                        .put("file", finding.file())
                        .put("offset", finding.offset())
                        .put("key", finding.key())
                        .put("problem", finding.problem());
        Loss loss = finding.loss();
        if (loss != null) {
            json.put("first_token", loss.firstToken()).put("last_token", loss.lastToken());
            if (loss != previous) {
                json.put("keys", loss.keys()).put("has_all_keys", loss.hasAllKeys());
            }
        }
        return json;
    }
}
