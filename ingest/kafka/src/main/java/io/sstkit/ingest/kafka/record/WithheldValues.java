package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.NameMatcher;
import io.sstkit.ingest.connect.ConnectType;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import io.sstkit.ingest.mapping.Mapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a null that may stand for a large (TOASTed) value which an update left as it was. For one
 * thread.
 *
 * <p>A field is checked if its type has none of Debezium's {@link Placeholders}, or once it has had
 * a large value that may have none.
 */
final class WithheldValues {
    private final @Nullable FieldBinder mapping;
    private final NameMatcher realNulls;
    private final NameMatcher bitStrings;
    private final boolean logsWholeRows;
    private final Histories histories;

    /** The fields to check, and the schema and large fields from which they were chosen. */
    private List<String> checked = List.of();

    private @Nullable Object lastSchema;
    private @Nullable List<String> lastLarge;

    WithheldValues(@Nullable FieldBinder mapping, SourceFacts source, Histories histories) {
        this.mapping = mapping;
        this.realNulls = new NameMatcher(source.realNulls());
        List<String> bits = new ArrayList<>();
        source.fieldTypes()
                .forEach(
                        (field, type) -> {
                            if (ConnectType.parse(type).form() == ConnectType.Form.BITS) {
                                bits.add(field);
                            }
                        });
        this.bitStrings = new NameMatcher(bits);
        this.logsWholeRows = source.logsWholeRows();
        this.histories = histories;
    }

    /** Notes the fields whose values this row's next update may send as null. */
    void noteLargeValues(Struct row, PartitionFacts facts) {
        for (int i = 0; Toast.isWorthALook(row) && i < row.size(); i++) {
            Struct value = Toast.isWorthALook(row, i) ? row.struct(i) : null;
            if (value != null && mayLackPlaceholder(value, row, i)) {
                String field = row.name(i);
                if (!facts.isLarge(field)
                        && !Event.isAdded(field)
                        && Toast.mayBeOutOfLine(row, i)) {
                    facts.noteLarge(field);
                }
            }
        }
    }

    private boolean mayLackPlaceholder(Struct value, Struct row, int index) {
        return Placeholders.mayLack(value)
                || (row.schema() == null && bitStrings.find(row.name(index)) != null);
    }

    /**
     * Checks the nulls of an updated row, or of one that is deleted to be given a new key.
     *
     * @param row null if that deletion is only a null value
     */
    void check(
            @Nullable Struct envelope, @Nullable Filler old, @Nullable Struct row, Message event) {
        List<String> fields = fieldsToCheck(row, event.facts().doubtedFields());
        List<String> nulls = List.of();
        for (int i = 0; i < fields.size(); i++) {
            String field = row == null ? fields.get(i) : nameIfNull(row, fields.get(i));
            if (field != null && !nulls.contains(field) && !showsOldValue(old, field)) {
                nulls = new ArrayList<>(nulls);
                nulls.add(field);
            }
        }
        // A table without a key can only be updated if its old rows are logged.
        if (nulls.isEmpty()
                || logsWholeRows
                || event.key().isNull()
                || Filler.isNeverSent(envelope, event)) {
            return;
        }
        nulls = histories.doubtful(nulls, event);
        if (!nulls.isEmpty()) {
            throw new MalformedValueException(
                    "the null in "
                            + String.join(" or ", nulls)
                            + " may stand for a large, unchanged (TOASTed) value, which would be lost. "
                            + Changes.WHOLE_ROWS
                            + (envelope == null
                                    ? ", give ExtractNewRecordState add.fields=op,lsn,snapshot,before."
                                            + String.join(",before.", nulls)
                                    : "")
                            + ", and consume a new snapshot from a new topic into a new directory."
                            + " If the source logged whole rows, or the type is text[], integer[] or"
                            + " another that has Debezium's placeholder, give --real-nulls "
                            + String.join(",", nulls));
        }
    }

    private static @Nullable String nameIfNull(Struct row, String field) {
        int index = row.find(field);
        return index != Struct.NONE && row.struct(index) == null ? row.name(index) : null;
    }

    private List<String> fieldsToCheck(@Nullable Struct row, List<String> large) {
        Object schema = row == null ? null : row.schema();
        if (schema != lastSchema || !large.equals(lastLarge)) {
            lastSchema = schema;
            lastLarge = large;
            Stream<String> declared =
                    row == null || schema == null
                            ? fieldsOfArrayColumns()
                            : row.names().stream()
                                    .filter(name -> Placeholders.isLacking(row, row.indexOf(name)));
            checked =
                    Stream.concat(declared, large.stream())
                            .distinct()
                            .filter(
                                    name ->
                                            !bindingOf(name).isDropped()
                                                    && realNulls.find(name) == null)
                            .toList();
        }
        return checked;
    }

    /** Without a schema, the columns show which fields are arrays. */
    private Stream<String> fieldsOfArrayColumns() {
        if (mapping == null) {
            return Stream.empty();
        }
        Stream<String> named =
                mapping.mapping().rules().stream()
                        .flatMap(
                                rule ->
                                        rule.source() instanceof Mapping.Named field
                                                ? Stream.of(field.name())
                                                : Stream.empty());
        return Stream.concat(mapping.fillable().stream(), named)
                .filter(
                        name ->
                                Arrays.stream(bindingOf(name).targets())
                                        .anyMatch(target -> Placeholders.isLacking(target.type())));
    }

    private FieldBinding bindingOf(String field) {
        FieldBinding binding = mapping == null ? null : mapping.find(field, -1);
        return binding == null ? FieldBinding.NONE : binding;
    }

    /** Debezium takes an unchanged value from the old row, if the source has logged it there. */
    static boolean showsOldValue(@Nullable Filler old, String field) {
        return old != null && (!old.looksLikeFiller(field) || old.isReal(field, null));
    }
}
