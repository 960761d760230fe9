package io.sstkit.core.error;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Lets one message serve the command and programs alike. The library spells every setting as the
 * command's option. A failure or a warning then gains a last line that gives the names which
 * programs use.
 */
final class OptionNames {
    private static final String START = "\nIn a program, ";

    /** The options whose setting has the same name in camel case. */
    private static final Set<String> ALIKE =
            Set.of(
                    """
                    accept-late accept-loss accept-missing allow-old-writes as as-of backup
                    bootstrap-server comment compact compression consumer-config date-format delete
                    delete-retention deleted-between delimiter dialect drop drop-keys dry-run
                    dump-table encoding epoch epoch-unit escape expired-between field-type
                    fix-write-times flush-interval format from group header ignore-extra-fields
                    immutable-fields infer-row-times key key-format key-message key-schema locale
                    mapping max-errors max-outage memory message minor move-to node-stopped nulls
                    on-ambiguous on-collision on-missing-key on-publish only-copy op-field
                    optional-fields outbox partitioner quiet-time quote reader-schema real-nulls
                    repeated-header replication ring salvage sample schema schema-registry set
                    ship-only skip-lines skip-loaded snapshot sstable-size table threads throughput
                    time-format time-zone timestamp timestamp-from-name to-schema topic-ended trim
                    ttl ttl-from unavailable-value until-caught-up value-format value-message
                    value-schema wait-for where where-keys whole-old-rows whole-table
                    """
                            .split("\\s"));

    private static final Map<String, String> UNLIKE =
            Map.of(
                    "gc-grace-seconds", "the grace seconds",
                    "metrics-address", "metrics",
                    "metrics-port", "metrics",
                    "no-header", "header(false)",
                    "now", "clock (now in Spark)",
                    "null-string", "nullStrings",
                    "out", "the folder to write into",
                    "sstable-version", "version (sstableVersion in Spark)",
                    "topic", "the builder's topics",
                    "topic-pattern", "the builder's pattern");

    private static final Pattern OPTION = Pattern.compile("(?<![\\w-])--([a-z]+(?:-[a-z]+)*+)");
    private static final Pattern LINE = Pattern.compile(START + "--[^.\n]*\\.");

    private OptionNames() {}

    /** The line about the options that a message names; empty if it names none. */
    static String lineFor(String message) {
        String names =
                OPTION.matcher(message)
                        .results()
                        .map(found -> found.group(1))
                        .filter(option -> ALIKE.contains(option) || UNLIKE.containsKey(option))
                        .distinct()
                        .map(
                                option ->
                                        "--"
                                                + option
                                                + " is "
                                                + UNLIKE.getOrDefault(option, camelCase(option)))
                        .collect(Collectors.joining("; "));
        return names.isEmpty() ? "" : START + names + ".";
    }

    private static String camelCase(String option) {
        return Pattern.compile("-(.)")
                .matcher(option)
                .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
    }

    /** Removes such lines, also from the middle of text that quotes other messages. */
    static String strip(String text) {
        return LINE.matcher(text).replaceAll("");
    }
}
