package io.sstkit.parquet.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sstkit.core.bytes.ByteWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes what stands around the row groups of a new file, and keeps track of where they lie. */
public final class FileFrame {
    private static final byte[] MAGIC = ParquetFile.MAGIC.getBytes(ISO_8859_1);

    private final FileMetaData footer;
    private long position = MAGIC.length;

    FileFrame(ParquetSchema schema, List<KeyValue> properties) {
        ColumnOrder byType = ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
        footer =
                new FileMetaData(1, schema.elements, 0, new ArrayList<>())
                        .setCreated_by("sstkit version 1")
                        .setKey_value_metadata(properties.isEmpty() ? null : properties)
                        .setColumn_orders(Collections.nCopies(schema.columns.size(), byType));
    }

    /** A row group that has been encoded, and has no place in a file yet. */
    public static final class Group {
        private final long rows;
        private final ByteChain bytes;
        private final List<ColumnMetaData> chunks = new ArrayList<>();

        /** Finishes the chunks, which take their blocks from where the given chain does. */
        Group(List<ChunkBuilder> columns, long rows, boolean withStatistics, ByteChain blocks) {
            this.rows = rows;
            bytes = blocks.siblingToDrain();
            for (ChunkBuilder column : columns) {
                chunks.add(column.finish(bytes, withStatistics));
            }
        }
    }

    public void writeStart(ByteWriter out) {
        out.write(MAGIC);
    }

    /** Puts a group next in the file, and lends its bytes to the sink. */
    public void add(Group group, Consumer<ByteWriter> sink) {
        List<ColumnChunk> chunks = new ArrayList<>();
        long uncompressed = 0;
        for (ColumnMetaData chunk : group.chunks) {
            chunk.data_page_offset += position;
            if (chunk.isSetDictionary_page_offset()) {
                chunk.dictionary_page_offset += position;
            }
            chunks.add(new ColumnChunk().setFile_offset(0).setMeta_data(chunk));
            uncompressed += chunk.total_uncompressed_size;
        }
        footer.row_groups.add(
                new RowGroup(chunks, uncompressed, group.rows)
                        .setFile_offset(position)
                        .setTotal_compressed_size(group.bytes.size()));
        footer.num_rows += group.rows;
        position += group.bytes.size();
        group.bytes.drainTo(sink);
    }

    public long rows() {
        return footer.num_rows;
    }

    public void writeEnd(ByteWriter out) {
        ByteChain encoded = new ByteChain();
        try {
            Util.writeFileMetaData(footer, encoded);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int length = Math.toIntExact(encoded.size());
        encoded.drainTo(out::write);
        out.writeInt(Integer.reverseBytes(length));
        out.write(MAGIC);
    }
}
