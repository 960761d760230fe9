package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;

/** Parses many values of one type, in a loop that holds nothing else. */
public final class TextColumn {
    private TextColumn() {}

    /**
     * As {@link CqlType#parse}, for texts that are not PostgreSQL's and neither start nor end in
     * white space. Returns the index of the first bad one, or else {@code end}.
     *
     * @param spans the offset and length of each text, which become the start and end of its value.
     *     One whose length is zero is passed over.
     */
    public static int parse(
            CqlType type,
            byte[] text,
            int[] spans,
            int first,
            int end,
            TextOptions options,
            ByteWriter out) {
        int span = 2 * first;
        try {
            for (; 2 * end - span > 0; span += 2) {
                int length = spans[span + 1];
                if (length > 0) {
                    int offset = spans[span];
                    spans[span] = out.size();
                    type.parseValue(text, offset, length, options, out);
                    spans[span + 1] = out.size();
                }
            }
        } catch (MalformedValueException bad) {
            // The caller has the index, and can parse that text by itself to learn why.
        }
        return span / 2;
    }
}
