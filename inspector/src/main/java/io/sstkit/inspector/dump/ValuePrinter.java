package io.sstkit.inspector.dump;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.display.Printable;

/** Writes values as JSON that is valid UTF-8 and safe to show in a terminal. For one thread. */
final class ValuePrinter {
    private final ByteWriter out;
    private final ByteWriter spelled = new ByteWriter();

    ValuePrinter(ByteWriter out) {
        this.out = out;
    }

    /** Writes the JSON value that a cell or a clustering has. */
    void json(CqlType type, byte[] bytes, int offset, int length) {
        if (type.kind() == CqlType.Kind.TEXT) {
            text(bytes, offset, length);
            return;
        }
        int start = out.size();
        type.writeJson(bytes, offset, length, out);
        // No type of a fixed length holds text.
        if (type.fixedLength() < 0) {
            Printable.escapeInJson(out, start);
        }
    }

    /** Writes the JSON string that a key or a cell's path has for a value. */
    void string(CqlType type, byte[] bytes, int offset, int length) {
        if (type.kind() == CqlType.Kind.TEXT) {
            text(bytes, offset, length);
        } else {
            spelled.clear();
            type.write(Spelling.DUMP, bytes, offset, length, spelled);
            text(spelled.array(), 0, spelled.size());
        }
    }

    void text(byte[] utf8, int offset, int length) {
        Printable.writeJsonString(utf8, offset, length, out);
    }
}
