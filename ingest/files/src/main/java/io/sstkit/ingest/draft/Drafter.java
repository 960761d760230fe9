package io.sstkit.ingest.draft;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.input.DeclaredField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the inputs until their types and keys are known.
 *
 * <p>Keys are compared as values: 10:00+01:00 and 09:00Z are one key. So a first chunk is read to
 * learn the likely types. All records are then read once, and again only if a key's type turns out
 * otherwise, a value does not fit its declared type, or every candidate fails.
 */
public final class Drafter {
    private static final int MAX_CANDIDATE_ROUNDS = 3;
    private static final String PROBE_KEY = "sstkit_probe";

    private final CreateTable table;
    private final @Nullable DraftKey given;
    private final int threads;

    /** With no key, candidates are sought. */
    public Drafter(String table, @Nullable String key, int threads) {
        this.table = new CreateTable(table);
        this.given = key == null ? null : DraftKey.parse(key);
        this.threads = threads;
    }

    /** A table of that name, for opening inputs before their fields are known. */
    public String emptyProbe() {
        return probeOf(Map.of());
    }

    /** Drafts a table from declared fields alone, as a Protobuf descriptor set gives them. */
    public DraftReport draft(List<DeclaredField> fields) {
        InputProfile found = new InputProfile();
        for (DeclaredField field : fields) {
            found.types.put(field.name(), requireNonNull(field.type()));
            if (field.isFinerThanMillis()) {
                found.notes.add(
                        "The timestamps of "
                                + field.name()
                                + " keep milliseconds. To keep finer digits, make them text.");
            }
        }
        return new DraftReport(table, given, found);
    }

    public DraftReport draft(RecordInputs inputs) {
        KnownFields known = new KnownFields(inputs.headings(), inputs.text());
        while (true) {
            try {
                return new DraftReport(table, given, examine(inputs, known));
            } catch (BadRecordException e) {
                if (!known.widen(e)) {
                    throw e;
                }
            }
        }
    }

    private InputProfile examine(RecordInputs inputs, KnownFields known) {
        KeySample sample = new KeySample();
        InputProfile found = read(inputs, known, Map.of(), sample);
        List<DraftKey> refuted = new ArrayList<>();
        for (int round = 1; ; round++) {
            List<DraftKey> keys =
                    given == null ? sample.candidates(found.types, refuted) : List.of(given);
            if (keys.isEmpty() && round > 1) {
                return found;
            }
            Map<DraftKey, List<CqlType>> assumed;
            do {
                assumed = typed(keys, found.types);
                found = read(inputs, known, assumed, null);
            } while (!assumed.equals(typed(keys, found.types)));
            if (given != null
                    || round == MAX_CANDIDATE_ROUNDS
                    || found.keys.values().stream().anyMatch(KeyCheck.Outcome::isSound)) {
                return found;
            }
            refuted.addAll(keys);
        }
    }

    /** The keys whose fields have all been met, each with the types that it is compared in. */
    private static Map<DraftKey, List<CqlType>> typed(
            List<DraftKey> keys, Map<String, CqlType> types) {
        Map<DraftKey, List<CqlType>> typed = new LinkedHashMap<>();
        for (DraftKey asked : keys) {
            DraftKey key = asked.among(List.copyOf(types.keySet()));
            if (types.keySet().containsAll(key.fields())) {
                typed.put(key, key.fields().stream().map(types::get).toList());
            }
        }
        return typed;
    }

    /** With a sample, reads only the first chunk. */
    private InputProfile read(
            RecordInputs inputs,
            KnownFields known,
            Map<DraftKey, List<CqlType>> keys,
            @Nullable KeySample sample) {
        Map<String, CqlType> probeTypes = known.probeTypes();
        String probe = probeOf(probeTypes);
        TableSchema schema = SchemaParser.parse(probe);
        Map<String, Column> columns = new LinkedHashMap<>();
        ColumnNames.of(probeTypes.keySet())
                .forEach(
                        (field, column) ->
                                columns.put(field, requireNonNull(schema.column(column))));
        List<KeyCheck> checks = new ArrayList<>();
        keys.forEach((key, types) -> checks.add(new KeyCheck(key, types)));
        List<RecordProfile> profiles = new ArrayList<>();
        InputProfile found = new InputProfile();
        try {
            found.notes.addAll(
                    inputs.read(
                            probe,
                            sample == null,
                            () -> {
                                RecordProfile profile =
                                        new RecordProfile(
                                                columns,
                                                inputs.text(),
                                                checks,
                                                given == null ? sample : null);
                                synchronized (profiles) {
                                    profiles.add(profile);
                                }
                                return profile;
                            }));
            checks.forEach(check -> found.keys.put(check.key, check.finish(threads)));
        } finally {
            checks.forEach(KeyCheck::close);
        }
        RecordProfile all = new RecordProfile(columns, inputs.text(), List.of(), null);
        profiles.forEach(all::merge);
        describe(all, known, found);
        return found;
    }

    /**
     * The probe is a provisional table that records are parsed into. Nothing is written to it, so
     * any column can be its key.
     */
    private String probeOf(Map<String, CqlType> types) {
        return types.entrySet().stream()
                .filter(field -> !field.getValue().contains(CqlType.Kind.DURATION))
                .findFirst()
                .map(first -> table.cql(types, new DraftKey(List.of(first.getKey()), 1)))
                .orElseGet(
                        () -> {
                            Map<String, CqlType> keyed = new LinkedHashMap<>(types);
                            keyed.put(PROBE_KEY, Types.INT);
                            return table.cql(keyed, new DraftKey(List.of(PROBE_KEY), 1));
                        });
    }

    private static void describe(RecordProfile all, KnownFields known, InputProfile found) {
        found.records = all.records;
        for (String name : ValueProfile.inOrder(all.fields)) {
            if (name.isEmpty()) {
                throw new SstkitException(
                        "a field has an empty name, which no column can have. Rename it.");
            }
            FieldProfile field = requireNonNull(all.fields.get(name));
            found.types.put(name, known.typeOf(name, field));
            if (field.hasEmpty) {
                found.withEmptyValues.add(name);
            }
            String doubt = known.doubtOf(name, field);
            if (!doubt.isEmpty()) {
                found.notes.add("The field " + name + " is text: " + doubt + ".");
            }
        }
    }
}
