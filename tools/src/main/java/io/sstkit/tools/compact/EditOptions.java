package io.sstkit.tools.compact;

import io.sstkit.compactor.Edits;
import io.sstkit.compactor.filter.Sample;
import io.sstkit.tools.cli.ColumnOptions;
import io.sstkit.tools.cli.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what {@code sstkit rewrite} changes, as a mixin. */
final class EditOptions {
    @Option(
            names = "--where",
            paramLabel = "COND",
            description = "Keep only the rows that pass this CQL condition. May be repeated.")
    private List<String> kept = new ArrayList<>();

    @Option(
            names = "--drop",
            paramLabel = "COND",
            description =
                    "Remove the rows that pass this CQL condition, with all their versions. May be repeated.")
    private List<String> dropped = new ArrayList<>();

    @Option(
            names = "--where-keys",
            paramLabel = "FILE",
            description = "Keep only these keys: one on each line, as CSV.")
    private @Nullable Path keptKeys;

    @Option(
            names = "--drop-keys",
            paramLabel = "FILE",
            description = "Remove these keys. May be repeated.")
    private List<Path> droppedKeys = new ArrayList<>();

    @Option(
            names = "--sample",
            paramLabel = "PERCENT",
            description =
                    "Keep this share of the partitions, such as 1%%: the same keys in every table.")
    private @Nullable String sample;

    @Option(
            names = "--set",
            paramLabel = "'COLUMN = EXPR'",
            description =
                    "Compute a column in CQL from the old row. 'NEW = OLD' renames one under --to-schema. May be repeated.")
    private List<String> assignments = new ArrayList<>();

    @Option(
            names = "--ttl",
            paramLabel = "DURATION",
            description = "Have all live data expire this long from now; 0 for never.")
    private @Nullable String ttl;

    @Option(
            names = "--fix-write-times",
            description =
                    "Convert write times that are in seconds, milliseconds or nanoseconds to microseconds. Move other future ones to the present.")
    private boolean fixWriteTimes;

    @Option(
            names = "--only-copy",
            description =
                    "With --fix-write-times: the result will meet no other replica's files, so future times may be fixed in one node's alone.")
    private boolean onlyCopy;

    @Option(
            names = "--to-schema",
            paramLabel = "FILE",
            description =
                    "Write the table that this CQL defines: another name, key, order, columns or wider types.")
    private @Nullable Path schema;

    @Option(
            names = "--partitioner",
            paramLabel = "NAME",
            description = "Write for another partitioner, such as Murmur3Partitioner.")
    private @Nullable String partitioner;

    @Option(
            names = "--on-collision",
            paramLabel = "RULE",
            description =
                    "For rows that get the same new key: stop (the default), newest or merge.")
    private String onCollision = "stop";

    @Option(
            names = "--on-missing-key",
            paramLabel = "RULE",
            description = "For rows that lack a part of the new key: stop (the default) or skip.")
    private String onMissingKey = "stop";

    Edits edits() {
        Edits edits = new Edits().onCollision(onCollision).onMissingKey(onMissingKey);
        kept.forEach(edits::where);
        dropped.forEach(edits::drop);
        droppedKeys.forEach(file -> edits.dropKeys(TextFiles.read(file, "--drop-keys")));
        assignments.forEach(edits::set);
        ColumnOptions.parseTtl(ttl).ifPresent(seconds -> edits.ttl((int) seconds));
        if (keptKeys != null) {
            edits.whereKeys(TextFiles.read(keptKeys, "--where-keys"));
        }
        if (sample != null) {
            edits.sample(Sample.parse("--sample", sample));
        }
        if (schema != null) {
            edits.toSchema(TextFiles.read(schema, "--to-schema"));
        }
        if (partitioner != null) {
            edits.partitioner(partitioner);
        }
        if (onlyCopy) {
            edits.onlyCopy();
        }
        return fixWriteTimes ? edits.fixWriteTimes() : edits;
    }
}
