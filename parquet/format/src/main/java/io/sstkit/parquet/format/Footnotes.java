package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.KeyValue;

/**
 * What CQL knows about an entry and Parquet cannot say, so that an export loads again to the same
 * bytes. A column of scale 2 holds 1.5 as 1.50, and the note says that one zero was added. An int
 * of no bytes is a null with the note {@link #EMPTY}.
 *
 * <p>The notes follow their chunk, where other readers never look. The chunk's property {@code
 * sstkit.footnotes} gives their length and CRC-32.
 *
 * <pre>
 * for each note: vint entries since the last note; vint the note
 * </pre>
 */
final class Footnotes {
    static final int NONE = -1;
    static final int EMPTY = 0;
    private static final String PROPERTY = "sstkit.footnotes";

    private final ByteReader in = new ByteReader();
    private long entry = -1;
    private int note = NONE;

    /** Reads those of a chunk. */
    Footnotes(ParquetFile file, ColumnMetaData chunk) {
        String property = ParquetFile.valueOf(PROPERTY, chunk.key_value_metadata);
        if (property == null) {
            entry = Long.MAX_VALUE;
            return;
        }
        long start = ParquetFile.startOf(chunk) + chunk.total_compressed_size;
        int length = Integer.parseInt(property.substring(0, property.indexOf(' ')));
        byte[] notes = file.bytesAt(start, (int) Math.min(length, file.dataEnd - start));
        if (!property.equals(describe(notes, notes.length))) {
            throw file.damaged("the checksum of the bytes at " + start + " does not match", null);
        }
        in.wrap(notes, 0, notes.length);
    }

    boolean exist() {
        return entry != Long.MAX_VALUE;
    }

    /** The note of an entry, or {@link #NONE}. Entries are asked for in their order. */
    int at(long wanted) {
        while (entry < wanted && in.remaining() > 0) {
            entry += in.readVInt();
            note = in.readVIntLength();
        }
        return entry == wanted ? note : NONE;
    }

    private static String describe(byte[] notes, int length) {
        return length + " " + ChunkPages.checksum(notes, length);
    }

    /** Collects those of one chunk after another. */
    static final class Builder {
        private final ByteWriter notes = new ByteWriter(0);
        private long last = -1;

        void add(long entry, int note) {
            notes.writeVInt(entry - last);
            notes.writeVInt(note);
            last = entry;
        }

        /** Call it when {@code out} ends with the chunk. */
        void moveTo(ByteChain out, ColumnMetaData chunk) {
            if (notes.size() > 0) {
                String value = describe(notes.array(), notes.size());
                chunk.setKey_value_metadata(List.of(new KeyValue(PROPERTY).setValue(value)));
                out.write(notes.array(), 0, notes.size());
            }
            notes.clear();
            last = -1;
        }
    }
}
