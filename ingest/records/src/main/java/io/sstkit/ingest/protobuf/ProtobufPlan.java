package io.sstkit.ingest.protobuf;

import static io.sstkit.ingest.protobuf.WireIndex.NONE;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.mapping.DroppedField;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import io.sstkit.ingest.mapping.FieldTarget;
import io.sstkit.ingest.mapping.Mapping.Role;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.ingest.protobuf.MessageLayout.Field;
import io.sstkit.ingest.protobuf.ProtobufValues.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decodes messages of one type into drafts. For one thread.
 *
 * <p>A field that was not sent is absent if it has presence, and else has its default. A member of
 * a oneof makes the other members null, since no message can have both.
 */
public final class ProtobufPlan {
    /** Puts a chain of entries where it goes. */
    private interface Step {
        void run(int chain, MutationBuilder draft);
    }

    private final WireIndex in;
    private final ValueSink sink = ValueSink.forRecords();
    private final ProtobufValues values;
    private final TextOptions text;
    private final Step root;

    /**
     * Compiles the plan, or throws a {@link MalformedValueException} if a field goes nowhere.
     *
     * @param whole where the message goes as a single value
     * @param byField whether the binder also takes its fields
     */
    public ProtobufPlan(MessageType type, FieldBinding whole, FieldBinder binder, boolean byField) {
        in = new WireIndex(binder.mapping().ignoreExtraFields());
        values = new ProtobufValues(in, sink);
        text = binder.text();
        Descriptor message = type.descriptor();
        root = uses(whole.targets(), values.of(message), message, byField ? binder : null);
    }

    /** Decodes bytes that hold one message, or throws a {@link MalformedValueException}. */
    public void decode(byte[] bytes, int offset, int length, MutationBuilder draft) {
        root.run(in.wrap(bytes, offset, length), draft);
    }

    private Step record(Descriptor message, FieldBinder binder) {
        MessageLayout layout = new MessageLayout(message);
        Step[] steps = new Step[layout.fields.length];
        FieldTarget[][] targets = new FieldTarget[steps.length][];
        for (Field field : layout.fields) {
            FieldBinding binding = binder.bind(field.name, field.index);
            steps[field.index] = field(field.descriptor, binding);
            List<FieldTarget> all = new ArrayList<>(List.of(binding.targets()));
            if (binding.nested() != null) {
                all.addAll(List.of(binding.nested().mappedTargets()));
            }
            targets[field.index] = all.toArray(new FieldTarget[0]);
        }
        return (chain, draft) -> {
            int frame = in.open(layout, chain);
            binder.presumeAbsent(draft);
            binder.putConstants(draft);
            for (Field field : layout.fields) {
                int first = in.first(frame, field.index);
                if (first != NONE || !field.hasPresence) {
                    for (int rival : field.rivals) {
                        for (FieldTarget target : targets[rival]) {
                            target.putNull(draft);
                        }
                    }
                    steps[field.index].run(first, draft);
                }
            }
            in.close(frame);
        };
    }

    private Step field(FieldDescriptor field, FieldBinding binding) {
        DroppedField stray = binding.stray();
        if (stray != null) {
            Step rest = field(field, binding.withoutStray());
            return (chain, draft) -> {
                draft.drop(stray);
                rest.run(chain, draft);
            };
        }
        boolean isMessage =
                field.getJavaType() == FieldDescriptor.JavaType.MESSAGE && !field.isRepeated();
        if (binding.nested() != null && !isMessage) {
            throw new MalformedValueException(
                    "the mapping reaches into " + field.getFullName() + ", which has no fields");
        }
        return uses(
                binding.targets(),
                values.of(field),
                isMessage ? field.getMessageType() : null,
                binding.nested());
    }

    private Step uses(
            FieldTarget[] targets,
            Reader reader,
            @Nullable Descriptor message,
            @Nullable FieldBinder inner) {
        List<Step> uses = new ArrayList<>();
        for (FieldTarget target : targets) {
            uses.add(into(target, reader, message));
        }
        if (message != null && inner != null) {
            uses.add(record(message, inner));
        }
        Step[] steps = uses.toArray(new Step[0]);
        if (steps.length == 1) {
            return steps[0];
        }
        return (chain, draft) -> {
            for (Step step : steps) {
                step.run(chain, draft);
            }
        };
    }

    private Step into(FieldTarget target, Reader reader, @Nullable Descriptor message) {
        Role role = target.role();
        if (message != null
                && ((role == Role.WRITE_TIME && WellKnown.of(message) == WellKnown.TIMESTAMP)
                        || (role == Role.TTL && WellKnown.of(message) == WellKnown.DURATION))) {
            TimeUnit unit = role == Role.TTL ? TimeUnit.SECONDS : TimeUnit.MICROSECONDS;
            ProtobufValues.SecondsReader count =
                    (seconds, nanos) ->
                            sink.putLong(
                                    unit.convert(seconds, TimeUnit.SECONDS)
                                            + unit.convert(nanos, TimeUnit.NANOSECONDS));
            return put(target, values.seconds(message, count), false);
        }
        // A TTL, write time or operation is passed as text, because its target decides what a bare
        // number or a word means.
        return put(target, reader, role != Role.VALUE);
    }

    private Step put(FieldTarget target, Reader reader, boolean asText) {
        CqlType type = asText ? Types.TEXT : target.type();
        TextOptions options = asText ? text.forBareLiterals() : text;
        return (chain, draft) -> {
            if (!target.isNeeded(draft)) {
                return;
            }
            ByteWriter out = draft.values();
            int start = out.size();
            try {
                sink.open(type, options, out);
                reader.read(chain);
                if (sink.wasNull()) {
                    target.putNull(draft);
                } else if (asText) {
                    target.putText(out.array(), start, out.size() - start, options, draft);
                } else {
                    target.put(start, draft);
                }
            } catch (MalformedValueException e) {
                throw target.explain(e);
            }
        };
    }
}
