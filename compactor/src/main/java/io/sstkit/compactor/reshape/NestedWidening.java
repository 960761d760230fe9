package io.sstkit.compactor.reshape;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CollectionType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.cqltype.Elements;
import io.sstkit.core.cqltype.MultiCellType;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.row.Cell;
import io.sstkit.expression.value.ValueSlot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Widens a collection, tuple or user type part by part. A tuple may gain fields at its end. The
 * fields of a user type are matched by name, so it may gain them anywhere.
 */
final class NestedWidening implements Widening {
    private final CqlType from;
    private final CqlType to;

    /** For each of the old type's parts, its conversion and its position in the new type. */
    private final List<Widening> parts;

    private final int[] positions;

    private final ElementCursor elements = new ElementCursor();
    private final ValueSlot[] fields;

    private NestedWidening(CqlType from, CqlType to, List<Widening> parts, int[] positions) {
        this.from = from;
        this.to = to;
        this.parts = parts;
        this.positions = positions;
        this.fields = ValueSlot.array(to.subtypes().size());
    }

    static @Nullable Widening between(CqlType from, CqlType to) {
        if (from.kind() != to.kind()
                || !(from instanceof MultiCellType || from.kind() == CqlType.Kind.TUPLE)) {
            return null;
        }
        List<Widening> parts = new ArrayList<>();
        int[] positions = new int[from.subtypes().size()];
        boolean same = true;
        for (int i = 0; i < positions.length; i++) {
            int at =
                    from instanceof UserType old
                            ? ((UserType) to).fieldNames().indexOf(old.fieldNames().get(i))
                            : i;
            Widening part =
                    at < 0 || at >= to.subtypes().size()
                            ? null
                            : Widening.between(from.subtypes().get(i), to.subtypes().get(at));
            if (part == null) {
                return null;
            }
            parts.add(part);
            positions[i] = at;
            same &= part == SAME && at == i;
        }
        return same && to.canReadKey(from) ? SAME : new NestedWidening(from, to, parts, positions);
    }

    @Override
    public void convert(byte[] bytes, int offset, int length, ByteWriter out) {
        elements.open(from, bytes, offset, length);
        if (to instanceof CollectionType collection) {
            int begun = collection.beginValue(out);
            while (elements.next()) {
                writeElement(parts.get(elements.index() % parts.size()), bytes, out);
            }
            collection.endValue(begun, out);
            return;
        }
        for (ValueSlot field : fields) {
            field.setNull();
        }
        while (elements.next()) {
            if (elements.length() >= 0) {
                ValueSlot field = fields[positions[elements.index()]];
                parts.get(elements.index())
                        .write(bytes, elements.offset(), elements.length(), field.begin());
                field.end();
            }
        }
        for (ValueSlot field : fields) {
            field.writeElementTo(out);
        }
    }

    private void writeElement(Widening part, byte[] bytes, ByteWriter out) {
        int begun = Elements.begin(out);
        part.write(bytes, elements.offset(), elements.length(), out);
        Elements.end(begun, out);
    }

    /** Converts the path and value of one element's cell, whose new bytes go into the store. */
    void convertCell(Cell old, Cell cell, ByteWriter store) {
        int path = store.size();
        int valuePart = parts.size() - 1;
        if (from instanceof UserType) {
            valuePart = old.field();
            store.writeShort(positions[valuePart]);
        } else {
            (from.kind() == CqlType.Kind.LIST ? SAME : parts.get(0))
                    .write(old.bytes(), old.pathOffset(), old.pathLength(), store);
        }
        int value = store.size();
        parts.get(valuePart).write(old.bytes(), old.valueOffset(), old.valueLength(), store);
        cell.setPath(store.array(), path, value - path)
                .setValue(store.array(), value, store.size() - value);
    }
}
