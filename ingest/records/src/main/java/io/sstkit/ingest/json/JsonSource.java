package io.sstkit.ingest.json;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.text.Ascii;
import io.sstkit.ingest.input.BrokenInputException;
import io.sstkit.ingest.input.Chunk;
import io.sstkit.ingest.input.ChunkParser;
import io.sstkit.ingest.input.ChunkSource;
import io.sstkit.ingest.input.Feed;
import io.sstkit.ingest.input.Lines;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.ingest.mapping.RecordSink;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An input of JSON objects, one after another or in one array. */
public final class JsonSource implements ChunkSource {
    private static final int LOOK_AHEAD = 1 << 16;

    private final Feed feed;
    private final FieldBinder binder;
    private final boolean isArray;
    private final long firstLine;
    private Consumer<String> dropped = name -> {};

    /** So many lines have already been passed over. */
    public JsonSource(Feed feed, FieldBinder binder, long skippedLines) {
        this.feed = feed;
        this.binder = binder;
        byte[] start = feed.peek(LOOK_AHEAD);
        int first = Ascii.skipSpace(start, 0, start.length);
        isArray = first < start.length && start[first] == '[';
        firstLine = skippedLines + 1 + (isArray ? Lines.countBreaks(start, 0, first) : 0);
        if (isArray && first + 1 == start.length && start.length < LOOK_AHEAD) {
            throw new SstkitException(
                    feed.name() + ": the array is never closed. The file is truncated.");
        }
        feed.skip(isArray ? first + 1 : 0);
    }

    /** Whether the text starts as JSON records do, and as no header of CSV would. */
    public static boolean recognizes(Feed feed) {
        byte[] start = feed.peek(LOOK_AHEAD);
        int at = Ascii.skipSpace(start, 0, start.length);
        if (at < start.length && start[at] == '[') {
            at = Ascii.skipSpace(start, at + 1, start.length);
            return at < start.length && (start[at] == '{' || start[at] == ']');
        }
        int second = Ascii.skipSpace(start, Math.min(at + 1, start.length), start.length);
        return second < start.length
                && start[at] == '{'
                && (start[second] == '"' || start[second] == '}');
    }

    @Override
    public boolean next(Chunk chunk) {
        if (!isArray) {
            return feed.nextChunk(chunk, JsonBounds::nextRootLine);
        }
        return feed.nextChunk(chunk, JsonSource::cutArray);
    }

    /**
     * Cuts before a comma, so that the last chunk is never empty and can be checked for its
     * bracket.
     */
    private static int cutArray(byte[] text, int target, int end) {
        int at = JsonBounds.endOfElement(text, 0, end);
        while (at < target && text[at] == ',') {
            at = JsonBounds.endOfElement(text, at + 1, end);
        }
        return at < end && text[at] == ',' ? at : -1;
    }

    @Override
    public ChunkParser newParser() {
        return new Parser(null);
    }

    /** A parser that tells the visitor what each record holds, and leaves the drafts empty. */
    public ChunkParser newParser(JsonVisitor records) {
        return new Parser(new JsonWalker(records));
    }

    @Override
    public long firstPlace() {
        return firstLine;
    }

    @Override
    public void reportDroppedFields(Consumer<String> listener) {
        dropped = listener;
    }

    private final class Parser implements ChunkParser {
        private final JsonDecoder decoder = new JsonDecoder(binder, dropped);
        private final JsonScanner json = new JsonScanner();
        private byte[] text = Bytes.EMPTY;
        private int counted;
        private long lines;
        private final @Nullable JsonWalker walker;

        Parser(@Nullable JsonWalker walker) {
            this.walker = walker;
        }

        /** Reads the record that starts here into a new draft, and returns the index after it. */
        private int read(int start, int end, RecordSink sink) {
            MutationBuilder draft = sink.start();
            json.reset(text, start, end);
            json.openRecord();
            if (walker == null) {
                decoder.readMembers(json, null, draft);
            } else {
                walker.walkMembers(json);
            }
            return json.position();
        }

        @Override
        public long parse(Chunk chunk, RecordSink sink) {
            text = chunk.content().array();
            counted = 0;
            lines = 0;
            int end = chunk.content().size();
            if (isArray) {
                parseElements(chunk, sink);
            } else {
                for (int at = Ascii.skipSpace(text, 0, end); at < end; ) {
                    at = Ascii.skipSpace(text, parseRecord(at, end, chunk, sink), end);
                }
            }
            if (chunk.isCutShort()) {
                throw tooLarge(end, chunk);
            }
            return lineAt(end);
        }

        /** Returns where to go on. */
        private int parseRecord(int start, int end, Chunk chunk, RecordSink sink) {
            try {
                int stop = read(start, end, sink);
                sink.accept();
                return stop;
            } catch (MalformedValueException e) {
                int stop = endOfFailed(start, end);
                if (stop == end && chunk.isCutShort()) {
                    throw tooLarge(start, chunk);
                }
                // Parse it again alone, so that the error of a truncated record does not quote the
                // next one.
                parseOne(start, stop, sink);
                return stop;
            }
        }

        private int endOfFailed(int start, int end) {
            if (text[start] != '{') {
                return Lines.endOf(text, start, end);
            }
            try {
                json.reset(text, start, end);
                json.skipChildren(json.nextValue());
                return json.position();
            } catch (MalformedValueException e) {
                return JsonBounds.endOfBroken(text, start, end);
            }
        }

        private void parseElements(Chunk chunk, RecordSink sink) {
            int end = chunk.content().size();
            int at = -1;
            do {
                int start = Ascii.skipSpace(text, at + 1, end);
                at = JsonBounds.endOfElement(text, start, end);
                if (at == end && chunk.isCutShort()) {
                    throw tooLarge(start, chunk);
                }
                if (at == end && chunk.isLast()) {
                    throw new BrokenInputException(
                            lineAt(start),
                            "the array is never closed. The file is truncated, or a bracket or"
                                    + " quote is missing from here on");
                }
                if (at > start) {
                    parseOne(start, Ascii.trimSpace(text, start, at), sink);
                }
                if (at < end && text[at] == ',') {
                    at = parseGoodElements(at, end, sink);
                }
            } while (at < end && text[at] == ',');
            if (at < end && (text[at] != ']' || Ascii.skipSpace(text, at + 1, end) < end)) {
                throw new BrokenInputException(
                        lineAt(at), "the array of records ends here, before the input does");
            }
        }

        /**
         * Takes elements for as long as each is good and another follows. Returns the comma before
         * the first that it leaves to be judged by itself.
         */
        private int parseGoodElements(int comma, int end, RecordSink sink) {
            int at = comma;
            try {
                while (true) {
                    int next = Ascii.skipSpace(text, read(at + 1, end, sink), end);
                    if (next == end || text[next] != ',') {
                        return at;
                    }
                    sink.accept();
                    at = next;
                }
            } catch (MalformedValueException e) {
                return at;
            }
        }

        private void parseOne(int start, int stop, RecordSink sink) {
            try {
                read(start, stop, sink);
                json.requireEnd();
                sink.accept();
            } catch (MalformedValueException e) {
                sink.reject(lineAt(start), e.getMessage(), text, start, stop - start);
            }
        }

        private BrokenInputException tooLarge(int start, Chunk chunk) {
            return new BrokenInputException(
                    lineAt(start), "no line starts a new record within " + chunk.sizeLimit());
        }

        /** Positions must not go backwards. */
        private long lineAt(int position) {
            lines += Lines.countBreaks(text, counted, position);
            counted = position;
            return lines;
        }
    }
}
