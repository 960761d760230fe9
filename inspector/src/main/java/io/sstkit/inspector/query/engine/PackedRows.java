package io.sstkit.inspector.query.engine;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.work.Batch;
import io.sstkit.core.work.OrderedOutput;
import io.sstkit.expression.value.ValueSlot;
import org.jspecify.annotations.Nullable;

/**
 * Carries values from workers to the reader.
 *
 * <pre>
 * for each value: vint length + 1, which is 0 for null; then the bytes
 * </pre>
 */
public final class PackedRows implements RowStream {
    private final OrderedOutput work;
    private final ValueSlot[] row;
    private final ByteReader in = new ByteReader();

    /** The work's encoder must be {@link #pack}. */
    PackedRows(OrderedOutput work, int width) {
        this.work = work;
        this.row = ValueSlot.array(width);
    }

    static void pack(ValueSlot[] row, ByteWriter out) {
        pack(row, 0, row.length, out);
    }

    public static void pack(ValueSlot[] row, int from, int to, ByteWriter out) {
        for (int i = from; i < to; i++) {
            out.writeVInt(row[i].length() + 1L);
            if (!row[i].isNull()) {
                row[i].writeTo(out);
            }
        }
    }

    public static void unpack(ByteReader in, ValueSlot[] into) {
        for (ValueSlot value : into) {
            int length = in.readVIntLength() - 1;
            value.set(in.array(), in.take(Math.max(length, 0)), length);
        }
    }

    @Override
    public ValueSlot @Nullable [] next() {
        if (in.remaining() == 0) {
            Batch batch = work.next();
            if (batch == null) {
                return null;
            }
            in.wrap(batch.bytes().array(), 0, batch.lengthOf(batch.records()));
        }
        unpack(in, row);
        return row;
    }

    /** The work belongs to the execution, which must cancel it before it waits for it. */
    @Override
    public void close() {}
}
