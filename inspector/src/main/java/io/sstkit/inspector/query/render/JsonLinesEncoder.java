package io.sstkit.inspector.query.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.display.Printable;
import io.sstkit.core.text.Identifiers;
import io.sstkit.expression.value.ValueSlot;
import io.sstkit.inspector.query.ResultColumn;
import io.sstkit.inspector.query.engine.ResultEncoder;
import java.util.List;

/** One JSON object for each row, spelled as SELECT JSON spells it. */
public final class JsonLinesEncoder implements ResultEncoder {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final CqlType[] types;
    private final byte[][] labels;
    private final Spelling spelling;
    private final boolean forTerminal;

    /** The spelling is {@link Spelling#JSON} or {@link Spelling#LOSSLESS_JSON}. */
    public JsonLinesEncoder(List<ResultColumn> columns, Spelling spelling, boolean forTerminal) {
        this.spelling = spelling;
        this.forTerminal = forTerminal;
        types = new CqlType[columns.size()];
        labels = new byte[columns.size()][];
        for (int i = 0; i < types.length; i++) {
            String key = Identifiers.toJson(columns.get(i).name());
            labels[i] = ((i == 0 ? "{" : ", ") + key + ": ").getBytes(UTF_8);
            types[i] = columns.get(i).type();
        }
    }

    @Override
    public void encode(ValueSlot[] row, ByteWriter out) {
        int start = out.size();
        for (int i = 0; i < types.length; i++) {
            out.write(labels[i]);
            ValueSlot value = row[i];
            if (value.isNull()) {
                out.write(NULL);
            } else {
                types[i].write(spelling, value.bytes(), value.offset(), value.length(), out);
            }
        }
        out.writeByte('}');
        if (forTerminal) {
            escapeControls(out, start);
        }
        out.writeByte('\n');
    }

    /** JSON lets some stand raw. They occur only in strings, where an escape means the same. */
    private static void escapeControls(ByteWriter out, int start) {
        String json = new String(out.array(), start, out.size() - start, UTF_8);
        out.setSize(start);
        out.writeUtf8(Printable.json(json));
    }
}
