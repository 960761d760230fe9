package io.sstkit.tools.load;

import static io.sstkit.tools.cli.OptionValues.refusal;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.type.TextOptions;
import io.sstkit.ingest.csv.CsvOptions;
import io.sstkit.ingest.csv.CsvOptions.Heading;
import io.sstkit.ingest.csv.Dialect;
import io.sstkit.ingest.csv.Dialect.Escapes;
import io.sstkit.tools.cli.SchemaOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how delimited text is spelled, as a mixin. */
final class DialectOptions {
    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            description =
                    "Whose CSV it is: rfc4180 (the default), dsbulk, cqlsh, cqlsh-legacy (on Python"
                            + " before 3.10) or postgres (COPY's text format).")
    private String name = "rfc4180";

    @Option(
            names = "--delimiter",
            paramLabel = "TEXT",
            description =
                    "What separates fields; \\t or tab for a tab. Default: as the header shows.")
    private @Nullable String delimiter;

    @Option(
            names = "--quote",
            paramLabel = "CHAR",
            description = "What fields are quoted with, or none. Default: \".")
    private @Nullable String quote;

    @Option(
            names = "--escape",
            paramLabel = "CHAR",
            description = "The escape character, or none. Default: none; quotes are doubled.")
    private @Nullable String escape;

    @Option(
            names = "--comment",
            paramLabel = "CHAR",
            description = "Skip the lines that start with this.")
    private @Nullable String comment;

    @Option(
            names = {"--null-string", "--null"},
            paramLabel = "TEXT",
            description = "A field that reads so is blank, such as NULL or N/A. May be repeated.")
    private List<String> nullStrings = new ArrayList<>();

    @Option(names = "--trim", description = "Drop the spaces around text that is not in quotes.")
    private boolean trim;

    @Option(
            names = "--header",
            description = "The first line is a header, even if it names no column.")
    private boolean header;

    @Option(
            names = "--no-header",
            description =
                    "There is no header: fields follow --mapping, or else the order of CREATE"
                            + " TABLE.")
    private boolean noHeader;

    @Option(
            names = "--repeated-header",
            paramLabel = "WHAT",
            description =
                    "What to do with a line that repeats the header and would also pass as a"
                            + " record: skip, load or refuse. Default: refuse.")
    private CsvOptions.Repeats repeats = CsvOptions.Repeats.REFUSE;

    CsvOptions csv(SchemaOptions table) {
        Dialect dialect =
                switch (preset()) {
                    case "rfc4180" -> Dialect.RFC_4180;
                    case "dsbulk" -> Dialect.backslashed(Escapes.IN_QUOTES);
                    case "cqlsh" -> Dialect.backslashed(Escapes.CQLSH);
                    case "cqlsh-legacy" -> Dialect.backslashed(Escapes.CQLSH_LEGACY);
                    case "postgres" -> Dialect.postgresText();
                    default ->
                            throw refusal(
                                    "--dialect",
                                    name,
                                    "rfc4180, dsbulk, cqlsh, cqlsh-legacy or postgres");
                };
        // cqlsh writes columns in the order of SELECT *, which is the default.
        List<String> order = noHeader && !isCqlsh() ? table.declaredColumns() : List.of();
        return new CsvOptions(
                dialect.with(this::adjust).withNullStrings(nullStrings),
                delimiter == null,
                heading(),
                order,
                repeats);
    }

    private CSVFormat.Builder adjust(CSVFormat.Builder format) {
        if (delimiter != null) {
            format.setDelimiter(
                    delimiter.equalsIgnoreCase("tab") ? "\t" : delimiter.replace("\\t", "\t"));
        }
        if (quote != null) {
            format.setQuote(character("--quote", quote));
        }
        if (escape != null) {
            format.setEscape(character("--escape", escape));
        }
        if (comment != null) {
            format.setCommentMarker(character("--comment", comment));
        }
        return format.setIgnoreSurroundingSpaces(trim);
    }

    private static @Nullable Character character(String option, String given) {
        if (given.isEmpty() || given.equalsIgnoreCase("none")) {
            return null;
        }
        if (given.length() > 1) {
            throw refusal(option, given, "one character, or none");
        }
        return given.charAt(0);
    }

    private Heading heading() {
        if (header && noHeader) {
            throw new InvalidRequestException("give --header or --no-header, not both.");
        }
        return header
                ? Heading.PRESENT
                : noHeader ? Heading.ABSENT : isCqlsh() ? Heading.OPTIONAL : Heading.FIND;
    }

    boolean fieldsHaveNames() {
        return heading() == Heading.FIND || heading() == Heading.PRESENT;
    }

    /** How that tool spells values. */
    TextOptions textDefaults() {
        if (preset().equals("dsbulk")) {
            return TextOptions.DEFAULT.withBase64Blobs(true).withLocale(Locale.US);
        }
        return isCqlsh()
                ? TextOptions.DEFAULT.withEpochUnit(TimeUnit.MILLISECONDS)
                : TextOptions.DEFAULT;
    }

    private boolean isCqlsh() {
        return preset().startsWith("cqlsh");
    }

    private String preset() {
        return name.toLowerCase(Locale.ROOT);
    }
}
