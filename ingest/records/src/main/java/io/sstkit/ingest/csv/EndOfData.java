package io.sstkit.ingest.csv;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.text.Ascii;
import io.sstkit.ingest.input.Lines;

/**
 * The line {@code \.} that ends PostgreSQL's data. The SQL that follows it in a dump is passed
 * over. A record that follows it stops the load, since it would be lost.
 */
final class EndOfData {
    private final String input;
    private final byte delimiter;
    private final boolean hasOneField;
    private boolean passed;

    EndOfData(String input, Header header) {
        this.input = input;
        this.delimiter = header.dialect().delimiter()[0];
        this.hasOneField = header.fields().size() == 1;
    }

    /** Cuts off that line and all after it. Chunks must come in order. */
    void erase(ByteWriter chunk) {
        byte[] text = chunk.array();
        int dataEnd = 0;
        for (int at = 0; at < chunk.size(); ) {
            int end = Lines.endOf(text, at, chunk.size());
            if (passed && mayBeRecord(text, at, end)) {
                throw new SstkitException(
                        input
                                + ": more records follow the line \\. that ends PostgreSQL's data. Remove"
                                + " that line if they belong to this table, or else remove them.");
            }
            passed |= Ascii.isWord("\\.", text, at, end - at);
            at = Lines.afterBreak(text, end, chunk.size());
            dataEnd = passed ? dataEnd : at;
        }
        chunk.setSize(dataEnd);
    }

    private boolean mayBeRecord(byte[] text, int start, int end) {
        if (start == end || (end - start > 1 && text[start] == '-' && text[start + 1] == '-')) {
            return false;
        }
        int at = start;
        while (at < end && text[at] != delimiter) {
            at++;
        }
        return hasOneField || at < end;
    }
}
