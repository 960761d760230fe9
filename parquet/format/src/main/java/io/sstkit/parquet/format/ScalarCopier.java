package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.TwosComplement;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for values that CQL stores as Parquet does, but for the order of their bytes or
 * their unit. It skips the {@link ValueSink}, which looks at both types anew for each value. It
 * never converts with a loss and never refuses: it leaves such a value to the sink.
 */
final class ScalarCopier {

    private final ColumnCursor cursor;
    private final ScalarReader reader;
    private final CqlType target;
    private final Form form;
    private final boolean isText;

    /** How many of a timestamp's units make a millisecond. */
    private final long perMilli;

    private enum Form {
        BOOLEAN,
        INT,
        BIGINT,
        FLOAT,
        DOUBLE,
        DATE,
        TIMESTAMP,
        BYTES
    }

    private ScalarCopier(ColumnCursor cursor, ScalarReader reader, CqlType target, Form form) {
        this.cursor = cursor;
        this.reader = reader;
        this.target = target;
        this.form = form;
        isText = target.kind() == CqlType.Kind.TEXT;
        perMilli = cursor.column.type().unit().convert(1, TimeUnit.MILLISECONDS);
    }

    /** Null unless the column's values can be copied into that type. */
    static @Nullable ScalarCopier of(
            ColumnCursor cursor, ScalarReader reader, CqlType target, TextOptions options) {
        ColumnType type = cursor.column.type();
        boolean isInstant =
                type.kind() == ValueKind.INSTANT
                        || (type.kind() == ValueKind.LOCAL_TIMESTAMP
                                && options.timeZone().equals(ZoneOffset.UTC));
        boolean isSigned = type.meaning() == ColumnType.Meaning.SIGNED;
        boolean isSame = type.cqlType().equals(target);
        Form form =
                switch (target.kind()) {
                    case BOOLEAN -> isSame ? Form.BOOLEAN : null;
                    case INT -> isSigned ? Form.INT : null;
                    case BIGINT -> isSigned ? Form.BIGINT : null;
                    case FLOAT -> type.meaning() == ColumnType.Meaning.FLOAT ? Form.FLOAT : null;
                    case DOUBLE -> isSame ? Form.DOUBLE : null;
                    case DATE -> isSame ? Form.DATE : null;
                    case TIMESTAMP -> isInstant && !cursor.holdsBytes ? Form.TIMESTAMP : null;
                    case TEXT, BLOB, UUID -> isSame ? Form.BYTES : null;
                    default -> null;
                };
        return form == null ? null : new ScalarCopier(cursor, reader, target, form);
    }

    /**
     * Appends the bytes of the cursor's value, without moving the cursor. Returns false, having
     * written nothing, if there is no value or it needs the sink.
     */
    boolean copy(ByteWriter out) {
        if (!cursor.hasValue()) {
            return false;
        }
        if (form == Form.BYTES) {
            return copyBytes(out);
        }
        long number = cursor.number();
        if (form == Form.INT) {
            return number == (int) number && put(number, Integer.BYTES, out);
        } else if (form == Form.BIGINT) {
            return put(number, Long.BYTES, out);
        } else if (form == Form.DOUBLE) {
            return !Double.isNaN(Double.longBitsToDouble(number)) && put(number, Long.BYTES, out);
        } else if (form == Form.FLOAT) {
            return !Float.isNaN(Float.intBitsToFloat((int) number))
                    && put(number, Integer.BYTES, out);
        } else if (form == Form.BOOLEAN) {
            return put(number, 1, out);
        }
        return reader.isOrdinaryTime(number) && copyTime(number, out);
    }

    private boolean copyTime(long count, ByteWriter out) {
        if (form == Form.DATE) {
            // CQL counts days without a sign, and 1970 lies in the middle.
            return count == (int) count && put(count ^ Integer.MIN_VALUE, Integer.BYTES, out);
        }
        return perMilli > 0 && count % perMilli == 0 && put(count / perMilli, Long.BYTES, out);
    }

    private static boolean put(long number, int length, ByteWriter out) {
        TwosComplement.write(number, length, out);
        return true;
    }

    private boolean copyBytes(ByteWriter out) {
        int length = cursor.length();
        try {
            if (isText && !cursor.isCheckedText()) {
                target.validate(cursor.array(), cursor.offset(), length);
            }
        } catch (MalformedValueException leftToTheSink) {
            return false;
        }
        byte[] bytes = out.reserve(length + Bytes.OVERRUN);
        out.setSize(Bytes.copyLoosely(cursor.array(), cursor.offset(), length, bytes, out.size()));
        return true;
    }
}
