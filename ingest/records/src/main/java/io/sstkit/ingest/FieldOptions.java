package io.sstkit.ingest;

import static io.sstkit.core.error.InvalidRequestException.oneOf;

import io.sstkit.core.api.Internal;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.ingest.csv.CsvSyntax;
import io.sstkit.ingest.mapping.Nulls;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How the fields of records are spelled, and what those without a value do. Immutable: each method
 * returns a changed copy.
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public final class FieldOptions {
    /** RFC 4180 and ISO 8601. A blank field leaves its column as it is, and a null deletes it. */
    public static final FieldOptions DEFAULT =
            new FieldOptions(
                    new CsvSyntax("rfc4180", null, null, null, List.of()),
                    Nulls.BY_FORMAT,
                    Function.identity());

    private final CsvSyntax csv;
    private final Nulls nulls;

    /**
     * What the user has changed. It is applied last, so that it overrides the dialect's spelling.
     */
    private final Function<TextOptions, TextOptions> changes;

    private FieldOptions(CsvSyntax csv, Nulls nulls, Function<TextOptions, TextOptions> changes) {
        this.csv = csv;
        this.nulls = nulls;
        this.changes = changes;
    }

    /** Whose CSV it is: rfc4180, dsbulk, cqlsh, cqlsh-legacy or postgres. */
    public FieldOptions dialect(String name) {
        return withCsv(
                new CsvSyntax(name, csv.delimiter(), csv.quote(), csv.escape(), csv.nullStrings()));
    }

    /** What separates fields; null for what a header shows, or else the dialect's. */
    public FieldOptions delimiter(@Nullable String text) {
        return withCsv(
                new CsvSyntax(csv.name(), text, csv.quote(), csv.escape(), csv.nullStrings()));
    }

    /** The character that quotes fields, or {@code none}; null for the dialect's. */
    public FieldOptions quote(@Nullable String character) {
        return withCsv(
                new CsvSyntax(
                        csv.name(), csv.delimiter(), character, csv.escape(), csv.nullStrings()));
    }

    /** The escape character, or {@code none}; null for the dialect's. */
    public FieldOptions escape(@Nullable String character) {
        return withCsv(
                new CsvSyntax(
                        csv.name(), csv.delimiter(), csv.quote(), character, csv.nullStrings()));
    }

    /** The texts that make a CSV field blank, such as NULL. */
    public FieldOptions nullStrings(List<String> texts) {
        return withCsv(
                new CsvSyntax(
                        csv.name(),
                        csv.delimiter(),
                        csv.quote(),
                        csv.escape(),
                        List.copyOf(texts)));
    }

    /** What both blanks and nulls do to their column: unset or delete. */
    public FieldOptions nulls(String what) {
        return new FieldOptions(
                csv, oneOf("--nulls", what, List.of(Nulls.UNSET, Nulls.DELETE)), changes);
    }

    /** Settles 1,234 and 03/04/2026 and the names of months. */
    public FieldOptions locale(Locale locale) {
        return change(text -> text.withLocale(locale));
    }

    /** The zone of times that name none. Default: UTC. */
    public FieldOptions timeZone(ZoneId zone) {
        return change(text -> text.withTimeZone(zone));
    }

    /** The unit of a time that is a bare number. */
    public FieldOptions epochUnit(TimeUnit unit) {
        return change(text -> text.withEpochUnit(unit));
    }

    /** What such numbers count from. Default: 1970. */
    public FieldOptions epoch(OffsetDateTime start) {
        return change(text -> text.withEpoch(start));
    }

    /** How dates and timestamps are written, such as dd/MM/yyyy. */
    public FieldOptions dateFormat(String pattern) {
        return change(text -> text.withDateFormat(pattern));
    }

    /** How times of day are written, such as HHmmss. */
    public FieldOptions timeFormat(String pattern) {
        return change(text -> text.withTimeFormat(pattern));
    }

    private FieldOptions withCsv(CsvSyntax changed) {
        return new FieldOptions(changed, nulls, changes);
    }

    private FieldOptions change(UnaryOperator<TextOptions> change) {
        return new FieldOptions(csv, nulls, changes.andThen(change));
    }

    /**
     * How lines of CSV are split.
     *
     * @hidden
     */
    @Internal
    public CsvSyntax csv() {
        return csv;
    }

    /**
     * How values are read from text.
     *
     * @hidden
     */
    @Internal
    public TextOptions text() {
        return changes.apply(csv.textDefaults());
    }

    /**
     * What fields without a value do.
     *
     * @hidden
     */
    @Internal
    public Nulls nulls() {
        return nulls;
    }
}
