package io.sstkit.ingest.csv;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Syntax;
import io.sstkit.ingest.csv.CsvOptions.Repeats;
import io.sstkit.ingest.csv.RepeatedHeader.Likeness;
import io.sstkit.ingest.input.BrokenInputException;
import io.sstkit.ingest.input.Chunk;
import io.sstkit.ingest.input.ChunkParser;
import io.sstkit.ingest.input.ChunkSource;
import io.sstkit.ingest.input.DeclaredField;
import io.sstkit.ingest.input.Feed;
import io.sstkit.ingest.input.Lines;
import io.sstkit.ingest.input.RejectWriter;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import io.sstkit.ingest.mapping.RecordSink;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An input of delimited text. */
public final class CsvSource implements ChunkSource {
    /** A header, and all that stands above it, must lie within this. */
    private static final int HEAD_SIZE = 1 << 20;

    private final Feed feed;
    private final Header header;
    private final CsvCutter cutter;
    private final EndOfData endOfData;
    private final RepeatedHeader repeated;
    private final Repeats repeats;
    private final byte[] head;
    private final long skippedLines;
    private Function<String, DeclaredField> declarations = DeclaredField::untyped;
    private byte[] rejectsStart;

    /** PostgreSQL writes a row whose only value is empty as an empty line. */
    private boolean emptyLineIsRow;

    /** Reads up to the first record. So many lines have already been passed over. */
    public CsvSource(Feed feed, CsvOptions options, FieldBinder binder, long skippedLines) {
        byte[] start = feed.peek(HEAD_SIZE);
        this.feed = feed;
        this.header =
                new HeaderSearch(options, binder, start, feed.name(), skippedLines + 1).find();
        this.repeated = new RepeatedHeader(header);
        this.repeats = options.repeats();
        this.cutter = new CsvCutter(header.dialect());
        this.endOfData = new EndOfData(feed.name(), header);
        this.head = Arrays.copyOf(start, header.end());
        this.rejectsStart = Arrays.copyOfRange(start, header.start(), header.end());
        this.skippedLines = skippedLines;
        this.emptyLineIsRow =
                header.dialect().syntax() == Syntax.POSTGRES && header.fields().size() == 1;
        feed.skip(header.end());
    }

    /**
     * For text that was cut out of a larger file.
     *
     * @param byName the types of the header's names
     * @param start what a file of rejects starts with, in place of the header
     */
    public CsvSource within(Function<String, DeclaredField> byName, byte[] start) {
        rejectsStart = start;
        declarations = byName;
        emptyLineIsRow = false; // Empty lines stand for the rest of the larger file.
        return this;
    }

    @Override
    public List<DeclaredField> declaredFields() {
        return header.names().stream().map(declarations).toList();
    }

    @Override
    public boolean next(Chunk chunk) {
        boolean found = feed.nextChunk(chunk, cutter);
        if (header.dialect().syntax() == Syntax.POSTGRES) {
            endOfData.erase(chunk.content());
        }
        return found;
    }

    @Override
    public ChunkParser newParser() {
        return new Parser();
    }

    @Override
    public long firstPlace() {
        return skippedLines + Lines.countBreaks(head, 0, head.length) + 1;
    }

    @Override
    public List<String> notes() {
        CsvDecoder above = header.newDecoder();
        above.scanner.open(head, 0, header.start());
        while (above.scanner.next()) {
            if (!above.isEmptyRow()) {
                long line = skippedLines + Lines.countBreaks(head, 0, header.start()) + 1;
                return List.of(
                        feed.name()
                                + ": the header is on line "
                                + line
                                + ", and what stands above it was not loaded.");
            }
        }
        return List.of();
    }

    @Override
    public void reportDroppedFields(Consumer<String> listener) {
        for (int i = 0; i < header.fields().size(); i++) {
            FieldBinding field = header.fields().get(i);
            if (field != null && field.isDropped()) {
                listener.accept(
                        i < header.names().size()
                                ? header.names().get(i).strip()
                                : "at position " + i);
            }
        }
    }

    @Override
    public RejectWriter startRejects(ByteWriter start) {
        start.write(rejectsStart);
        return ChunkSource.super.startRejects(start);
    }

    private final class Parser implements ChunkParser {
        private final CsvDecoder decoder = header.newDecoder();
        private final CsvScanner scanner = decoder.scanner;
        private @Nullable BlockDecoder blocks;

        Parser() {
            scanner.keepsEmptyLines = emptyLineIsRow;
        }

        @Override
        public long parse(Chunk chunk, RecordSink sink) {
            int end = chunk.content().size();
            scanner.open(chunk.content().array(), 0, end);
            if (blocks == null && end > BlockScanner.BLOCK_SIZE) {
                blocks = decoder.newBlockDecoder(repeated);
            }
            for (int nextBlock = 0; scanner.position() < end; ) {
                if (blocks != null && scanner.position() >= nextBlock) {
                    nextBlock = blocks.decode(scanner, end, sink, () -> parseRecord(sink));
                } else if (scanner.next()) {
                    if (scanner.position() == end) {
                        checkLastRecord(chunk);
                    }
                    parseRecord(sink);
                }
            }
            if (chunk.isCutShort()) {
                throw new BrokenInputException(
                        scanner.linesPassed(),
                        "a comment or a run of empty lines is longer than " + chunk.sizeLimit());
            }
            return scanner.linesPassed();
        }

        private void parseRecord(RecordSink sink) {
            Likeness likeness = repeated.likenessOf(decoder);
            try {
                decoder.decodeScanned(sink.start());
                if (likeness == Likeness.NONE
                        || (repeats == Repeats.LOAD && !RepeatedHeader.startsFile(decoder))) {
                    sink.accept();
                    return;
                }
            } catch (MalformedValueException e) {
                if (likeness == Likeness.NONE) {
                    reject(e, sink);
                } else {
                    requireSameFields(likeness);
                }
                return;
            }
            requireSameFields(likeness);
            if (repeats == Repeats.REFUSE && !RepeatedHeader.startsFile(decoder)) {
                reject(
                        new MalformedValueException(
                                "this line repeats the header, as where files were joined, but it"
                                        + " could also be a record. Give --repeated-header skip, or"
                                        + " --repeated-header load"),
                        sink);
            }
        }

        /** To set such a header aside would load the records below it into the wrong columns. */
        private void requireSameFields(Likeness likeness) {
            if (likeness == Likeness.OTHER_FIELDS) {
                throw new BrokenInputException(
                        scanner.lineOf(scanner.recordStart()),
                        "this line is a header with other columns or another order than the first."
                                + " Load the joined files as separate inputs or, if it is a record,"
                                + " give --repeated-header load");
            }
        }

        /**
         * Setting aside all that follows an open quote would make many lost records look like one.
         */
        private void checkLastRecord(Chunk chunk) {
            if (scanner.flaw() == CsvScanner.Flaw.UNCLOSED_QUOTE) {
                throw new BrokenInputException(
                        scanner.lineOf(scanner.flawPosition()),
                        "a quote opens in field "
                                + scanner.fieldCount()
                                + " and is "
                                + (chunk.isCutShort()
                                        ? "not closed within " + chunk.sizeLimit()
                                        : "never closed")
                                + ". Close it, or give --quote none if quotes are plain text");
            }
            if (chunk.isCutShort()) {
                throw new BrokenInputException(
                        scanner.lineOf(scanner.recordStart()),
                        "the record is larger than " + chunk.sizeLimit());
            }
        }

        /** Empty rows are looked for only once they fail. */
        private void reject(MalformedValueException failure, RecordSink sink) {
            if (decoder.isEmptyRow() && !emptyLineIsRow) {
                return;
            }
            int start = scanner.recordStart();
            int field = decoder.failedField;
            int position =
                    scanner.flaw() != null
                            ? scanner.flawPosition()
                            : field >= 0 ? scanner.start(field) : start;
            sink.reject(
                    scanner.lineOf(position),
                    failure.getMessage(),
                    scanner.text(),
                    start,
                    scanner.recordEnd() - start);
        }
    }
}
