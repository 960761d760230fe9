package io.sstkit.ingest.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.display.Human;
import io.sstkit.core.display.ShellWords;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Expected;
import io.sstkit.core.text.Syntax;
import io.sstkit.ingest.mapping.DroppedField;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import io.sstkit.ingest.mapping.FieldTarget;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.ingest.mapping.ValueBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the fields of delimited records into drafts. For one thread. */
public final class CsvDecoder {
    /** Common words for null. Each may also be a real value, so they only prompt advice. */
    private static final List<String> NULL_WORDS =
            List.of("null", "none", "nil", "na", "n/a", "#n/a", "-", "\\n");

    final CsvScanner scanner;

    /** The field that the last failure was about, or -1. */
    int failedField;

    private final Dialect dialect;
    private final Syntax syntax;
    private final FieldBinder binder;
    private final TextOptions options;
    private final FieldTarget[][] targets;

    /** For each field that goes to one place and needs nothing else, that place. */
    private final @Nullable FieldTarget[] soleTargets;

    private final boolean[] mustBeBlank;
    private final @Nullable DroppedField[] strays;
    private int required;
    private final byte[][] nullStrings;
    private final boolean emptyIsNull;
    private final boolean quotesMarkers;
    private @Nullable Unescaper unescaper;

    /** A decoder for records without a header, whose fields the mapping takes by position. */
    public static CsvDecoder byPosition(Dialect dialect, FieldBinder binder) {
        return new CsvDecoder(dialect, binder, Header.byPosition(binder));
    }

    /** A null among the fields is one that has no name, and so must stay blank. */
    CsvDecoder(Dialect dialect, FieldBinder binder, List<@Nullable FieldBinding> fields) {
        this.scanner = new CsvScanner(dialect);
        this.dialect = dialect;
        this.binder = binder;
        this.syntax = dialect.syntax();
        this.options =
                syntax == Syntax.USUAL
                        ? binder.text()
                        : binder.text().withSyntax(syntax, dialect.nullStrings());
        this.targets = new FieldTarget[fields.size()][];
        this.soleTargets = new FieldTarget[fields.size()];
        this.mustBeBlank = new boolean[fields.size()];
        this.strays = new DroppedField[fields.size()];
        int named = 0;
        for (int i = 0; i < targets.length; i++) {
            FieldBinding field = fields.get(i);
            targets[i] = (field == null ? FieldBinding.NONE : field).targets();
            mustBeBlank[i] = field == null && !binder.mapping().ignoreExtraFields();
            strays[i] =
                    mustBeBlank[i] ? null : (field == null ? binder.bind(null, i) : field).stray();
            soleTargets[i] = targets[i].length == 1 && strays[i] == null ? targets[i][0] : null;
            named = field == null ? named : i + 1;
        }
        this.required = named;
        this.emptyIsNull = dialect.nullStrings().contains("");
        this.quotesMarkers =
                String.join("", dialect.nullStrings())
                        .contains(dialect.format().getDelimiterString());
        this.nullStrings =
                dialect.nullStrings().stream()
                        .filter(word -> !word.isEmpty())
                        .map(word -> word.getBytes(UTF_8))
                        .toArray(byte[][]::new);
    }

    /** Null unless the dialect and the mapping are plain enough for records to go in blocks. */
    @Nullable BlockDecoder newBlockDecoder(RepeatedHeader repeated) {
        boolean isPlain =
                BlockScanner.canScan(dialect, targets.length)
                        && syntax != Syntax.POSTGRES
                        && emptyIsNull
                        && nullStrings.length == 0
                        && IntStream.range(0, targets.length)
                                .noneMatch(
                                        field -> mustBeBlank[field] || targets[field].length > 1);
        FieldTarget[] used = Stream.of(targets).flatMap(Stream::of).toArray(FieldTarget[]::new);
        ValueBlock block = isPlain ? ValueBlock.of(used, binder) : null;
        return block == null ? null : new BlockDecoder(dialect, targets, block, options, repeated);
    }

    /** Has it take records that end after any field, as a key that names only a prefix does. */
    public CsvDecoder allowingFewerFields() {
        required = 1;
        return this;
    }

    /** Decodes bytes that hold exactly one record, or throws a {@link MalformedValueException}. */
    public void decode(byte[] bytes, int offset, int length, MutationBuilder draft) {
        scanner.open(bytes, offset, offset + length);
        if (!scanner.next()) {
            throw new MalformedValueException("expected a line of CSV, found nothing");
        }
        decodeScanned(draft);
        if (scanner.next()) {
            throw new MalformedValueException("expected one line of CSV, found several");
        }
    }

    /** Decodes the record that the scanner is at. */
    void decodeScanned(MutationBuilder draft) {
        failedField = -1;
        int count = scanner.fieldCount();
        if (scanner.flaw() != null || count != required) {
            checkShape();
        }
        binder.putConstants(draft);
        for (int field = 0; field < Math.min(count, targets.length); field++) {
            failedField = field;
            FieldTarget target = soleTargets[field];
            int start = scanner.start(field);
            int length = scanner.length(field);
            if (target == null
                    || length == 0
                    || scanner.hasEscapes(field)
                    || scanner.text()[start] == ' '
                    || (nullStrings.length > 0 && isNullMarker(field, target))) {
                putAnyField(field, draft);
                continue;
            }
            try {
                target.putText(scanner.text(), start, length, options, draft);
            } catch (MalformedValueException e) {
                throw target.explain(withAdvice(e, field));
            }
        }
        failedField = -1;
    }

    private void putAnyField(int field, MutationBuilder draft) {
        for (FieldTarget target : targets[field]) {
            try {
                put(field, target, draft);
            } catch (MalformedValueException e) {
                throw target.explain(withAdvice(e, field));
            }
        }
        DroppedField stray = strays[field];
        if (stray != null && !scanner.isWhitespace(field)) {
            draft.drop(stray);
        }
        if (mustBeBlank[field] && !scanner.isWhitespace(field)) {
            throw new MalformedValueException(
                    "field "
                            + (field + 1)
                            + " has a value, but neither a name nor a column. Give it one with"
                            + " --mapping, or drop it with --ignore-extra-fields");
        }
    }

    private MalformedValueException withAdvice(MalformedValueException failure, int field) {
        String word =
                new String(
                        scanner.text(),
                        scanner.start(field),
                        Math.min(scanner.length(field), 8),
                        UTF_8);
        return NULL_WORDS.contains(word.toLowerCase(Locale.ROOT))
                ? new MalformedValueException(
                        failure.getMessage()
                                + ". If that means no value, give --null-string "
                                + ShellWords.quote(word),
                        failure)
                : failure;
    }

    private void checkShape() {
        CsvScanner.Flaw flaw = scanner.flaw();
        if (flaw != null) {
            throw new MalformedValueException(
                    switch (flaw) {
                        case UNCLOSED_QUOTE -> "a quote opens here and is never closed";
                        case TOO_MANY_FIELDS ->
                                "a record may have at most " + CsvScanner.MAX_FIELDS + " fields";
                        case TEXT_AFTER_QUOTE ->
                                "a field in quotes starts here and has more text after its closing"
                                        + " quote. Close it, and double each quote inside it; if they"
                                        + " are escaped by backslashes, give --dialect or --escape";
                    });
        }
        int count = scanner.fieldCount();
        while (count > targets.length && scanner.isWhitespace(count - 1)) {
            count--;
        }
        if (count == 1 && required > 1) {
            // This is a footer, a note, or a record with another delimiter. Quote it, so that the
            // user sees which.
            throw Expected.but(
                    Human.count(required, "field"),
                    scanner.text(),
                    scanner.recordStart(),
                    scanner.recordEnd() - scanner.recordStart());
        }
        // Extra fields are never dropped after a header:
        // they show a delimiter that lacks its quotes.

        if (count < required || count > targets.length) {
            throw new MalformedValueException(
                    "expected "
                            + Human.count(required, "field")
                            + ", found "
                            + scanner.fieldCount()
                            + (count < required
                                    ? ""
                                    : ". A value that holds the delimiter must stand in quotes"));
        }
    }

    private void put(int field, FieldTarget target, MutationBuilder draft) {
        byte[] text = scanner.text();
        int start = scanner.start(field);
        int length = scanner.length(field);
        if (nullStrings.length > 0 && isNullMarker(field, target)) {
            // PostgreSQL's marker means null. In other dialects a marker means a blank.
            if (syntax == Syntax.POSTGRES) {
                target.putNull(draft);
            } else {
                target.putBlank(draft);
            }
        } else if ((length == 0 || text[start] == ' ') && isBlank(field, target.type())) {
            target.putBlank(draft);
        } else if (scanner.hasEscapes(field)) {
            ByteWriter value = unescape(field);
            target.putText(value.array(), 0, value.size(), options, draft);
        } else {
            target.putText(text, start, length, options, draft);
        }
    }

    /** Quotes and spaces mean something only where the value may be any text. */
    private boolean isBlank(int field, CqlType type) {
        if (type.isEmptyOrdinary()) {
            return emptyIsNull && scanner.length(field) == 0 && !scanner.isQuoted(field);
        }
        // An empty field is a value in two cases: PostgreSQL's empty hstore, and cqlsh's duration
        // of zero.
        boolean spellsValue =
                type.kind() == CqlType.Kind.MAP
                        ? syntax == Syntax.POSTGRES
                        : type.kind() == CqlType.Kind.DURATION && syntax == Syntax.CQLSH;
        return (emptyIsNull || !spellsValue) && scanner.isWhitespace(field);
    }

    /** cqlsh escapes and quotes its marker as it does any text. */
    private boolean isNullMarker(int field, FieldTarget target) {
        boolean isText = scanner.isQuoted(field) && target.type().isEmptyOrdinary();
        if (syntax != Syntax.CQLSH) {
            return !isText
                    && isAmongMarkers(scanner.text(), scanner.start(field), scanner.length(field));
        }
        if (isText && !quotesMarkers) {
            return false;
        }
        if (isAmongMarkers(scanner.text(), scanner.start(field), scanner.length(field))) {
            return true;
        }
        ByteWriter value = scanner.hasEscapes(field) ? unescape(field) : null;
        return value != null && isAmongMarkers(value.array(), 0, value.size());
    }

    private boolean isAmongMarkers(byte[] text, int start, int length) {
        for (byte[] word : nullStrings) {
            if (Bytes.equal(word, 0, word.length, text, start, length)) {
                return true;
            }
        }
        return false;
    }

    private ByteWriter unescape(int field) {
        if (unescaper == null) {
            unescaper = new Unescaper(dialect);
        }
        return unescaper.decode(
                scanner.text(),
                scanner.start(field),
                scanner.length(field),
                scanner.isQuoted(field));
    }

    /** The values of the record that the scanner is at, as a header's names. */
    List<String> names() {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < scanner.fieldCount(); i++) {
            names.add(
                    scanner.hasEscapes(i)
                            ? unescape(i).toString()
                            : new String(
                                    scanner.text(), scanner.start(i), scanner.length(i), UTF_8));
        }
        return names;
    }

    /**
     * Whether the record is a spreadsheet's empty row: delimiters, and at most spaces between them.
     * PostgreSQL writes no such line, unless the table has a row of empty strings.
     */
    boolean isEmptyRow() {
        if (syntax == Syntax.POSTGRES) {
            return false;
        }
        for (int field = 0; field < scanner.fieldCount(); field++) {
            if (!scanner.isWhitespace(field)
                    || (scanner.isQuoted(field) && scanner.length(field) > 0)) {
                return false;
            }
        }
        return scanner.flaw() == null;
    }
}
