package io.sstkit.ingest.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import org.apache.avro.Schema;

/**
 * Reads Avro's binary encoding in place. For one thread. Bytes that are not valid throw a {@link
 * MalformedValueException}.
 */
public final class AvroInput {
    private static final int MAX_DEPTH = 256;

    /** An array may claim this many more items than bytes remain, because a null takes no bytes. */
    private static final int MAX_EMPTY_ITEMS = 1024;

    /** Kept here because plans are shared among threads, and inputs are not. */
    final ValueSink sink = ValueSink.forRecords();

    private byte[] bytes = Bytes.EMPTY;
    private int position;
    private int end;

    public AvroInput wrap(byte[] source, int offset, int length) {
        bytes = source;
        position = offset;
        end = offset + length;
        return this;
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /** Goes back to an earlier position. */
    public void seek(int earlier) {
        position = earlier;
    }

    /** Passes over so many bytes, and returns where they start. */
    public int take(long length) {
        if (length < 0 || length > end - position) {
            throw new MalformedValueException(
                    "the Avro data ends too soon, or does not follow its schema");
        }
        position += (int) length;
        return position - (int) length;
    }

    /** Reads an int or a long: zigzag, then seven bits to a byte, the lowest first. */
    public long readLong() {
        if (bytes.length - position < Long.BYTES) {
            return readLongSlowly();
        }
        // Lengths vary from value to value, so a branch for each byte would be mispredicted.
        long word = Bytes.getLongLittleEndian(bytes, position);
        long lastBytes = ~word & 0x8080_8080_8080_8080L;
        int length = (Long.numberOfTrailingZeros(lastBytes) >>> 3) + 1;
        if (length > Math.min(Long.BYTES, end - position)) {
            return readLongSlowly();
        }
        position += length;
        long bits = word & (lastBytes ^ (lastBytes - 1));
        bits = (bits & 0x007F_007F_007F_007FL) | ((bits & 0x7F00_7F00_7F00_7F00L) >>> 1);
        bits = (bits & 0x0000_3FFF_0000_3FFFL) | ((bits & 0x3FFF_0000_3FFF_0000L) >>> 2);
        bits = (bits & 0x0FFF_FFFFL) | ((bits >>> 32) << 28);
        return (bits >>> 1) ^ -(bits & 1);
    }

    private long readLongSlowly() {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            zigzag |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw new MalformedValueException("an Avro number is longer than ten bytes");
    }

    /** Reads which branch of a union, or symbol of an enum, is meant. */
    public int readIndex(int count) {
        long index = readLong();
        if (index < 0 || index >= count) {
            throw new MalformedValueException(
                    "expected an Avro union branch or enum symbol below "
                            + count
                            + ", found "
                            + index);
        }
        return (int) index;
    }

    /** The schema of the next value: of a union, the branch that it takes. */
    public Schema readBranch(Schema schema) {
        return schema.isUnion()
                ? schema.getTypes().get(readIndex(schema.getTypes().size()))
                : schema;
    }

    public String readString() {
        long length = readLong();
        return new String(bytes, take(length), (int) length, UTF_8);
    }

    float readFloat() {
        return Float.intBitsToFloat(readFixedInt());
    }

    double readDouble() {
        return Double.longBitsToDouble(Bytes.getLongLittleEndian(bytes, take(Long.BYTES)));
    }

    int readFixedInt() {
        return Integer.reverseBytes(Bytes.getInt(bytes, take(Integer.BYTES)));
    }

    /** Reads how many items the next block of an array or map has; 0 after the last. */
    long readItemCount() {
        long count = readLong();
        if (count < 0) {
            count = -count;
            readLong();
        }
        if (count < 0 || count > (long) remaining() + MAX_EMPTY_ITEMS) {
            throw new MalformedValueException(
                    "an Avro array or map claims " + count + " items in " + remaining() + " bytes");
        }
        return count;
    }

    /** Passes over one value. */
    public void skip(Schema schema) {
        skip(schema, 0);
    }

    private void skip(Schema schema, int depth) {
        if (depth > MAX_DEPTH) {
            throw new MalformedValueException(
                    "an Avro value may nest at most " + MAX_DEPTH + " deep");
        }
        switch (schema.getType()) {
            case NULL -> {}
            case BOOLEAN -> take(1);
            case INT, LONG, ENUM -> readLong();
            case FLOAT -> take(Float.BYTES);
            case DOUBLE -> take(Double.BYTES);
            case STRING, BYTES -> take(readLong());
            case FIXED -> take(schema.getFixedSize());
            case UNION -> skip(readBranch(schema), depth + 1);
            case RECORD -> {
                for (int i = 0; i < schema.getFields().size(); i++) {
                    skip(schema.getFields().get(i).schema(), depth + 1);
                }
            }
            case ARRAY, MAP -> skipItems(schema, depth + 1);
        }
    }

    private void skipItems(Schema schema, int depth) {
        boolean isMap = schema.getType() == Schema.Type.MAP;
        for (long count = readItemCount(); count > 0; count = readItemCount()) {
            for (long i = 0; i < count; i++) {
                if (isMap) {
                    take(readLong());
                }
                skip(isMap ? schema.getValueType() : schema.getElementType(), depth);
            }
        }
    }
}
