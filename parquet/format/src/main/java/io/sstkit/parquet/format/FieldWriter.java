package io.sstkit.parquet.format;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.cqltype.ValueSource;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.type.CqlDuration;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Takes the values of a field apart into its columns: the reverse of {@link FieldReader}. */
final class FieldWriter {
    private final ParquetField field;
    private final FieldWriter[] children;
    private final ChunkBuilder[] columns;
    private final @Nullable ColumnType scalar;
    private final ByteWriter scratch = new ByteWriter(0);

    FieldWriter(ParquetField field, List<ChunkBuilder> all) {
        this.field = field;
        children =
                field.children().stream()
                        .map(child -> new FieldWriter(child, all))
                        .toArray(FieldWriter[]::new);
        columns =
                field.columns().stream()
                        .map(column -> all.get(column.index()))
                        .toArray(ChunkBuilder[]::new);
        scalar = children.length == 0 ? field.column().type() : null;
    }

    /** The repetition level is that of the value's first entry in each column. */
    void write(ValueSource value, int repetition) {
        if (value.isNull()) {
            writeNothing(repetition, field.definition - 1);
            if (value.length() == 0 && scalar != null) {
                columns[0].note(Footnotes.EMPTY);
            }
        } else if (scalar != null) {
            writeScalar(value, scalar, repetition);
        } else if (field.kind() != ValueKind.STRUCT) {
            writeElements(value, repetition);
        } else if (ValueKind.of(value.type()) == ValueKind.DURATION) {
            CqlDuration duration = value.asDuration();
            columns[0].add(repetition, duration.months());
            columns[1].add(repetition, duration.days());
            columns[2].add(repetition, duration.nanoseconds());
        } else {
            value.openElements();
            for (FieldWriter child : children) {
                child.write(requireNonNull(value.nextElement()), repetition);
            }
        }
    }

    private void writeNothing(int repetition, int definition) {
        for (ChunkBuilder column : columns) {
            column.addNull(repetition, definition);
        }
    }

    private void writeElements(ValueSource value, int repetition) {
        int count = value.openElements();
        if (count == 0) {
            writeNothing(repetition, field.definition);
        }
        boolean isMap = children.length == 2;
        for (int i = 0; i < count; i++) {
            ValueSource element = requireNonNull(value.nextElement());
            if (isMap && i % 2 == 0 && element.isNull()) {
                throw new MalformedValueException(
                        "a map has a key of no bytes, which Parquet cannot hold. Select the column"
                                + " through to_json()");
            }
            children[isMap ? i % 2 : 0].write(
                    element, i < children.length ? repetition : field.repetition);
        }
    }

    private void writeScalar(ValueSource value, ColumnType type, int repetition) {
        ChunkBuilder column = columns[0];
        switch (type.meaning()) {
            case BOOLEAN -> column.add(repetition, value.asBoolean() ? 1 : 0);
            case SIGNED -> column.add(repetition, value.asLong());
            case FLOAT -> column.add(repetition, Float.floatToIntBits((float) value.asDouble()));
            case DOUBLE -> column.add(repetition, Double.doubleToLongBits(value.asDouble()));
            case TIME -> column.add(repetition, value.asTime(type.unit()));
            case DECIMAL -> writeDecimal(value.asDecimal(), type.scale(), repetition);
            default -> {
                if (type.kind() != ValueKind.TEXT || value.type().isEmptyOrdinary()) {
                    column.add(repetition, value.array(), value.offset(), value.length());
                } else {
                    scratch.clear();
                    value.writeText(scratch);
                    column.add(repetition, scratch.array(), 0, scratch.size());
                }
            }
        }
    }

    private void writeDecimal(BigDecimal value, int scale, int repetition) {
        long wholeDigits = (long) value.precision() - value.scale();
        if (value.scale() > scale || wholeDigits + scale > field.column().element().precision) {
            throw new ExportField.OutgrownException();
        }
        if (field.column().element().type == Type.INT64) {
            columns[0].add(repetition, value.scaleByPowerOfTen(scale).longValueExact());
        } else {
            BigInteger unscaled = value.setScale(scale).unscaledValue();
            scratch.clear();
            scratch.writeLong(unscaled.shiftRight(Long.SIZE).longValueExact());
            scratch.writeLong(unscaled.longValue());
            columns[0].add(repetition, scratch.array(), 0, scratch.size());
        }
        if (value.scale() < scale) {
            columns[0].note(scale - value.scale());
        }
    }
}
