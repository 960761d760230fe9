package io.sstkit.ingest.json;

import com.fasterxml.jackson.core.JsonToken;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.TimeCounts;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Numbers;
import io.sstkit.core.text.Utf8;
import io.sstkit.ingest.mapping.DroppedField;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import io.sstkit.ingest.mapping.FieldTarget;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.MutationBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts the fields of JSON objects into drafts. An absent field leaves its column as it is, and a
 * null deletes it. For one thread. Bad input throws a {@link MalformedValueException}.
 */
public final class JsonDecoder {
    /** Records may make up names without end, and those beyond this are bound each time. */
    private static final int MAX_KEPT_NAMES = 50_000;

    /** A name that has been met, and the one that last followed it. */
    private static final class Field {
        final String name;
        final FieldTarget[] targets;
        final @Nullable JsonDecoder nested;
        final @Nullable DroppedField stray;

        /** The name in quotes and its colon, as they stood when it was first met. */
        final byte[] spelling;

        @Nullable Field next;

        /** What the schema of the last record said of this field. */
        private @Nullable DeclaredTypes declared;

        private @Nullable DeclaredTypes declaredRecord;

        Field(String name, byte[] spelling, FieldBinding binding) {
            this.name = name;
            this.spelling = spelling;
            this.targets = binding.targets();
            this.stray = binding.stray();
            this.nested = binding.nested() == null ? null : new JsonDecoder(binding.nested());
        }

        @Nullable DeclaredTypes declaredIn(@Nullable DeclaredTypes record) {
            if (record != declaredRecord) {
                declaredRecord = record;
                declared = record == null ? null : record.field(name);
            }
            return declared;
        }
    }

    private final FieldBinder binder;
    private final FieldTarget[] mapped;
    private final TextOptions options;
    private final TextOptions bareOptions;
    private final Consumer<String> dropped;
    private final Map<String, Field> fields = new HashMap<>();
    private final Field beforeFirst = new Field("", Bytes.EMPTY, FieldBinding.NONE);
    private final JsonScanner scanner = new JsonScanner();
    private final ValueSink sink = ValueSink.forRecords();

    public JsonDecoder(FieldBinder binder) {
        this(binder, name -> {});
    }

    /** The listener hears of each name that goes nowhere. */
    JsonDecoder(FieldBinder binder, Consumer<String> dropped) {
        this.dropped = dropped;
        this.binder = binder;
        this.mapped = binder.mappedTargets();
        this.options = binder.text();
        this.bareOptions = options.forBareLiterals();
    }

    /** Decodes bytes that hold one object, field by field. A schema may say what the values are. */
    public void decode(
            byte[] bytes,
            int offset,
            int length,
            @Nullable DeclaredTypes schema,
            MutationBuilder draft) {
        start(bytes, offset, length);
        scanner.openRecord();
        readMembers(scanner, schema, draft);
        scanner.requireEnd();
    }

    /** Decodes bytes that hold one value of any kind, as if it were a field with that binding. */
    public void decodeValue(
            byte[] bytes,
            int offset,
            int length,
            FieldBinding binding,
            @Nullable DeclaredTypes schema,
            MutationBuilder draft) {
        start(bytes, offset, length);
        readValue(scanner, binding.targets(), null, schema, draft);
        scanner.requireEnd();
    }

    private void start(byte[] bytes, int offset, int length) {
        scanner.reset(bytes, offset, offset + length);
        if (scanner.isAtEnd()) {
            throw new MalformedValueException("expected JSON, found nothing");
        }
    }

    /** Reads the rest of an object that has just been opened. */
    void readMembers(JsonScanner json, @Nullable DeclaredTypes schema, MutationBuilder draft) {
        binder.presumeAbsent(draft);
        binder.putConstants(draft);
        Field field = beforeFirst;
        while (json.hasNextBefore('}')) {
            // The name that came next before is tried first, as mere bytes.
            Field expected = field.next;
            field =
                    expected != null && json.skipName(expected.spelling)
                            ? expected
                            : readName(json, field);
            if (field.stray != null) {
                draft.drop(field.stray);
            }
            readValue(json, field.targets, field.nested, field.declaredIn(schema), draft);
        }
    }

    private Field readName(JsonScanner json, Field last) {
        String name = json.nextName();
        Field field = fields.get(name);
        if (field == null) {
            FieldBinding binding = binder.bind(name, -1);
            if (binding.isDropped()) {
                dropped.accept(name);
            }
            field = new Field(name, json.token(), binding);
            if (fields.size() == MAX_KEPT_NAMES) {
                return field;
            }
            fields.put(name, field);
        }
        last.next = field;
        return field;
    }

    private void readValue(
            JsonScanner json,
            FieldTarget[] targets,
            @Nullable JsonDecoder nested,
            @Nullable DeclaredTypes declared,
            MutationBuilder draft) {
        JsonToken token = json.nextValue();
        byte[] text = json.text();
        int start = json.tokenStart();
        int length = json.position() - start;
        if (token == JsonToken.VALUE_STRING) {
            // A target that takes a string checks it.
            if (targets.length == 0 || !targets[0].isNeeded(draft)) {
                Utf8.validate(text, start + 1, length - 2);
            }
            if (json.hasEscapes() && targets.length > 0) {
                ByteWriter content = json.unescape();
                text = content.array();
                start = 0;
                length = content.size();
            } else {
                start++;
                length -= 2;
            }
        } else if (token == JsonToken.VALUE_NULL) {
            putNulls(targets, draft);
            if (nested != null) {
                putNulls(nested.mapped, draft);
            }
            return;
        } else if (token.isStructStart()) {
            if (nested != null && token == JsonToken.START_OBJECT) {
                nested.readMembers(json, declared, draft);
            } else {
                json.skipChildren(token);
                Utf8.validate(text, start, json.position() - start);
            }
            length = json.position() - start;
        }
        for (FieldTarget target : targets) {
            try {
                if (declared == null
                        || !putDeclared(declared, token, text, start, length, target, draft)) {
                    put(token, text, start, length, target, draft);
                }
            } catch (MalformedValueException e) {
                throw target.explain(e);
            }
        }
    }

    private static void putNulls(FieldTarget[] targets, MutationBuilder draft) {
        for (FieldTarget target : targets) {
            target.putNull(draft);
        }
    }

    private void put(
            JsonToken token,
            byte[] text,
            int start,
            int length,
            FieldTarget target,
            MutationBuilder draft) {
        // As in INSERT JSON, "" is a scalar's empty value if it has one.
        if (length == 0 && (!target.type().allowsEmpty() || !target.type().subtypes().isEmpty())) {
            target.putBlank(draft);
        } else {
            boolean isBare = token != JsonToken.VALUE_STRING && !token.isStructStart();
            target.putText(text, start, length, isBare ? bareOptions : options, draft);
        }
    }

    /** Returns false, having done nothing, if the value is to be read as any JSON is. */
    private boolean putDeclared(
            DeclaredTypes type,
            JsonToken token,
            byte[] text,
            int start,
            int length,
            FieldTarget target,
            MutationBuilder draft) {
        int begun = draft.values().size();
        if (target.role() != Mapping.Role.VALUE) {
            TimeUnit unit = target.role() == Mapping.Role.WRITE_TIME ? type.timestampUnit() : null;
            long count = Numbers.readPlainInteger(text, start, length);
            if (unit == null || count == Numbers.NOT_PLAIN) {
                return false;
            }
            draft.values().writeLong(TimeCounts.convert(count, unit, TimeUnit.MICROSECONDS));
        } else if (type.isEncoded(token, target.type())
                && target.isNeeded(draft)
                && !draft.isPlaceholder(text, start, length)) {
            type.put(token, text, start, length, sink.open(target.type(), options, draft.values()));
        } else {
            return false;
        }
        target.put(begun, draft);
        return true;
    }
}
