package io.sstkit.ingest.csv;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.Column;
import io.sstkit.ingest.csv.CsvOptions.Heading;
import io.sstkit.ingest.input.DeclaredField;
import io.sstkit.ingest.input.Lines;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.Nulls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * Works out an input's header and delimiter from the names that the table and the mapping expect,
 * so that nothing is guessed from what the data looks like.
 */
final class HeaderSearch {
    private static final int MAX_LINES_ABOVE = 100;
    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");

    /** One line, read with one delimiter. It is complete if it names the whole partition key. */
    record Candidate(
            Dialect dialect, List<String> names, int start, int end, int known, boolean complete) {}

    private final CsvOptions options;
    private final FieldBinder binder;
    private final byte[] text;
    private final String input;
    private final long firstLine;

    HeaderSearch(
            CsvOptions options, FieldBinder binder, byte[] text, String input, long firstLine) {
        this.options = options;
        this.binder = binder;
        this.text = text;
        this.input = input;
        this.firstLine = firstLine;
    }

    Header find() {
        Candidate first = firstLine();
        if (first == null) {
            return new Header(options.dialect(), binder, List.of(), List.of(), 0, 0);
        }
        Heading heading = options.heading();
        if (!binder.mapping().byName() && binder.mapping().rules().isEmpty()) {
            List<List<Candidate>> readings =
                    dialects().stream().map(dialect -> lines(dialect, MAX_LINES_ABOVE)).toList();
            return HeaderGuess.among(readings, heading, binder);
        }
        if (binder.mapping().isPositional()) {
            return forPositions(first);
        }
        if (heading == Heading.ABSENT || (heading == Heading.OPTIONAL && !namesColumns(first))) {
            return withoutHeader(first, inColumnOrder());
        }
        Candidate best = bestLine();
        if (best == null && heading != Heading.PRESENT) {
            throw failure(
                    first.start(),
                    "no line names the columns of "
                            + binder.schema().cqlName()
                            + ", which are "
                            + binder.schema().selectAllColumns()
                            + ".\n"
                            + adviceWithoutHeader());
        }
        Header header = withHeader(best == null ? first : best, binder);
        refuseRecordsAbove(header);
        return header;
    }

    private String adviceWithoutHeader() {
        boolean hasZeroBytes = IntStream.range(0, text.length).anyMatch(at -> text[at] == 0);
        return hasZeroBytes
                ? "It has zero bytes, as UTF-16 does: give --encoding UTF-16LE or UTF-16BE"
                : "Add a header, give its names a --mapping, or give --no-header to take the fields"
                        + " in the order of CREATE TABLE";
    }

    /**
     * Sorting or joining files can move a header down. The lines above it are then records, which
     * must not be skipped as a title.
     */
    private void refuseRecordsAbove(Header header) {
        List<Candidate> above =
                header.start() == 0
                        ? List.of()
                        : lines(header.dialect(), MAX_LINES_ABOVE).stream()
                                .filter(line -> line.start() < header.start())
                                .toList();
        if (above.stream().anyMatch(line -> mayBeRecord(line, header))) {
            throw failure(
                    header.start(),
                    "this is the header, but records stand above it. Move it to the top, or give"
                            + " --skip-lines "
                            + (lineOf(header.start()) - 1)
                            + " to leave them out");
        }
    }

    private FieldBinder inColumnOrder() {
        List<String> order =
                options.columnOrder().isEmpty()
                        ? binder.schema().selectAllColumns().stream().map(Column::name).toList()
                        : options.columnOrder();
        Mapping mapping = binder.mapping().forFieldsInOrder(binder.withoutComputed(order));
        if (mapping == null) {
            throw new InvalidRequestException(
                    "without a header, fields have no names: map them by position, such as"
                            + " --mapping '0=id, 1=name'.");
        }
        return binder.with(
                binder.mapping().ignoreExtraFields() ? mapping.ignoringExtraFields() : mapping);
    }

    /**
     * Positions say nothing of a header, so the first line must show what it is, or the user must.
     */
    private Header forPositions(Candidate first) {
        Heading heading = options.heading();
        if (heading == Heading.PRESENT || (heading != Heading.ABSENT && namesColumns(first))) {
            return withHeader(first, binder);
        }
        Header none = withoutHeader(first, binder);
        if (heading == Heading.FIND && !isEvidentlyData(first, none)) {
            throw failure(
                    first.start(),
                    "this line may be a header or a record, and the mapping goes by position. Give"
                            + " --header or --no-header");
        }
        return none;
    }

    private boolean namesColumns(Candidate line) {
        FieldBinder byName = binder.with(Mapping.BY_NAME);
        return byName.missingKey(known(line.names(), byName)) == null;
    }

    /** A title has one field, however a spreadsheet pads it. */
    private boolean mayBeRecord(Candidate line, Header layout) {
        long filled = line.names().stream().filter(name -> !name.isBlank()).count();
        return filled >= Math.min(2, layout.boundFields().size())
                ? decodes(line, layout)
                : isEvidentlyData(line, layout);
    }

    private boolean decodes(Candidate line, Header layout) {
        try {
            layout.newDecoder()
                    .decode(
                            text,
                            line.start(),
                            line.end() - line.start(),
                            binder.newDraft(Nulls.BY_FORMAT));
            return true;
        } catch (MalformedValueException e) {
            return false;
        }
    }

    private boolean isEvidentlyData(Candidate line, Header layout) {
        if (!decodes(line, layout)) {
            return false;
        }
        // A header would also fit text columns, so only a value of another type shows that the line
        // is data.
        for (int i = 0; i < Math.min(layout.fields().size(), line.names().size()); i++) {
            FieldBinding field = layout.fields().get(i);
            if (field != null
                    && !line.names().get(i).isBlank()
                    && Arrays.stream(field.targets())
                            .anyMatch(target -> !target.type().isEmptyOrdinary())) {
                return true;
            }
        }
        return false;
    }

    /** If extra fields may be dropped, the first record shows how many there are. */
    private Header withoutHeader(Candidate first, FieldBinder positional) {
        List<@Nullable FieldBinding> fields = Header.byPosition(positional);
        while (positional.mapping().ignoreExtraFields() && fields.size() < first.names().size()) {
            fields.add(FieldBinding.NONE);
        }
        return checked(new Header(first.dialect(), positional, fields, List.of(), 0, 0));
    }

    private Header withHeader(Candidate line, FieldBinder bound) {
        List<@Nullable FieldBinding> fields = new ArrayList<>();
        try {
            for (String name : line.names()) {
                fields.add(
                        name.isBlank()
                                ? findUnnamed(bound, fields.size())
                                : bound.bind(name, fields.size()));
            }
        } catch (MalformedValueException e) {
            boolean isGarbled = String.join("", line.names()).indexOf('\uFFFD') >= 0;
            throw new SstkitException(
                    at(line.start())
                            + e.getMessage()
                            + (isGarbled
                                    ? "\n"
                                            + "The header is not UTF-8: name its encoding with"
                                            + " --encoding."
                                    : ""),
                    e);
        }
        return checked(
                new Header(spaced(line), bound, fields, line.names(), line.start(), line.end()));
    }

    private static @Nullable FieldBinding findUnnamed(FieldBinder bound, int position) {
        FieldBinding mapped = bound.find(null, position);
        return mapped != null ? mapped : bound.find(DeclaredField.unnamed(position), position);
    }

    /** A header written as {@code a, b, c} shows that the space belongs to the delimiter. */
    private static Dialect spaced(Candidate line) {
        List<String> names = line.names();
        boolean isSpaced =
                names.size() > 1
                        && !names.get(0).startsWith(" ")
                        && names.stream().skip(1).allMatch(name -> name.startsWith(" "));
        return isSpaced
                ? line.dialect().with(format -> format.setIgnoreSurroundingSpaces(true))
                : line.dialect();
    }

    private Header checked(Header header) {
        try {
            header.binder().checkComplete(header.boundFields());
        } catch (MalformedValueException e) {
            throw new SstkitException(at(header.start()) + e.getMessage(), e);
        }
        Column key = header.binder().missingKey(header.boundFields());
        if (key != null) {
            throw failure(
                    header.start(),
                    "no field goes to the key column "
                            + key
                            + ". Name one for it, or give it one with --mapping");
        }
        return header;
    }

    /**
     * The first record, read with the delimiter that splits it as expected; null if there is none.
     */
    private @Nullable Candidate firstLine() {
        int expected =
                binder.mapping().isPositional()
                        ? Header.byPosition(binder).size()
                        : binder.schema().selectAllColumns().size();
        Candidate best = null;
        for (Dialect dialect : dialects()) {
            for (Candidate line : lines(dialect, 1)) {
                boolean fitsBetter =
                        best == null
                                || (best.names().size() != expected
                                        && (line.names().size() == expected
                                                || (best.names().size() == 1
                                                        && line.names().size() > 1)));
                best = fitsBetter ? line : best;
            }
        }
        return best;
    }

    /** The first of the lines that name the most columns; null if none names any. */
    private @Nullable Candidate bestLine() {
        // Nearly always it is the first line, and there is no need to look further.
        for (int limit : new int[] {1, MAX_LINES_ABOVE}) {
            Candidate best = null;
            for (Dialect dialect : dialects()) {
                for (Candidate line : lines(dialect, limit)) {
                    best = line.known() > (best == null ? 0 : best.known()) ? line : best;
                }
            }
            if (limit > 1
                    || (best != null && best.complete() && best.known() == best.names().size())) {
                return best;
            }
        }
        return null;
    }

    private List<Dialect> dialects() {
        List<Dialect> dialects = new ArrayList<>(List.of(options.dialect()));
        CSVFormat given = options.dialect().format();
        for (String delimiter : options.findsDelimiter() ? DELIMITERS : List.<String>of()) {
            int c = delimiter.charAt(0);
            boolean isTaken =
                    c == options.dialect().quote()
                            || c == options.dialect().escape()
                            || c == options.dialect().comment();
            if (!isTaken && !delimiter.equals(given.getDelimiterString())) {
                dialects.add(options.dialect().with(format -> format.setDelimiter(delimiter)));
            }
        }
        return dialects;
    }

    /** The first records that are not empty, up to the first that is a header beyond doubt. */
    private List<Candidate> lines(Dialect dialect, int limit) {
        List<Candidate> lines = new ArrayList<>();
        CsvDecoder decoder = new CsvDecoder(dialect, binder, List.of());
        CsvScanner scanner = decoder.scanner;
        scanner.open(text, 0, text.length);
        while (lines.size() < limit && scanner.next()) {
            if (decoder.isEmptyRow()) {
                continue;
            }
            int start = scanner.recordStart();
            List<String> names = List.of("");
            if (scanner.flaw() == null) {
                names = decoder.names();
            } else {
                // A title is not CSV, and its quotes need not pair up.
                scanner.open(text, Lines.next(text, start, text.length), text.length);
            }
            List<FieldBinding> known = known(names, binder);
            boolean complete = binder.missingKey(known) == null;
            lines.add(
                    new Candidate(
                            dialect, names, start, scanner.position(), known.size(), complete));
            if (complete && known.size() > 1) {
                break;
            }
        }
        return lines;
    }

    private static List<FieldBinding> known(List<String> names, FieldBinder binder) {
        return names.stream().map(name -> binder.find(name, -1)).filter(Objects::nonNull).toList();
    }

    private SstkitException failure(int position, String reason) {
        return new SstkitException(at(position) + reason + ".");
    }

    private String at(int position) {
        return input + ", line " + lineOf(position) + ": ";
    }

    private long lineOf(int position) {
        return firstLine + Lines.countBreaks(text, 0, position);
    }
}
