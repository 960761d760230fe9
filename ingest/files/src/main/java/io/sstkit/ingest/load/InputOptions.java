package io.sstkit.ingest.load;

import static io.sstkit.core.error.InvalidRequestException.oneOf;
import static io.sstkit.core.error.InvalidRequestException.within;
import static io.sstkit.core.error.InvalidRequestException.wrongValue;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.FieldOptions;
import io.sstkit.ingest.csv.CsvOptions;
import io.sstkit.ingest.csv.CsvOptions.Heading;
import io.sstkit.ingest.csv.CsvSyntax;
import io.sstkit.ingest.mapping.DsbulkMapping;
import io.sstkit.ingest.mapping.GeneratedKey;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.RecordOperation;
import io.sstkit.ingest.mapping.TableMappings;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * How inputs are read, and what their records mean. Each method changes this object and returns it;
 * {@link LoadOptions.Builder#build} takes a copy. Null stands for the default.
 */
public final class InputOptions {

    private @Nullable Format format;
    private Charset encoding = StandardCharsets.UTF_8;
    private long skipLines;
    private @Nullable String dumpTable;
    private FieldOptions fields = FieldOptions.DEFAULT;
    private @Nullable String comment;

    private boolean trim;
    private @Nullable Heading heading;
    private CsvOptions.Repeats repeats = CsvOptions.Repeats.REFUSE;
    private final List<String> mappings = new ArrayList<>();
    private final List<String> assignments = new ArrayList<>();
    private boolean ignoreExtraFields;
    private boolean inferRowTimes;
    private boolean delete;
    private @Nullable String operationField;
    private @Nullable String ttlField;
    private OptionalLong ttl = OptionalLong.empty();

    /** Starts with the defaults. */
    public InputOptions() {}

    /** csv, tsv, json, avro or parquet. Default: as each input's name or start shows. */
    public InputOptions format(@Nullable String name) {
        format =
                name == null
                        ? null
                        : oneOf(
                                "--format",
                                name.replaceFirst("(?i)^(jsonl|ndjson)$", "json"),
                                List.of(Format.values()));
        return this;
    }

    /** That of text without a byte order mark. Default: UTF-8. */
    public InputOptions encoding(Charset charset) {
        encoding = charset;
        return this;
    }

    /** Passes over the first lines of each input. */
    public InputOptions skipLines(long count) {
        if (count < 0) {
            throw wrongValue("--skip-lines", Long.toString(count), "0 or more");
        }
        skipLines = count;
        return this;
    }

    /** The table to take from a pg_dump file, as {@code schema.name}. Default: the namesake. */
    public InputOptions dumpTable(@Nullable String name) {
        dumpTable = name;
        return this;
    }

    /** How fields are spelled, and what those without a value do. */
    public InputOptions fields(FieldOptions options) {
        fields = options;
        return this;
    }

    /** Skips the lines of CSV that start with this character. */
    public InputOptions comment(@Nullable String character) {
        comment = character;
        return this;
    }

    /** Whether the spaces around text that is not in quotes are dropped. */
    public InputOptions trim(boolean trims) {
        trim = trims;
        return this;
    }

    /** Whether the first line is a header. Default: the header is searched for. */
    public InputOptions header(boolean isPresent) {
        heading = isPresent ? Heading.PRESENT : Heading.ABSENT;
        return this;
    }

    /** For a line that repeats the header and could be a record: skip, load or refuse. */
    public InputOptions repeatedHeader(String what) {
        repeats = oneOf("--repeated-header", what, List.of(CsvOptions.Repeats.values()));
        return this;
    }

    /**
     * Which field goes to which column, in dsbulk's syntax. Default: by name. After a table's name
     * and a colon, it is for that table alone.
     */
    public InputOptions mapping(@Nullable String pairs) {
        if (pairs == null) {
            mappings.clear();
        } else {
            mappings.add(pairs);
        }
        return this;
    }

    /**
     * Computes a column in CQL, as in {@code day = to_date(at)}. Call it once for each column.
     * After a table's name and a colon, it is for that table alone.
     */
    public InputOptions set(String assignment) {
        assignments.add(assignment);
        return this;
    }

    /** Whether fields that match no column are dropped. */
    public InputOptions ignoreExtraFields(boolean drops) {
        ignoreExtraFields = drops;
        return this;
    }

    /** Whether a row that has no times of its own takes those of its newest cell. */
    public InputOptions inferRowTimes(boolean infers) {
        inferRowTimes = infers;
        return this;
    }

    /** Whether each record is the key of a row, a range or a partition to delete. */
    public InputOptions delete(boolean deletes) {
        delete = deletes;
        return this;
    }

    /** The field that says insert, update or delete for each record. */
    public InputOptions opField(@Nullable String field) {
        operationField = field;
        return this;
    }

    /** In seconds, for records that give none. Default: the table's. */
    public InputOptions ttl(long seconds) {
        ttl = OptionalLong.of(within("ttl", seconds, 0, Times.MAX_TTL));
        return this;
    }

    /**
     * The field whose time starts each record's TTL, and is its write time unless the mapping or
     * the file's name gives one.
     */
    public InputOptions ttlFrom(@Nullable String field) {
        ttlField = field;
        return this;
    }

    Reading reading(
            List<TableSchema> tables,
            Supplier<List<String>> declaredColumns,
            boolean timeFromName) {
        CsvSyntax syntax = fields.csv();
        Heading head =
                heading != null ? heading : syntax.isCqlsh() ? Heading.OPTIONAL : Heading.FIND;
        // cqlsh writes columns in the order of SELECT *, which is the default.
        List<String> order =
                head == Heading.ABSENT && !syntax.isCqlsh() ? declaredColumns.get() : List.of();
        CsvOptions csv =
                new CsvOptions(
                        syntax.dialect().with(this::adjust),
                        syntax.delimiter() == null,
                        head,
                        order,
                        repeats);
        boolean fieldsHaveNames = head == Heading.FIND || head == Heading.PRESENT;
        List<Mapping> given =
                new TableMappings(tables)
                        .resolve(
                                mappings,
                                assignments,
                                pairs -> DsbulkMapping.parse(pairs, fieldsHaveNames),
                                "");
        return new Reading(
                format,
                encoding,
                skipLines,
                dumpTable == null && tables.size() == 1 ? tables.get(0).name() : dumpTable,
                csv,
                IntStream.range(0, tables.size())
                        .mapToObj(i -> complete(given.get(i), tables.get(i), timeFromName))
                        .toList(),
                fields.text(),
                fields.nulls(),
                delete ? RecordOperation.DELETE : RecordOperation.INSERT,
                ttl);
    }

    private Mapping complete(Mapping given, TableSchema table, boolean timeFromName) {
        if (operationField != null) {
            if (delete) {
                throw new InvalidRequestException("give --delete or --op-field, not both.");
            }
            Mapping.Source source = Mapping.field(operationField);
            given = given.with(Mapping.Rule.ofRecord(source, Mapping.Role.OPERATION));
        }
        if (ttlField != null) {
            Mapping.Source source = Mapping.field(ttlField);
            // A write time from the field would override the file's date in every record.
            given =
                    timeFromName
                            ? given.with(Mapping.Rule.ofRecord(source, Mapping.Role.TTL_START))
                            : given.withTtlFrom(source);
        }
        given = delete ? given : GeneratedKey.addTo(given, table);
        given = inferRowTimes ? given.inferringRowTimes() : given;
        return ignoreExtraFields ? given.ignoringExtraFields() : given;
    }

    private CSVFormat.Builder adjust(CSVFormat.Builder csv) {
        if (comment != null) {
            csv.setCommentMarker(CsvSyntax.character("--comment", comment));
        }
        return csv.setIgnoreSurroundingSpaces(trim);
    }
}
