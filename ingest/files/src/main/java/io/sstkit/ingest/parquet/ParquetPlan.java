package io.sstkit.ingest.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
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
import io.sstkit.ingest.mapping.RecordSink;
import io.sstkit.ingest.mapping.ValueBlock;
import io.sstkit.parquet.format.FieldReader;
import io.sstkit.parquet.format.ParquetField;
import io.sstkit.parquet.format.ParquetFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What becomes of the fields of one file. Safe for use by many threads. */
final class ParquetPlan {
    /** DuckDB before 1.5 names the folder of nulls NULL. To others, that is text. */
    private static final String NULL_WRITERS = "DuckDB( version v?(0|1\\.[0-4])\\..*)?";

    private static final int BLOCK_ROWS = 128;
    private static final int BLOCK_BYTES = 128 << 10;

    /** A field that goes to a target. Each has its own reader, even if the field has several. */
    private record Use(
            ParquetField field,
            FieldTarget target,
            boolean asText,
            CqlType type,
            TextOptions options) {}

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
            // A TTL, write time or operation is passed as text, because its target decides what a
            // bare number means.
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

    /** Puts the rows of a stretch into drafts. For one thread at a time. */
    final class RowReader {
        /** One for each of the {@link #fields}. */
        final FieldReader[] readers =
                found.stream().map(this::readerOf).toArray(FieldReader[]::new);

        private final ValueSink sink = ValueSink.forRecords();
        private final ByteWriter text = new ByteWriter(0);

        private final @Nullable ValueBlock block =
                constants.isEmpty()
                        ? ValueBlock.of(
                                found.stream().map(Use::target).toArray(FieldTarget[]::new), binder)
                        : null;

        private FieldReader readerOf(Use use) {
            boolean timesAsMicros = !use.asText && use.target.role() != Mapping.Role.VALUE;
            return new FieldReader(file, use.field, timesAsMicros).copyingTo(use.type, use.options);
        }

        /**
         * The fast path: gives the stretch's rows to the sink in blocks, a column at a time.
         * Returns the place of the first that it has left for {@link #read}, and stands there.
         */
        int passOnBlocks(int rows, RecordSink records) {
            int place = 0;
            while (block != null && place < rows) {
                int wanted = Math.min(BLOCK_ROWS, rows - place);
                int count = wanted;
                block.clear(count);
                for (int i = 0; i < uses.length; i++) {
                    int begun = block.values().size();
                    count = readColumn(i, count, block);
                    block.endField(i, begun);
                }
                int passed = block.passOn(0, count, records);
                place += passed;
                if (passed < wanted) {
                    Arrays.stream(readers).forEach(FieldReader::rewind);
                    skipTo(place);
                    break;
                }
            }
            return place;
        }

        /** Returns how many values it has read: fewer if one is bad, or the block is full. */
        private int readColumn(int field, int count, ValueBlock into) {
            FieldReader reader = readers[field];
            ByteWriter out = into.values();
            int row = 0;
            try {
                for (; row < count && out.size() < BLOCK_BYTES; row++) {
                    int start = out.size();
                    if (reader.copyNext(out) || convert(reader, uses[field], out)) {
                        into.put(row, field, start, out.size());
                    } else {
                        into.putBlank(row, field);
                    }
                }
            } catch (MalformedValueException leftToRead) {
                // Reading the row by itself fails in the same way, and rejects it.
            }
            return row;
        }

        /**
         * Reads the current row, which has that place in the stretch. After a {@link
         * MalformedValueException}, the caller must {@link #skipTo} the next.
         */
        void read(int place, MutationBuilder draft) {
            binder.putConstants(draft);
            for (int i = 0; i < strays.size(); i++) {
                draft.drop(strays.get(i));
            }
            for (int i = 0; i < constants.size(); i++) {
                put(constants.get(i), draft);
            }
            for (int i = 0; i < uses.length; i++) {
                if (uses[i].target.isNeeded(draft)) {
                    read(readers[i], uses[i], draft);
                } else {
                    readers[i].skipTo(place + 1L);
                }
            }
        }

        private void read(FieldReader reader, Use use, MutationBuilder draft) {
            ByteWriter out = use.asText ? text : draft.values();
            text.clear();
            int start = out.size();
            try {
                if (!reader.copyNext(out) && !convert(reader, use, out)) {
                    use.target.putBlank(draft);
                } else if (use.asText) {
                    use.target.putText(text.array(), 0, text.size(), use.options, draft);
                } else {
                    use.target.put(start, draft);
                }
            } catch (MalformedValueException e) {
                throw use.target.explain(e);
            }
        }

        /** Returns false for null. */
        private boolean convert(FieldReader reader, Use use, ByteWriter out) {
            reader.next(sink.open(use.type, use.options, out), out);
            return !sink.wasNull();
        }

        void skipTo(int place) {
            for (FieldReader reader : readers) {
                reader.skipTo(place);
            }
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
}
