package io.sstkit.tools.cli;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.Printable;
import io.sstkit.writer.mutation.Tally.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** The lines in which a command that writes new data says what it did. */
public record Summary(Console console) {
    private static final int LABEL_WIDTH = 11;

    public void say(String line) {
        console.out().println(Printable.line(line));
    }

    public void item(String label, String text) {
        say("  " + label + ":" + " ".repeat(LABEL_WIDTH - label.length()) + text);
    }

    public void blanksAndTombstones(long blanks, ToLongFunction<Cause> tombstones) {
        item("Blanks", blanks == 0 ? "none" : Human.count(blanks) + " left unset");
        List<String> parts = new ArrayList<>();
        for (Cause cause : Cause.values()) {
            long count = tombstones.applyAsLong(cause);
            if (count > 0) {
                parts.add(Human.count(count) + " for " + describe(cause));
            }
        }
        item("Tombstones", parts.isEmpty() ? "none" : String.join(", ", parts));
    }

    public void batchesSent(long batches) {
        say("Batches sent with --on-publish: " + batches + ".");
    }

    /** Says nothing if there were none. */
    public void expired(long records) {
        if (records > 0) {
            item("Expired", Human.count(records, "record") + ", which added no live row");
        }
    }

    private static String describe(Cause cause) {
        return switch (cause) {
            case NULL_VALUE -> "null values";
            case EMPTY_COLLECTION -> "empty collections";
            case ASSIGNED_COLLECTION -> "collections that replace their old elements";
            case REMOVED_ELEMENT -> "removed elements";
            case ROW_DELETION -> "deleted rows";
            case RANGE_DELETION -> "deleted ranges";
            case PARTITION_DELETION -> "deleted partitions";
        };
    }
}
