package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import java.util.Arrays;
import org.apache.parquet.format.Type;

/** The values of a page or a dictionary that is being written, without an object for each. */
final class PlainValues {
    final Type physical;
    final boolean holdsBytes;

    /** The values that are bytes, already in the PLAIN encoding. */
    final ByteWriter bytes = new ByteWriter(0);

    /** For each value its number, or the offset and length of its bytes. */
    long[] items = new long[16];

    int count;

    PlainValues(Type physical) {
        this.physical = physical;
        holdsBytes =
                physical == Type.BYTE_ARRAY
                        || physical == Type.FIXED_LEN_BYTE_ARRAY
                        || physical == Type.INT96;
    }

    void add(long number) {
        if (count == items.length) {
            items = Arrays.copyOf(items, 2 * count);
        }
        items[count++] = number;
    }

    void add(byte[] value, int offset, int length) {
        byte[] target = bytes.reserve(Integer.BYTES + length + Bytes.OVERRUN);
        int at = bytes.size();
        if (physical == Type.BYTE_ARRAY) {
            Bytes.putIntLittleEndian(target, at, length);
            at += Integer.BYTES;
        }
        bytes.setSize(Bytes.copyLoosely(value, offset, length, target, at));
        add((long) at << Integer.SIZE | length);
    }

    int offsetOf(int index) {
        return (int) (items[index] >>> Integer.SIZE);
    }

    int lengthOf(int index) {
        return (int) items[index];
    }

    /** Keeps only the first so many. */
    void truncate(int kept) {
        count = kept;
        bytes.setSize(holdsBytes && kept > 0 ? offsetOf(kept - 1) + lengthOf(kept - 1) : 0);
    }

    /** How many bytes {@link #writeTo} writes. */
    int size() {
        return switch (physical) {
            case BOOLEAN -> (count + 7) / Byte.SIZE;
            case INT32, FLOAT -> count * Integer.BYTES;
            case INT64, DOUBLE -> count * Long.BYTES;
            default -> bytes.size();
        };
    }

    /** Appends them in the PLAIN encoding. */
    void writeTo(ByteWriter out) {
        int start = out.size();
        byte[] target = out.reserve(size());
        switch (physical) {
            case BOOLEAN -> {
                Arrays.fill(target, start, start + size(), (byte) 0);
                for (int i = 0; i < count; i++) {
                    target[start + i / Byte.SIZE] |= (byte) ((items[i] & 1) << (i % Byte.SIZE));
                }
            }
            case INT32, FLOAT -> {
                for (int i = 0; i < count; i++) {
                    Bytes.putIntLittleEndian(target, start + i * Integer.BYTES, (int) items[i]);
                }
            }
            case INT64, DOUBLE -> {
                for (int i = 0; i < count; i++) {
                    Bytes.putLong(target, start + i * Long.BYTES, Long.reverseBytes(items[i]));
                }
            }
            default -> System.arraycopy(bytes.array(), 0, target, start, bytes.size());
        }
        out.setSize(start + size());
    }
}
