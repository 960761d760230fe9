package io.sstkit.parquet.format;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Utf8;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values in a column's pages. Plain values and dictionaries are decoded here, because the
 * library would make an object of each value. It decodes the other encodings.
 */
final class ValueDecoder {
    /** Writers fill up their last block, so a count may be this much above the page's entries. */
    private static final int PADDING = 1 << 16;

    private enum Mode {
        PLAIN,
        DICTIONARY,
        BITS,
        LIBRARY
    }

    private final boolean holdsBytes;
    private final ParquetColumn column;
    private final Type physical;

    /** The bytes of a plain value, or -1 if its length precedes it. */
    private final int width;

    private final ByteReader page = new ByteReader();
    private final RunDecoder runs = new RunDecoder();
    private final int[] ids = new int[ColumnDecoder.BLOCK];
    private byte[] dictionaryBytes = Bytes.EMPTY;

    /** The item of each id. */
    private long[] dictionary = {};

    private int dictionarySize;
    private boolean isDictionaryText;
    private Mode mode = Mode.PLAIN;
    private @Nullable ValuesReader library;

    ValueDecoder(ParquetColumn column) {
        this.column = column;
        physical = column.element().type;
        width =
                switch (physical) {
                    case BOOLEAN -> 1;
                    case INT32, FLOAT -> Integer.BYTES;
                    case INT64, DOUBLE -> Long.BYTES;
                    case INT96 -> 12;
                    case FIXED_LEN_BYTE_ARRAY -> column.element().type_length;
                    case BYTE_ARRAY -> -1;
                };
        holdsBytes = column.holdsBytes();
    }

    void startChunk() {
        dictionarySize = 0;
        dictionaryBytes = Bytes.EMPTY;
        library = null;
    }

    void readDictionary(ByteReader in, int count) {
        if (dictionarySize > 0) {
            throw new MalformedValueException("a second dictionary");
        }
        if (count < 0 || count > in.remaining()) {
            throw new MalformedValueException("a dictionary of " + count + " values");
        }
        dictionary = dictionary.length < count ? new long[count] : dictionary;
        dictionaryBytes = in.array();
        dictionarySize = count;
        readPlain(in, dictionary, 0, count, 0);
        isDictionaryText = column.type().meaning() == ColumnType.Meaning.TEXT && isAllText();
    }

    private boolean isAllText() {
        try {
            for (int id = 0; id < dictionarySize; id++) {
                Utf8.validate(
                        dictionaryBytes,
                        (int) (dictionary[id] >>> Integer.SIZE),
                        (int) dictionary[id]);
            }
            return true;
        } catch (MalformedValueException forEachRowToReport) {
            return false;
        }
    }

    /** Takes the rest of a page. */
    void open(ByteReader in, Encoding encoding, int entries) throws IOException {
        page.wrap(in.array(), in.position(), in.remaining());
        // A page of nulls may lack even the start that its encoding calls for.
        switch (in.remaining() == 0 ? Encoding.PLAIN : encoding) {
            case PLAIN -> {
                mode = physical == Type.BOOLEAN ? Mode.BITS : Mode.PLAIN;
                if (mode == Mode.BITS) {
                    runs.openBits(page);
                }
            }
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> {
                mode = Mode.DICTIONARY;
                runs.open(page, in.remaining() - 1, page.readUnsignedByte());
            }
            case RLE -> {
                if (physical != Type.BOOLEAN) {
                    throw new MalformedValueException("runs of " + physical);
                }
                mode = Mode.BITS;
                runs.open(page, readInt(page), 1);
            }
            default -> openLibrary(in, encoding, entries);
        }
    }

    private void openLibrary(ByteReader in, Encoding encoding, int entries) throws IOException {
        ValuesReader previous = library;
        mode = Mode.LIBRARY;
        library = libraryReader(in, encoding, entries);
        // In old files, a page's first value may share a prefix with the last of the page before.
        if (library instanceof RequiresPreviousReader next
                && previous instanceof RequiresPreviousReader) {
            next.setPreviousReader(previous);
        }
    }

    /** It gets a copy of the rest of the page, since its values may outlast the page. */
    private ValuesReader libraryReader(ByteReader in, Encoding encoding, int entries)
            throws IOException {
        byte[] bytes = Bytes.copy(in.array(), in.position(), in.remaining());
        if (encoding.name().startsWith("DELTA")) {
            ByteReader counts = new ByteReader(bytes);
            checkDeltas(counts, entries);
            if (encoding == Encoding.DELTA_BYTE_ARRAY) {
                checkDeltas(counts, entries);
            }
        }
        ValuesReader reader =
                org.apache.parquet.column.Encoding.valueOf(encoding.name())
                        .getValuesReader(column.descriptor(), ValuesType.VALUES);
        reader.initFromPage(entries, ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes)));
        return reader;
    }

    /**
     * The library takes memory for whatever counts these claim. They are a header with the first
     * value, and then blocks: the least delta, the widths of the miniblocks, the miniblocks.
     */
    private static void checkDeltas(ByteReader in, int entries) {
        long block = readCount(in, entries);
        int miniblocks = (int) readCount(in, entries);
        long left = readCount(in, entries) - 1;
        RunDecoder.readVarint(in);
        while (left > 0) {
            RunDecoder.readVarint(in);
            int widths = in.take(miniblocks);
            for (int i = 0; i < miniblocks && left > 0; i++, left -= block / miniblocks) {
                long bytes = block / miniblocks * (in.array()[widths + i] & 0xFF) / Byte.SIZE;
                in.take((int) Math.min(bytes, in.remaining()));
            }
        }
    }

    private static long readCount(ByteReader in, int entries) {
        long count = RunDecoder.readVarint(in);
        if (count < 0 || count > (long) entries + PADDING) {
            throw new MalformedValueException(count + " values in a page of " + entries);
        }
        return count;
    }

    /** About how many bytes a value has in the page that was just opened. Numbers have none. */
    int meanLength(int entries) {
        if (!holdsBytes) {
            return 0;
        }
        return mode == Mode.DICTIONARY
                ? dictionaryBytes.length / Math.max(1, dictionarySize)
                : page.remaining() / entries;
    }

    /** Appends the next so many values, and returns about how many bytes they have. */
    long read(int count, ColumnEntries into) {
        long[] items = into.items;
        int from = into.itemCount;
        int bytesBefore = into.bytes.size();
        into.itemCount += count;
        into.dictionary = dictionaryBytes;
        into.isDictionaryText = isDictionaryText;
        if (mode == Mode.DICTIONARY) {
            return lookUp(items, from, count);
        } else if (mode == Mode.PLAIN) {
            int start = page.position();
            readPlain(page, items, from, count, bytesBefore - start);
            if (holdsBytes) {
                into.bytes.write(page.array(), start, page.position() - start);
            }
        } else if (mode == Mode.BITS) {
            runs.read(ids, 0, count);
            for (int i = 0; i < count; i++) {
                items[from + i] = ids[i];
            }
        } else {
            for (int i = 0; i < count; i++) {
                items[from + i] = readFrom(requireNonNull(library), into.bytes);
            }
        }
        return (long) into.bytes.size() - bytesBefore;
    }

    private long lookUp(long[] items, int from, int count) {
        runs.read(ids, 0, count);
        long mark = holdsBytes ? ColumnEntries.IN_DICTIONARY : 0;
        long lengths = 0;
        for (int i = 0; i < count; i++) {
            if (ids[i] < 0 || ids[i] >= dictionarySize) {
                throw new MalformedValueException("an id that is not in the dictionary");
            }
            long item = dictionary[ids[i]];
            items[from + i] = item | mark;
            lengths += (int) item;
        }
        return holdsBytes ? lengths : 0;
    }

    /** The shift is added to the offsets of bytes. */
    private void readPlain(ByteReader in, long[] into, int from, int count, int shift) {
        if (holdsBytes) {
            for (int i = 0; i < count; i++) {
                int length = width < 0 ? readInt(in) : width;
                into[from + i] = itemOf(in.take(length) + shift, length);
            }
            return;
        }
        int start = in.take(Math.multiplyExact(count, width));
        for (int i = 0; i < count; i++) {
            long word = Bytes.getLongLittleEndian(in.array(), start + i * width);
            into[from + i] = width == Long.BYTES ? word : (int) word;
        }
    }

    private long readFrom(ValuesReader reader, ByteWriter bytes) {
        return switch (physical) {
            case INT32 -> reader.readInteger();
            case INT64 -> reader.readLong();
            case FLOAT -> Float.floatToRawIntBits(reader.readFloat());
            case DOUBLE -> Double.doubleToRawLongBits(reader.readDouble());
            default -> {
                ByteBuffer value = reader.readBytes().toByteBuffer();
                if (width >= 0 && value.remaining() != width) {
                    throw new MalformedValueException("a value of " + value.remaining() + " bytes");
                }
                int start = bytes.size();
                bytes.write(
                        value.array(), value.arrayOffset() + value.position(), value.remaining());
                yield itemOf(start, value.remaining());
            }
        };
    }

    private static long itemOf(int offset, int length) {
        return (long) offset << Integer.SIZE | length;
    }

    static int readInt(ByteReader in) {
        return Integer.reverseBytes(in.readInt());
    }
}
