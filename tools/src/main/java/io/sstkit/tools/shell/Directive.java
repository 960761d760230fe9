package io.sstkit.tools.shell;

import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What the shell does itself, as opposed to a query. */
enum Directive {
    DESCRIBE("[what]", "List the TABLES or KEYSPACES, or show the schema of one.", "DESC"),
    EXPAND("[ON|OFF]", "Print each value on a line of its own."),
    PAGING("[ON|OFF|rows]", "On a terminal, wait after each screenful."),
    TRACING("[ON|OFF]", "Tell what each query read."),
    USE("keyspace[.table]", "Move to a keyspace or table. A query's FROM does so too."),
    HELP("", "Show this.", "?"),
    EXIT("", "Leave, as Ctrl-D does.", "QUIT");

    private final String arguments;
    private final String meaning;
    private final String aliases;

    Directive(String arguments, String meaning) {
        this(arguments, meaning, "");
    }

    Directive(String arguments, String meaning, String aliases) {
        this.arguments = arguments;
        this.meaning = meaning;
        this.aliases = aliases;
    }

    /** The directive that a statement starts with; null for a query. */
    static @Nullable Directive of(CharSequence statement) {
        int end = 0;
        while (end < statement.length() && !Character.isWhitespace(statement.charAt(end))) {
            end++;
        }
        String word = statement.subSequence(0, end).toString();
        for (Directive directive : values()) {
            if (directive.name().equalsIgnoreCase(word)
                    || (end > 0 && directive.aliases.equalsIgnoreCase(word))) {
                return directive;
            }
        }
        return null;
    }

    String usage() {
        return (name() + " " + arguments).strip();
    }

    static String help() {
        StringJoiner lines = new StringJoiner("\n");
        lines.add(helpLine("SELECT ...;", "Any query of 'sstkit query'. It may span lines."));
        for (Directive directive : values()) {
            lines.add(helpLine(directive.usage(), directive.meaning));
        }
        return lines
                + "\n\n"
                + "Tab completes a word, Ctrl-R searches the history, and Ctrl-C stops a query.";
    }

    private static String helpLine(String usage, String meaning) {
        return String.format(Locale.ROOT, "%-22s%s", usage, meaning);
    }
}
