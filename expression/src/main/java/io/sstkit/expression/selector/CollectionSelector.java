package io.sstkit.expression.selector;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cql.Token;
import io.sstkit.core.cqltype.CollectionType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.VectorType;
import io.sstkit.expression.value.RowValues;
import io.sstkit.expression.value.ValueSlot;
import java.util.List;

/** Builds a collection, tuple, user type or vector from its parts. */
final class CollectionSelector extends Selector {
    private final Token at;
    private final Selector[] parts;
    private final boolean takesNulls;

    CollectionSelector(Token at, String name, CqlType type, List<Selector> parts) {
        super(name, type);
        this.at = at;
        this.parts = parts.toArray(new Selector[0]);
        takesNulls =
                type instanceof CollectionType collection
                        ? collection.allowsNulls()
                        : !(type instanceof VectorType);
    }

    @Override
    public ValueSlot evaluate(RowValues row) {
        ByteWriter out = slot.begin();
        if (type() instanceof ListType) {
            out.writeInt(parts.length);
            writeParts(row, out);
        } else if (type() instanceof CollectionType sorted) {
            int begun = sorted.beginValue(out);
            writeParts(row, out);
            sorted.endValue(begun, out);
        } else {
            writeParts(row, out);
        }
        return slot.end();
    }

    private void writeParts(RowValues row, ByteWriter out) {
        for (Selector part : parts) {
            ValueSlot value = part.evaluate(row);
            if (value.isNull() && !takesNulls) {
                throw at.error("a " + type() + " cannot hold null, which " + part.name() + " is");
            }
            if (type() instanceof VectorType vector) {
                int begun = vector.beginElement(out);
                value.writeTo(out);
                vector.endElement(begun, out);
            } else {
                value.writeElementTo(out);
            }
        }
    }
}
