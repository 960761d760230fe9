package io.sstkit.core.error;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Lets one message serve the command and programs alike. The library spells every setting as the
 * command's option. A failure then gains a last line that gives the names which programs use.
 */
final class OptionNames {
    private static final String START = "\nIn a program, ";

    /** The options whose setting has the same name in camel case. */
    private static final Set<String> ALIKE =
            Set.of(
                    ("accept-late accept-loss accept-missing allow-old-writes as-of backup bootstrap-server compression"
                                    + " consumer-config date-format delete delete-retention dialect drop dump-table encoding epoch-unit escape"
                                    + " field-type fix-write-times format from group header ignore-extra-fields immutable-fields infer-row-times"
                                    + " key key-format key-schema locale mapping max-errors max-outage memory message node-stopped nulls"
                                    + " on-collision on-missing-key on-publish op-field optional-fields outbox partitioner quote repeated-header"
                                    + " replication ring schema schema-registry set skip-lines skip-loaded snapshot table threads"
                                    + " time-zone timestamp timestamp-from-name to-schema topic-ended ttl ttl-from value-format value-schema"
                                    + " whole-old-rows whole-table")
                            .split(" "));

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
