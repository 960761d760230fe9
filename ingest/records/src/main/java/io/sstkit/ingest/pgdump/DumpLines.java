package io.sstkit.ingest.pgdump;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.ingest.input.ByteSearch;
import io.sstkit.ingest.input.Feed;

/** The lines of a dump. A long one comes in several pieces, so memory does not grow with it. */
final class DumpLines {
    /** Holds a COPY statement with PostgreSQL's greatest number of columns. */
    private static final int BUFFER_SIZE = 256 << 10;

    private static final ByteSearch LINE_FEED = new ByteSearch('\n', '\n', '\n');

    private final Feed feed;
    private final ByteWriter buffer = new ByteWriter(BUFFER_SIZE);
    private int start;
    private int end;
    private boolean startsLine;
    private boolean endsLine = true;
    private long number;

    DumpLines(Feed feed) {
        this.feed = feed;
    }

    /** Moves to the next piece; false at the end of the dump. */
    boolean next() {
        start = end;
        int lineFeed = LINE_FEED.find(buffer.array(), start, buffer.size());
        if (lineFeed == buffer.size()) {
            System.arraycopy(buffer.array(), start, buffer.array(), 0, lineFeed - start);
            buffer.setSize(lineFeed - start);
            feed.read(buffer, BUFFER_SIZE - buffer.size());
            start = 0;
            lineFeed = LINE_FEED.find(buffer.array(), 0, buffer.size());
        }
        startsLine = endsLine;
        endsLine = lineFeed < buffer.size();
        end = endsLine ? lineFeed + 1 : lineFeed;
        number += startsLine ? 1 : 0;
        return end > start;
    }

    /** That of the line, from 1. */
    long number() {
        return number;
    }

    boolean endsLine() {
        return endsLine;
    }

    /** Whether this is a line of nothing but its break. */
    boolean isEmpty() {
        return startsLine && (buffer.array()[start] == '\n' || buffer.array()[start] == '\r');
    }

    /** Whether this is the line {@code \.} that follows a table's rows. */
    boolean endsData() {
        return end - start <= "\\.\r\n".length()
                && buffer.array()[start] == '\\'
                && text().equals("\\.");
    }

    /** The start of the line without its break; empty for the later pieces of a long one. */
    String text() {
        return startsLine
                ? new String(buffer.array(), start, end - start, UTF_8).stripTrailing()
                : "";
    }

    void appendTo(ByteWriter out) {
        out.write(buffer.array(), start, end - start);
    }
}
