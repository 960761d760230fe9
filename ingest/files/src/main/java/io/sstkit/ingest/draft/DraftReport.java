package io.sstkit.ingest.draft;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.cql.Suggestions;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.display.Human;
import io.sstkit.core.display.ShellWords;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.text.Identifiers;
import io.sstkit.core.text.NameMatcher;
import io.sstkit.ingest.mapping.GeneratedKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns findings into the CREATE TABLE, and into what the user should know about it. */
public final class DraftReport {
    /** The usual advice for Cassandra is to stay below both. */
    private static final long LARGE_PARTITION_BYTES = 100 << 20;

    private static final long LARGE_PARTITION_ROWS = 100_000;

    public final String cql;
    public final long records;
    public final long missingKeys;
    public final long duplicateKeys;
    public final List<String> candidates = new ArrayList<>();
    public final List<String> notes = new ArrayList<>();
    public final List<String> warnings = new ArrayList<>();

    private final Map<String, CqlType> types;
    private final Map<String, String> columns;
    private String comment = "";

    DraftReport(CreateTable table, @Nullable DraftKey given, InputProfile found) {
        if (found.types.isEmpty()) {
            throw new SstkitException("the input has no fields to make columns of.");
        }
        types = new LinkedHashMap<>(found.types);
        columns = ColumnNames.of(types.keySet());
        records = Math.max(0, found.records);
        notes.addAll(found.notes);
        DraftKey key = given == null ? choose(found) : resolve(given);
        KeyCheck.Outcome outcome = found.keys.get(key);
        missingKeys = outcome == null ? 0 : outcome.missing();
        duplicateKeys = outcome == null ? 0 : outcome.duplicates();
        if (outcome != null) {
            judge(key, outcome);
        }
        // Only a frozen collection can be a key, or tell an empty value from a null.
        types.replaceAll(
                (field, type) ->
                        key.fields().contains(field) || found.withEmptyValues.contains(field)
                                ? type
                                : unfrozen(type));
        cql = table.cql(types, key, comment);
        SchemaParser.parse("the drafted schema", cql, null, null);
    }

    private static CqlType unfrozen(CqlType type) {
        return type instanceof ListType list
                ? new ListType(list.element(), false)
                : type instanceof MapType map ? new MapType(map.key(), map.value(), false) : type;
    }

    private DraftKey resolve(DraftKey given) {
        DraftKey key = given.among(List.copyOf(types.keySet()));
        for (String field : key.fields()) {
            if (!types.containsKey(field)) {
                throw new InvalidRequestException(
                        "--key names "
                                + field
                                + ", but the fields are "
                                + String.join(", ", columns.values())
                                + "."
                                + Suggestions.didYouMean(field, columns.values()));
            }
        }
        return key;
    }

    private DraftKey choose(InputProfile found) {
        if (found.records <= 0) {
            throw new InvalidRequestException(
                    "there are no records to show a key. Give --key, from the fields "
                            + String.join(", ", columns.values())
                            + ".");
        }
        List<DraftKey> sound =
                found.keys.entrySet().stream()
                        .filter(key -> key.getValue().isSound())
                        .map(Map.Entry::getKey)
                        .toList();
        sound.forEach(key -> candidates.add(key.cql(this::columnOf)));
        if (!sound.isEmpty()) {
            notes.add(
                    "Every record has each of these keys, and none repeats. The draft has the first; choose the one that your queries give:"
                            + String.join(
                                    "",
                                    candidates.stream()
                                            .map(key -> "\n  --key " + ShellWords.quote(key))
                                            .toList()));
            return sound.get(0);
        }
        String added = "row_id";
        while (new NameMatcher(types.keySet()).hasLike(added)) {
            added += "2";
        }
        types.put(added, Types.TIMEUUID);
        comment = GeneratedKey.commentFor(added);
        warnings.add(
                "found no key of up to three fields that every record has and none repeats, so the draft adds the column "
                        + added
                        + ". A load gives each record a new one, so a file that is loaded twice is there twice. To avoid that, give --key.");
        return new DraftKey(List.of(added), 1);
    }

    private void judge(DraftKey key, KeyCheck.Outcome outcome) {
        String of = " of " + Human.count(records, "record");
        if (missingKeys > 0) {
            warnings.add(
                    "missing keys: "
                            + Human.count(missingKeys)
                            + of
                            + ". A load stops at the first, unless --max-errors sets them aside.");
        }
        if (duplicateKeys > 0) {
            warnings.add(
                    "duplicate keys: "
                            + Human.count(duplicateKeys)
                            + of
                            + ". Each replaces an earlier record. To keep them all, add a column to --key, or leave --key out to see candidates.");
        }
        if (outcome.isSound()) {
            notes.add(Human.count(records, "record") + ", each with a key of its own.");
        }
        if (outcome.largest().isEmpty()) {
            return;
        }
        StringBuilder largest = new StringBuilder("Largest partitions:");
        for (PartitionSizes.Size size : outcome.largest()) {
            largest.append("\n  ")
                    .append(size.key())
                    .append(outcome.isExact() ? ": " : ": at least ");
            largest.append(Human.count(size.rows(), "record"))
                    .append(", about ")
                    .append(Human.bytes(size.bytes()));
        }
        notes.add(largest.toString());
        long times = 0;
        for (PartitionSizes.Size size : outcome.largest()) {
            times =
                    Math.max(
                            times,
                            Math.max(
                                    size.bytes() / LARGE_PARTITION_BYTES,
                                    size.rows() / LARGE_PARTITION_ROWS));
        }
        if (times > 0) {
            warnings.add(
                    "partitions of over 100,000 rows or 100 MiB are slow to read and repair. "
                            + bucket(key, 10 * times));
        }
    }

    /** Proposes to split each partition by a time if its key has one, or else by a number. */
    private String bucket(DraftKey key, long count) {
        String first = key.clustering().get(0);
        String field =
                key.clustering().stream()
                        .filter(name -> DraftKey.isTime(typeOf(name)))
                        .findFirst()
                        .orElse(first);
        List<String> fields = new ArrayList<>(key.fields());
        CqlType.Kind kind = typeOf(field).kind();
        boolean isInstant = kind == CqlType.Kind.TIMESTAMP || kind == CqlType.Kind.TIMEUUID;
        if (!isInstant && kind != CqlType.Kind.INT && kind != CqlType.Kind.BIGINT) {
            fields.remove(field);
            fields.add(key.partitionSize(), field);
            return "Consider --key "
                    + ShellWords.quote(
                            new DraftKey(fields, key.partitionSize() + 1).cql(this::columnOf))
                    + ".";
        }
        String bucket = isInstant && !columns.containsValue("day") ? "day" : "bucket";
        fields.add(key.partitionSize(), bucket);
        String value =
                isInstant ? "to_date(" + columnOf(field) + ")" : columnOf(field) + " % " + count;
        return "Consider a bucket: add the column '"
                + bucket
                + " "
                + (isInstant ? Types.DATE : typeOf(field))
                + "', use PRIMARY KEY ("
                + new DraftKey(fields, key.partitionSize() + 1).cql(this::columnOf)
                + "), and load with --set "
                + ShellWords.quote(bucket + " = " + value)
                + ".";
    }

    private CqlType typeOf(String field) {
        return requireNonNull(types.get(field));
    }

    private String columnOf(String field) {
        return Identifiers.quoteIfNeeded(columns.getOrDefault(field, field));
    }
}
