package io.sstkit.parquet.format;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.TimeCounts;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.type.CqlDuration;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.format.Type;

/** Tells a {@link ValueSink} what the value under a cursor is. */
final class ScalarReader {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_PER_DAY = DAYS.toMicros(1);

    private final ColumnCursor cursor;
    private final ColumnType type;
    private final boolean isInt32;
    private final boolean timesAsMicros;

    /** The number that means infinity to the writer, as its negative does too; or else 0. */
    private final long infinity;

    /** Counts below this one may be in a calendar that only their writer knows. */
    private final long earliest;

    ScalarReader(ParquetFile file, ColumnCursor cursor, boolean timesAsMicros) {
        this.cursor = cursor;
        type = cursor.column.type();
        isInt32 = cursor.column.element().type == Type.INT32;
        this.timesAsMicros = timesAsMicros && type.kind() == ValueKind.INSTANT;
        infinity =
                !file.createdBy().startsWith("DuckDB")
                        ? 0
                        : isInt32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
        earliest = usesOldCalendar(file) ? endOfOldCalendar() : Long.MIN_VALUE;
    }

    /** Spark used Java's old calendar up to 2.4, for INT96 up to 3.0, and since then if told to. */
    private boolean usesOldCalendar(ParquetFile file) {
        boolean isInt96 = type.meaning() == ColumnType.Meaning.INT96;
        String version = ParquetFile.valueOf("org.apache.spark.version", file.properties());
        String flag = isInt96 ? "org.apache.spark.legacyINT96" : "org.apache.spark.legacyDateTime";
        return ParquetFile.valueOf(flag, file.properties()) != null
                || (version != null && version.matches(isInt96 ? "(2|3\\.0)\\..*" : "2\\..*"));
    }

    private long endOfOldCalendar() {
        return switch (type.kind()) {
            case DATE -> LocalDate.of(1582, 10, 15).toEpochDay();
            case INSTANT -> type.unit().convert(LocalDate.of(1900, 1, 1).toEpochDay(), DAYS);
            default -> Long.MIN_VALUE;
        };
    }

    void read(ValueSink sink) {
        long number = cursor.number();
        switch (type.meaning()) {
            case BOOLEAN -> sink.putBoolean(number != 0);
            case SIGNED -> sink.putLong(number);
            case UNSIGNED -> putUnsigned(isInt32 ? number & 0xFFFF_FFFFL : number, sink);
            case FLOAT -> sink.putFloat(Float.intBitsToFloat((int) number));
            case DOUBLE -> sink.putDouble(Double.longBitsToDouble(number));
            case TIME -> putTime(number, sink);
            default -> {
                if (cursor.holdsBytes) {
                    putBytes(cursor.array(), cursor.offset(), cursor.length(), sink);
                } else {
                    putDecimal(number, sink);
                }
            }
        }
    }

    private void putBytes(byte[] bytes, int at, int length, ValueSink sink) {
        switch (type.meaning()) {
            case TEXT -> sink.putText(bytes, at, length);
            case UUID -> sink.putUuid(Bytes.getLong(bytes, at), Bytes.getLong(bytes, at + 8));
            case FLOAT16 -> sink.putFloat(widen(Short.reverseBytes(Bytes.getShort(bytes, at))));
            case INT96 ->
                    putInt96(Bytes.getLongLittleEndian(bytes, at), intAt(bytes, at + 8), sink);
            case INTERVAL -> putInterval(bytes, at, sink);
            case DECIMAL -> {
                if (cursor.footnote() == Footnotes.NONE) {
                    sink.putDecimal(bytes, at, length, type.scale());
                } else {
                    putWithOwnScale(new BigInteger(bytes, at, length), sink);
                }
            }
            default -> sink.putBytes(bytes, at, length);
        }
    }

    private static void putUnsigned(long number, ValueSink sink) {
        if (number >= 0) {
            sink.putLong(number);
        } else {
            sink.putNumber(Long.toUnsignedString(number));
        }
    }

    private void putDecimal(long unscaled, ValueSink sink) {
        if (cursor.footnote() == Footnotes.NONE) {
            sink.putDecimal(unscaled, type.scale());
        } else {
            putWithOwnScale(BigInteger.valueOf(unscaled), sink);
        }
    }

    private void putWithOwnScale(BigInteger unscaled, ValueSink sink) {
        int zeros = cursor.footnote();
        sink.putDecimal(
                new BigDecimal(unscaled.divide(BigInteger.TEN.pow(zeros)), type.scale() - zeros));
    }

    /** False for the counts that {@link #read} refuses. */
    boolean isOrdinaryTime(long count) {
        return count >= earliest && (infinity == 0 || Math.abs(count) != infinity);
    }

    private void putTime(long count, ValueSink sink) {
        if (infinity != 0 && Math.abs(count) == infinity) {
            throw new MalformedValueException("found infinity, which is no date or time in CQL");
        }
        if (count < earliest) {
            throw new MalformedValueException(
                    "found an early date in Spark's legacy calendar, which other programs take for"
                            + " another day. Write the file again with Spark's rebase modes set to"
                            + " CORRECTED");
        }
        TimeUnit unit = type.unit();
        if (timesAsMicros) {
            sink.putLong(TimeCounts.convert(count, unit, MICROSECONDS));
        } else {
            sink.putTime(type.kind(), count, unit);
        }
    }

    /** Far in the future, Spark's arithmetic overflows as it writes. Here it overflows back. */
    private void putInt96(long nanoOfDay, int julianDay, ValueSink sink) {
        long micros = (julianDay - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + nanoOfDay / 1000;
        boolean keepsNanos =
                nanoOfDay % 1000 != 0
                        && !timesAsMicros
                        && ValueKind.of(sink.expected()) == ValueKind.TEXT;
        if (keepsNanos) {
            long nanos = TimeCounts.convert(micros, MICROSECONDS, NANOSECONDS) + nanoOfDay % 1000;
            sink.putTime(ValueKind.INSTANT, nanos, NANOSECONDS);
        } else {
            putTime(micros, sink);
        }
    }

    /** Months, days and milliseconds, each unsigned. */
    private static void putInterval(byte[] bytes, int at, ValueSink sink) {
        int months = intAt(bytes, at);
        int days = intAt(bytes, at + 4);
        if ((months | days) < 0) {
            throw new MalformedValueException("found an interval of 2^31 months or days, or more");
        }
        long nanos = MILLISECONDS.toNanos(Integer.toUnsignedLong(intAt(bytes, at + 8)));
        sink.putDuration(new CqlDuration(months, days, nanos));
    }

    private static int intAt(byte[] bytes, int at) {
        return Integer.reverseBytes(Bytes.getInt(bytes, at));
    }

    /** A half-precision number has a sign, 5 bits of exponent and 10 of fraction. */
    private static float widen(short half) {
        int exponent = (half >> 10) & 0x1F;
        int fraction = half & 0x3FF;
        float size =
                switch (exponent) {
                    case 0 -> Math.scalb((float) fraction, -24);
                    case 0x1F -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
                    default -> Math.scalb((float) (fraction + 0x400), exponent - 25);
                };
        return half < 0 ? -size : size;
    }
}
