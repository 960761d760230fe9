package io.sstkit.parquet.format;

import io.sstkit.core.bytes.Bytes;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;

/**
 * The least and the greatest value of a chunk, for the types that we export. The library decides
 * between values, but it is shown only those whose first eight bytes could make them a bound.
 */
final class ChunkStatistics {
    private static final int MAX_LENGTH = 64;

    private final PrimitiveType type;
    private final Type physical;
    private final boolean isDecimal;
    private final Statistics<?> bounds;
    private boolean hasNaN;

    ChunkStatistics(ParquetColumn column) {
        type = column.descriptor().getPrimitiveType();
        physical = column.element().type;
        isDecimal = column.type().meaning() == ColumnType.Meaning.DECIMAL;
        bounds = Statistics.createStats(type);
    }

    void add(PlainValues values) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < values.count; i++) {
            long rank = rankOf(values, i);
            least = Math.min(least, rank);
            greatest = Math.max(greatest, rank);
        }
        if (values.holdsBytes) {
            for (int i = 0; i < values.count; i++) {
                long rank = rankOf(values, i);
                if (rank == least || rank == greatest) {
                    bounds.updateStats(
                            Binary.fromReusedByteArray(
                                    values.bytes.array(), values.offsetOf(i), values.lengthOf(i)));
                }
            }
        } else if (values.count > 0) {
            add(rankOf(least));
            add(rankOf(greatest));
        }
    }

    /** A value with a lower rank is the lesser. */
    private long rankOf(PlainValues values, int index) {
        if (!values.holdsBytes) {
            return rankOf(values.items[index]);
        }
        long prefix =
                Bytes.sortPrefix(
                        values.bytes.array(), values.offsetOf(index), values.lengthOf(index));
        return isDecimal ? prefix ^ Long.MIN_VALUE : prefix;
    }

    /** It is its own inverse. The bits of negative floats sort backwards, and NaN at either end. */
    private long rankOf(long number) {
        return physical == Type.DOUBLE
                ? number ^ ((number >> 63) & Long.MAX_VALUE)
                : physical == Type.FLOAT ? number ^ ((number >> 63) & Integer.MAX_VALUE) : number;
    }

    private void add(long number) {
        switch (physical) {
            case BOOLEAN -> bounds.updateStats(number != 0);
            case INT32 -> bounds.updateStats((int) number);
            case FLOAT -> {
                bounds.updateStats(Float.intBitsToFloat((int) number));
                hasNaN |= Float.isNaN(Float.intBitsToFloat((int) number));
            }
            case DOUBLE -> {
                bounds.updateStats(Double.longBitsToDouble(number));
                hasNaN |= Double.isNaN(Double.longBitsToDouble(number));
            }
            default -> bounds.updateStats(number);
        }
    }

    /** Readers disagree on where NaN sorts, so bounds beside one could make them skip rows. */
    org.apache.parquet.format.Statistics summary(long nulls) {
        org.apache.parquet.format.Statistics summary = new org.apache.parquet.format.Statistics();
        summary.setNull_count(nulls);
        if (bounds.hasNonNullValue() && !hasNaN) {
            Binary min = Binary.fromConstantByteArray(bounds.getMinBytes());
            Binary max = Binary.fromConstantByteArray(bounds.getMaxBytes());
            Binary below = min;
            Binary above = max;
            if (physical == Type.BYTE_ARRAY) {
                below = BinaryTruncator.getTruncator(type).truncateMin(min, MAX_LENGTH);
                above = BinaryTruncator.getTruncator(type).truncateMax(max, MAX_LENGTH);
            }
            summary.setMin_value(below.getBytes()).setIs_min_value_exact(below.equals(min));
            summary.setMax_value(above.getBytes()).setIs_max_value_exact(above.equals(max));
        }
        return summary;
    }
}
