package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.cqltype.ValueSource;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.type.CqlDuration;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Takes the values of a field apart into its columns: the reverse of {@link FieldReader}. */
final class FieldWriter {
    /** All that a long holds. */
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(19).toArray();

    private final ParquetField field;
    private final FieldWriter[] children;
    private final ChunkBuilder[] columns;
    private final @Nullable ColumnType scalar;
    private final ByteWriter scratch = new ByteWriter(0);
    private final CqlType type;
    private final ValueSource source = new ValueSource();
    private final ElementCursor elements = new ElementCursor();

    /** The bytes of a number that Parquet counts as CQL does; for other types, none at all. */
    private final int numberWidth;

    /** Whether Parquet stores the very bytes of a value that has some. */
    private final boolean keepsBytes;

    /** Whether it is a CQL decimal in a column of longs, and then the column's digits. */
    private final boolean isSmallDecimal;

    private final int precision;
    private final int scale;

    FieldWriter(ParquetField field, CqlType type, List<ChunkBuilder> all) {
        this.field = field;
        this.type = type;
        List<CqlType> parts = ExportField.partsOf(type);
        children = new FieldWriter[field.children().size()];
        Arrays.setAll(children, i -> new FieldWriter(field.children().get(i), parts.get(i), all));
        columns =
                field.columns().stream()
                        .map(column -> all.get(column.index()))
                        .toArray(ChunkBuilder[]::new);
        scalar = children.length == 0 ? field.column().type() : null;
        numberWidth =
                switch (type.kind()) {
                    case INT, FLOAT -> Integer.BYTES;
                    case BIGINT, DOUBLE, TIMESTAMP -> Long.BYTES;
                    default -> Integer.MIN_VALUE;
                };
        keepsBytes = type.isEmptyOrdinary();
        boolean isDecimal = scalar != null && scalar.meaning() == ColumnType.Meaning.DECIMAL;
        precision = isDecimal ? field.column().element().precision : 0;
        scale = isDecimal ? field.column().type().scale() : 0;
        isSmallDecimal =
                isDecimal
                        && type.kind() == CqlType.Kind.DECIMAL
                        && field.column().element().type == Type.INT64;
    }

    /**
     * Takes a serialized value, or null as a length of -1. The repetition level is that of its
     * first entry in each column. Numbers and texts that need no conversion skip the {@link
     * ValueSource}.
     */
    void write(byte[] bytes, int offset, int length, int repetition) {
        if (length == numberWidth) {
            columns[0].add(
                    repetition,
                    length == Long.BYTES
                            ? Bytes.getLong(bytes, offset)
                            : Bytes.getInt(bytes, offset));
        } else if (keepsBytes && length >= 0) {
            columns[0].add(repetition, bytes, offset, length);
        } else if (length <= 0) {
            writeNothing(repetition, field.definition - 1);
            if (length == 0 && scalar != null) {
                columns[0].note(Footnotes.EMPTY);
            }
        } else if (scalar != null) {
            if (!isSmallDecimal || !copyDecimal(bytes, offset, length, repetition)) {
                writeScalar(source.open(type, bytes, offset, length), scalar, repetition);
            }
        } else if (field.kind() != ValueKind.STRUCT) {
            writeElements(bytes, offset, length, repetition);
        } else {
            writeStruct(bytes, offset, length, repetition);
        }
    }

    private void writeStruct(byte[] bytes, int offset, int length, int repetition) {
        if (type.kind() == CqlType.Kind.DURATION) {
            CqlDuration duration = source.open(type, bytes, offset, length).asDuration();
            columns[0].add(repetition, duration.months());
            columns[1].add(repetition, duration.days());
            columns[2].add(repetition, duration.nanoseconds());
            return;
        }
        elements.open(type, bytes, offset, length);
        for (FieldWriter child : children) {
            elements.next();
            child.write(bytes, elements.offset(), elements.length(), repetition);
        }
    }

    private void writeNothing(int repetition, int definition) {
        for (ChunkBuilder column : columns) {
            column.addNull(repetition, definition);
        }
    }

    private void writeElements(byte[] bytes, int offset, int length, int repetition) {
        int count = elements.open(type, bytes, offset, length).count();
        if (count == 0) {
            writeNothing(repetition, field.definition);
        }
        boolean isMap = children.length == 2;
        for (int i = 0; i < count; i++) {
            elements.next();
            FieldWriter child = children[isMap ? i & 1 : 0];
            if (isMap && (i & 1) == 0 && elements.length() <= (child.keepsBytes ? -1 : 0)) {
                throw new MalformedValueException(
                        "a map has a key of no bytes, which Parquet cannot hold. Select the column"
                                + " through to_json()");
            }
            child.write(
                    bytes,
                    elements.offset(),
                    elements.length(),
                    i < children.length ? repetition : field.repetition);
        }
    }

    private void writeScalar(ValueSource value, ColumnType stored, int repetition) {
        ChunkBuilder column = columns[0];
        switch (stored.meaning()) {
            case BOOLEAN -> column.add(repetition, value.asBoolean() ? 1 : 0);
            case SIGNED -> column.add(repetition, value.asLong());
            case TIME -> column.add(repetition, value.asTime(stored.unit()));
            case DECIMAL -> writeDecimal(value.asDecimal(), repetition);
            default -> {
                if (stored.kind() != ValueKind.TEXT) {
                    column.add(repetition, value.array(), value.offset(), value.length());
                } else {
                    scratch.clear();
                    value.writeText(scratch);
                    column.add(repetition, scratch.array(), 0, scratch.size());
                }
            }
        }
    }

    /**
     * The fast path of {@link #writeDecimal}, which makes no object. Returns false, having done
     * nothing, unless the value plainly fits. It is an int scale, and then the unscaled number.
     */
    private boolean copyDecimal(byte[] bytes, int offset, int length, int repetition) {
        int digitBytes = length - Integer.BYTES;
        if (digitBytes < 1 || digitBytes > Long.BYTES) {
            return false;
        }
        long zeros = (long) scale - Bytes.getInt(bytes, offset);
        if (zeros < 0 || zeros >= precision) {
            return false;
        }
        long leading = Bytes.sortPrefix(bytes, offset + Integer.BYTES, digitBytes) ^ Long.MIN_VALUE;
        long unscaled = leading >> (Long.SIZE - Byte.SIZE * digitBytes);
        long limit = POWERS_OF_TEN[precision - (int) zeros];
        if (unscaled <= -limit || unscaled >= limit) {
            return false;
        }
        columns[0].add(repetition, unscaled * POWERS_OF_TEN[(int) zeros]);
        if (zeros > 0) {
            columns[0].note((int) zeros);
        }
        return true;
    }

    private void writeDecimal(BigDecimal value, int repetition) {
        long wholeDigits = (long) value.precision() - value.scale();
        if (value.scale() > scale || wholeDigits + scale > precision) {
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
