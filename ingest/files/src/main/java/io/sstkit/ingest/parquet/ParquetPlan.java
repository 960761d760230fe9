package io.sstkit.ingest.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.mapping.DroppedField;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import io.sstkit.ingest.mapping.FieldTarget;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.parquet.format.FieldReader;
import io.sstkit.parquet.format.ParquetField;
import io.sstkit.parquet.format.ParquetFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of the fields of one file. It packs their values, and puts packed rows into drafts.
 * Safe for use by many threads.
 *
 * <pre>
 * packed row   for each use of a field: int length, the value in the target's type, and for a key
 *              that may be rounded, within that length, int what it has lost;
 *              or int NULL; or int FAILED, int length, the reason
 * </pre>
 *
 * A failure travels with its row because only the draft can tell whether it matters: a deletion
 * needs nothing but its key.
 */
final class ParquetPlan {
    private static final int NULL = -1;
    private static final int FAILED = -2;

    /** DuckDB before 1.5 names the folder of nulls NULL. To others, that is text. */
    private static final String NULL_WRITERS = "DuckDB( version v?(0|1\\.[0-4])\\..*)?";

    /** A field that goes to a target. Each has its own reader, even if the field has several. */
    private record Use(
            ParquetField field,
            FieldTarget target,
            boolean asText,
            CqlType type,
            TextOptions options,
            boolean hasRounding) {
        Use(
                ParquetField field,
                FieldTarget target,
                boolean asText,
                CqlType type,
                TextOptions options) {
            this(field, target, asText, type, options, target.takesRounding());
        }
    }

    /** A folder's value that goes to a target. */
    private record Constant(byte @Nullable [] text, FieldTarget target) {}

    /** The fields that come from folders, with their values. */
    final Map<String, @Nullable String> partitions = new LinkedHashMap<>();

    final List<String> dropped = new ArrayList<>();

    private final ParquetFile file;
    private final FieldBinder binder;
    private final List<Use> found = new ArrayList<>();
    private final Use[] uses;
    private final List<Constant> constants = new ArrayList<>();
    private final List<DroppedField> strays = new ArrayList<>();

    /** Throws a {@link MalformedValueException} if the fields do not suit the mapping. */
    ParquetPlan(
            ParquetFile file,
            List<ParquetInputs.Partition> folders,
            List<String> nullStrings,
            FieldBinder binder) {
        this.file = file;
        this.binder = binder;
        List<FieldBinding> bindings = new ArrayList<>();
        for (ParquetField field : file.fields()) {
            bindings.add(noted(field.name(), binder.bind(field.name(), bindings.size())));
            use(field, bindings.get(bindings.size() - 1));
        }
        for (ParquetInputs.Partition folder : folders) {
            String name = folder.name();
            // The file's own field has the value exactly, where a folder's name only spells it.
            boolean isTaken =
                    partitions.containsKey(name)
                            || file.fields().stream()
                                    .anyMatch(f -> f.name().equalsIgnoreCase(name));
            if (!isTaken && (folder.isListed() || binder.find(name, bindings.size()) != null)) {
                bindings.add(noted(name, binder.bind(name, bindings.size())));
                use(folder, nullStrings, bindings.get(bindings.size() - 1));
            }
        }
        binder.checkComplete(bindings);
        uses = found.toArray(Use[]::new);
    }

    private FieldBinding noted(String name, FieldBinding binding) {
        if (binding.isDropped()) {
            dropped.add(name);
        }
        if (binding.stray() != null) {
            strays.add(binding.stray());
        }
        return binding;
    }

    private void use(ParquetField field, FieldBinding binding) {
        for (FieldTarget target : binding.targets()) {
            // The target of a time or an operation knows best what a bare number means to it.
            boolean asText =
                    target.role() != Mapping.Role.VALUE
                            && (target.role() != Mapping.Role.WRITE_TIME
                                    || field.kind() != ValueKind.INSTANT);
            found.add(
                    asText
                            ? new Use(
                                    field,
                                    target,
                                    true,
                                    Types.TEXT,
                                    binder.text().forBareLiterals())
                            : new Use(field, target, false, target.type(), binder.text()));
        }
        FieldBinder inner = binding.nested();
        if (inner == null) {
            return;
        }
        if (field.kind() != ValueKind.STRUCT) {
            throw new MalformedValueException(
                    "the mapping reaches into '" + field.name() + "', which is not a struct.");
        }
        List<FieldBinding> bindings = new ArrayList<>();
        for (ParquetField child : field.children()) {
            bindings.add(inner.bind(child.name(), bindings.size()));
            use(child, bindings.get(bindings.size() - 1));
        }
        inner.checkComplete(bindings);
    }

    private void use(
            ParquetInputs.Partition folder, List<String> nullStrings, FieldBinding binding) {
        String value = folder.value();
        boolean isNull =
                folder.isNull()
                        || (!value.isEmpty() && nullStrings.contains(value))
                        || (value.equals("NULL") && file.createdBy().matches(NULL_WRITERS));
        partitions.put(folder.name(), isNull ? null : value);
        for (FieldTarget target : binding.targets()) {
            boolean isBlank =
                    isNull || (value.matches("(NULL)?") && !target.type().isEmptyOrdinary());
            constants.add(new Constant(isBlank ? null : value.getBytes(UTF_8), target));
        }
    }

    /** Those that are read. */
    List<ParquetField> fields() {
        return found.stream().map(Use::field).toList();
    }

    /** Packs the rows of one group after another. For one thread. */
    final class Packer {
        private final ValueSink sink = ValueSink.forRecords();
        private final FieldReader[] readers =
                found.stream().map(this::readerOf).toArray(FieldReader[]::new);

        private FieldReader readerOf(Use use) {
            boolean timesAsMicros = !use.asText && use.target.role() != Mapping.Role.VALUE;
            return new FieldReader(file, use.field, timesAsMicros).copyingTo(use.type, use.options);
        }

        void open(int group) {
            for (FieldReader reader : readers) {
                reader.open(group);
            }
        }

        void packRow(ByteWriter out) {
            for (int i = 0; i < readers.length; i++) {
                Use use = uses[i];
                int start = out.size();
                if (!readers[i].copyNext(out)) {
                    convert(readers[i], use, out);
                } else if (use.hasRounding) {
                    out.writeInt(0);
                    setLength(start, out);
                }
            }
        }

        private void convert(FieldReader reader, Use use, ByteWriter out) {
            int start = out.size();
            out.writeInt(NULL);
            try {
                reader.next(sink.open(use.type, use.options, out), out);
                if (!sink.wasNull()) {
                    if (use.hasRounding) {
                        out.writeInt(out.roundingFrom(start));
                    }
                    setLength(start, out);
                }
            } catch (MalformedValueException e) {
                byte[] reason = String.valueOf(e.getMessage()).getBytes(UTF_8);
                out.setSize(start);
                out.writeInt(FAILED);
                out.writeInt(reason.length);
                out.write(reason);
            }
        }

        private static void setLength(int start, ByteWriter out) {
            Bytes.putInt(out.array(), start, out.size() - start - Integer.BYTES);
        }
    }

    /** Reads a packed row into the draft, or throws a {@link MalformedValueException}. */
    void unpackRow(ByteReader in, MutationBuilder draft) {
        binder.putConstants(draft);
        for (int i = 0; i < strays.size(); i++) {
            draft.drop(strays.get(i));
        }
        for (int i = 0; i < constants.size(); i++) {
            put(constants.get(i), draft);
        }
        for (int i = 0; i < uses.length; i++) {
            put(uses[i], in, draft);
        }
    }

    private void put(Constant constant, MutationBuilder draft) {
        try {
            if (constant.text == null) {
                constant.target.putBlank(draft);
            } else {
                constant.target.putText(
                        constant.text, 0, constant.text.length, binder.text(), draft);
            }
        } catch (MalformedValueException e) {
            throw constant.target.explain(e);
        }
    }

    private static void put(Use use, ByteReader in, MutationBuilder draft) {
        int head = in.readInt();
        int length = lengthAfter(head, in);
        int offset = in.take(length);
        FieldTarget target = use.target;
        if (!target.isNeeded(draft)) {
            return;
        }
        try {
            if (head == NULL) {
                target.putBlank(draft);
            } else if (head == FAILED) {
                throw new MalformedValueException(new String(in.array(), offset, length, UTF_8));
            } else if (use.asText) {
                target.putText(in.array(), offset, length, use.options, draft);
            } else {
                int start = draft.values().size();
                if (use.hasRounding) {
                    length -= Integer.BYTES;
                    draft.values().noteRounding(Bytes.getInt(in.array(), offset + length));
                }
                draft.values().write(in.array(), offset, length);
                target.put(start, draft);
            }
        } catch (MalformedValueException e) {
            throw target.explain(e);
        }
    }

    void skipRow(ByteReader in) {
        for (int i = 0; i < uses.length; i++) {
            in.take(lengthAfter(in.readInt(), in));
        }
    }

    private static int lengthAfter(int head, ByteReader in) {
        return head == FAILED ? in.readInt() : Math.max(head, 0);
    }
}
