package io.sstkit.ingest.avro;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.TimeCounts;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.display.Human;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.mapping.DroppedField;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import io.sstkit.ingest.mapping.FieldTarget;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.ingest.mapping.UnavailableValue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.avro.Schema;

/**
 * Decodes Avro data of one writer's schema into drafts. A null deletes its column, whatever default
 * the schema has. Immutable: compile it once for each schema, and share it among threads.
 */
public final class AvroPlan {
    /** Reads one value. */
    private interface Step {
        void run(AvroInput in, MutationBuilder draft);
    }

    private final Step step;
    private final List<FieldBinding> bindings;

    private AvroPlan(Step step, List<FieldBinding> bindings) {
        this.step = step;
        this.bindings = bindings;
    }

    /**
     * A plan for records, field by field; or for a union of records and null, which sets nothing.
     *
     * @throws MalformedValueException if the schema is of another kind, or a field goes nowhere
     */
    public static AvroPlan ofRecord(Schema schema, FieldBinder binder) {
        List<FieldBinding> bindings = new ArrayList<>();
        return new AvroPlan(record(schema, binder, bindings), List.copyOf(bindings));
    }

    /** A plan for values of any kind, as if each were a field with that binding. */
    public static AvroPlan ofValue(Schema schema, FieldBinding binding, FieldBinder binder) {
        return new AvroPlan(field(schema, binding, binder), List.of(binding));
    }

    /**
     * Reads one value, and leaves the input just after it; or throws a {@link
     * MalformedValueException}.
     */
    public void decode(AvroInput in, MutationBuilder draft) {
        step.run(in, draft);
    }

    /** As {@link #decode}, where the value must be all that the input has left. */
    public void decodeAll(AvroInput in, MutationBuilder draft) {
        step.run(in, draft);
        if (in.remaining() > 0) {
            throw new MalformedValueException(
                    Human.count(in.remaining(), "byte")
                            + " left after the Avro value: it was written with another schema");
        }
    }

    /** What becomes of each field. */
    List<FieldBinding> bindings() {
        return bindings;
    }

    private static Step record(Schema schema, FieldBinder binder, List<FieldBinding> bindings) {
        if (schema.isUnion()) {
            return union(
                    schema,
                    branch ->
                            branch.isNullable()
                                    ? (in, draft) -> {}
                                    : record(branch, binder, bindings));
        }
        if (schema.getType() != Schema.Type.RECORD) {
            throw new MalformedValueException(
                    "expected Avro records, found values of type " + schema.getType().getName());
        }
        Step[] steps = new Step[schema.getFields().size()];
        for (Schema.Field field : schema.getFields()) {
            FieldBinding binding = binder.bind(field.name(), field.pos());
            bindings.add(binding);
            steps[field.pos()] = field(field.schema(), binding, binder);
        }
        return (in, draft) -> {
            binder.putConstants(draft);
            for (Step step : steps) {
                step.run(in, draft);
            }
        };
    }

    private static Step union(Schema schema, Function<Schema, Step> compiler) {
        Step[] branches = schema.getTypes().stream().map(compiler).toArray(Step[]::new);
        return (in, draft) -> branches[in.readIndex(branches.length)].run(in, draft);
    }

    private static Step field(Schema schema, FieldBinding binding, FieldBinder binder) {
        DroppedField stray = binding.stray();
        if (stray != null) {
            // One of several tables may drop what another takes.
            Step rest = field(schema, binding.withoutStray(), binder);
            return (in, draft) -> {
                draft.drop(stray);
                rest.run(in, draft);
            };
        }
        List<Step> uses = new ArrayList<>();
        for (FieldTarget target : binding.targets()) {
            uses.add(into(target, schema, binder));
        }
        if (binding.nested() != null) {
            uses.add(nested(schema, binding.nested()));
        }
        if (uses.size() <= 1) {
            return uses.isEmpty() ? (in, draft) -> in.skip(schema) : uses.get(0);
        }
        Step[] steps = uses.toArray(new Step[0]);
        return (in, draft) -> {
            int start = in.position();
            for (Step step : steps) {
                in.seek(start);
                step.run(in, draft);
            }
        };
    }

    private static Step nested(Schema schema, FieldBinder binder) {
        if (schema.isUnion()) {
            return union(schema, branch -> nested(branch, binder));
        }
        if (!schema.isNullable()) {
            return record(schema, binder, new ArrayList<>());
        }
        FieldTarget[] targets = binder.mappedTargets();
        return (in, draft) -> {
            for (FieldTarget target : targets) {
                target.putNull(draft);
            }
        };
    }

    private static Step into(FieldTarget target, Schema schema, FieldBinder binder) {
        if (target.role() == Mapping.Role.VALUE) {
            Step general = put(target, AvroValues.readerOf(schema), false, schema, binder.text());
            DirectValue direct = DirectValue.of(schema, target.type(), binder.text());
            if (direct == null) {
                return general;
            }
            return (in, draft) -> {
                if (!direct.put(in, target, draft)) {
                    general.run(in, draft);
                }
            };
        }
        if (schema.isUnion()) {
            return union(schema, branch -> into(target, branch, binder));
        }
        TimeUnit unit = LogicalTime.timestampUnit(schema);
        if (target.role() == Mapping.Role.WRITE_TIME
                && schema.getType() == Schema.Type.LONG
                && unit != null) {
            AvroValues.Reader micros =
                    (in, sink) ->
                            sink.putLong(
                                    TimeCounts.convert(in.readLong(), unit, TimeUnit.MICROSECONDS));
            return put(target, micros, false, schema, binder.text());
        }
        // A TTL, write time or operation is passed as text, because its target decides what a bare
        // number or a word means.
        return put(
                target, AvroValues.readerOf(schema), true, schema, binder.text().forBareLiterals());
    }

    private static Step put(
            FieldTarget target,
            AvroValues.Reader reader,
            boolean asText,
            Schema schema,
            TextOptions options) {
        CqlType type = asText ? Types.TEXT : target.type();
        boolean looksAhead = AvroPlaceholders.mayGetLost(schema, type);
        return (in, draft) -> {
            if (!target.isNeeded(draft)) {
                in.skip(schema);
                return;
            }
            ByteWriter values = draft.values();
            int start = values.size();
            try {
                UnavailableValue placeholder = draft.placeholder();
                if (looksAhead
                        && placeholder != null
                        && AvroPlaceholders.skip(placeholder, schema, in)) {
                    byte[] word = placeholder.word();
                    target.putText(word, 0, word.length, TextOptions.DEFAULT, draft);
                    return;
                }
                reader.read(in, in.sink.open(type, options, values));
                if (in.sink.wasNull()) {
                    target.putNull(draft);
                } else if (asText) {
                    target.putText(values.array(), start, values.size() - start, options, draft);
                } else {
                    target.put(start, draft);
                }
            } catch (MalformedValueException e) {
                throw target.explain(e);
            }
        };
    }
}
