package io.sstkit.parquet.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Copies chosen rows of a file, with all their columns, into a new file. For one thread. */
public final class RowCopier {
    private static final int GROUP_BYTES = 4 << 20;

    private final ParquetFile file;
    private final List<ColumnCursor> cursors;
    private final List<@Nullable String> constants;
    private final ByteChain blocks = new ByteChain();
    private final List<ChunkBuilder> columns;
    private final FileFrame frame;
    private int group = -1;
    private long groupStart;
    private long groupEnd;
    private long rows;
    private long bytes;

    /**
     * Starts the new file in {@code out}, which the caller may empty between calls.
     *
     * @param added columns of text that the copy has as well, each with its one value
     */
    public RowCopier(ParquetFile file, Map<String, @Nullable String> added, ByteWriter out) {
        this.file = file;
        cursors = file.schema.columns.stream().map(each -> new ColumnCursor(file, each)).toList();
        constants = new ArrayList<>(added.values());
        List<SchemaElement> elements = new ArrayList<>();
        for (SchemaElement element : file.schema.elements) {
            boolean isUnknown = element.isSetLogicalType() && !element.logicalType.isSet();
            elements.add(isUnknown ? element.setLogicalType(null) : element.deepCopy());
        }
        elements.get(0).num_children += added.size();
        added.keySet().forEach(name -> elements.add(SchemaElements.scalar(name, Types.TEXT)));
        ParquetSchema schema = new ParquetSchema(elements);
        columns = schema.columns.stream().map(column -> new ChunkBuilder(column, blocks)).toList();
        // Other properties hold copies of the schema, which the added columns would belie.
        frame =
                new FileFrame(
                        schema,
                        file.properties().stream()
                                .filter(
                                        each ->
                                                each.key.matches(
                                                        "org.apache.spark.(version|legacy.*)"))
                                .toList());
        frame.writeStart(out);
    }

    /** Copies a row, counted from 0 in the file. Each must come after the one before. */
    public void copy(long row, ByteWriter out) {
        if (row >= groupEnd) {
            while (row >= groupEnd) {
                groupStart = groupEnd;
                groupEnd += file.rowsIn(++group);
            }
            cursors.forEach(cursor -> cursor.open(group));
        }
        for (ColumnCursor cursor : cursors) {
            cursor.skipTo(row - groupStart);
            do {
                copyEntry(cursor, columns.get(cursor.column.index()));
                cursor.next();
            } while (cursor.repetition != 0);
        }
        for (int i = 0; i < constants.size(); i++) {
            ChunkBuilder column = columns.get(cursors.size() + i);
            String constant = constants.get(i);
            if (constant == null) {
                column.addNull(0, 0);
            } else {
                byte[] text = constant.getBytes(UTF_8);
                column.add(0, text, 0, text.length);
            }
        }
        rows++;
        if (bytes >= GROUP_BYTES) {
            endGroup(out);
        }
    }

    private void copyEntry(ColumnCursor from, ChunkBuilder to) {
        if (!from.hasValue()) {
            to.addNull(from.repetition, from.definition);
        } else if (from.holdsBytes) {
            to.add(from.repetition, from.array(), from.offset(), from.length());
            bytes += from.length();
        } else {
            to.add(from.repetition, from.number());
        }
        if (from.footnote() != Footnotes.NONE) {
            to.note(from.footnote());
        }
        bytes += Long.BYTES;
    }

    /** It has no statistics, since those need the order of every type that a file may have. */
    private void endGroup(ByteWriter out) {
        frame.add(new FileFrame.Group(columns, rows, false, blocks), out::write);
        rows = 0;
        bytes = 0;
    }

    public void finish(ByteWriter out) {
        if (rows > 0) {
            endGroup(out);
        }
        frame.writeEnd(out);
    }
}
