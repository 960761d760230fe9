package io.sstkit.tools.cli;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.JsonObject;
import io.sstkit.format.version.Descriptor;
import io.sstkit.writer.publish.PublishedShare;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What each share was given. */
public final class ShareSummary {
    private ShareSummary() {}

    /** A line for each share: its part of all tokens, and its SSTables. */
    public static List<String> lines(List<PublishedShare> shares) {
        int width = shares.stream().mapToInt(each -> each.share().name().length()).max().orElse(1);
        List<String> lines = new ArrayList<>(List.of("Shares:"));
        for (PublishedShare each : shares) {
            lines.add(
                    String.format(
                            Locale.ROOT,
                            "  %-" + width + "s  %5.1f%% of the tokens, %s, %s",
                            each.share().name(),
                            100 * each.share().fraction(),
                            Human.count(each.commit().added().size(), "SSTable"),
                            Human.bytes(each.commit().bytesAdded())));
        }
        return lines;
    }

    /** An object for each share, for the reports that scripts read. */
    public static List<JsonObject> json(List<PublishedShare> shares) {
        return shares.stream().map(ShareSummary::json).toList();
    }

    private static JsonObject json(PublishedShare each) {
        return new JsonObject()
                .put("name", each.share().name())
                .put("directory", each.directory().location())
                .put("fraction", each.share().fraction())
                .put("sstables", each.commit().added().stream().map(Descriptor::name).toList())
                .put("bytes", each.commit().bytesAdded());
    }
}
