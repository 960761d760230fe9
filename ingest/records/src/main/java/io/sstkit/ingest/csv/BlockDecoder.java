package io.sstkit.ingest.csv;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TextColumn;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.mapping.FieldTarget;
import io.sstkit.ingest.mapping.RecordSink;
import io.sstkit.ingest.mapping.ValueBlock;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The fast path of CSV: decodes blocks of regular records, one field of all of them at a time. It
 * gives the values that {@link CsvDecoder} would, and leaves every doubtful record to it. For one
 * thread.
 */
final class BlockDecoder {
    /** With fewer records than this, a block costs more than it saves. */
    private static final int MIN_RECORDS = 4;

    private static final int MAX_PAUSE = 16 * BlockScanner.BLOCK_SIZE;

    private final BlockScanner bounds;
    private final int fieldCount;

    // For each column of the block, its field in the record and its type.
    private final int[] fields;
    private final CqlType[] types;

    private final boolean hasSeveralTexts;
    private final ValueBlock block;
    private final TextOptions options;
    private final RepeatedHeader repeated;
    private final Unescaper unescaper;
    private final int quote;
    private final int[] unusual;

    /** The bytes to leave alone after the next block that fails. It grows while they do. */
    private int pause = 1;

    /** Each field has one target, or none if it is dropped. */
    BlockDecoder(
            Dialect dialect,
            FieldTarget[][] targets,
            ValueBlock block,
            TextOptions options,
            RepeatedHeader repeated) {
        this.bounds = new BlockScanner(dialect, targets.length);
        this.fieldCount = targets.length;
        this.fields = IntStream.range(0, fieldCount).filter(i -> targets[i].length > 0).toArray();
        this.types =
                IntStream.of(fields).mapToObj(i -> targets[i][0].type()).toArray(CqlType[]::new);
        this.hasSeveralTexts = Stream.of(types).filter(BlockDecoder::isText).count() > 1;
        this.block = block;
        this.options = options;
        this.repeated = repeated;
        this.unescaper = new Unescaper(dialect);
        this.quote = dialect.quote();
        this.unusual = new int[BlockScanner.BLOCK_SIZE / targets.length];
    }

    /**
     * Decodes a block from where the scanner is, and moves the scanner past it.
     *
     * @param plainWay decodes the record that the scanner is at
     * @return the position from which the next block is worth trying
     */
    int decode(CsvScanner scanner, int end, RecordSink sink, Runnable plainWay) {
        byte[] text = scanner.text();
        int line = scanner.linesPassed();
        int records = bounds.scan(text, scanner.position(), end);
        block.clear(records);
        // ASCII needs no check to be text, so one copy of the block serves all such columns.
        boolean isCopied = hasSeveralTexts && bounds.isAscii();
        if (isCopied) {
            block.values()
                    .write(text, scanner.position(), bounds.start(records, 0) - scanner.position());
        }
        for (int column = 0; column < types.length; column++) {
            decodeColumn(text, column, records, isCopied && isText(types[column]));
        }
        giveUpHeaders(text, records);
        int left = 0;
        for (int record = block.passOn(0, records, sink);
                record < records;
                record = block.passOn(record + 1, records, sink)) {
            scanner.moveTo(bounds.start(record, 0), line + record);
            scanner.next();
            plainWay.run();
            left++;
        }
        scanner.moveTo(bounds.start(records, 0), line + records);
        boolean hasPaid = records >= MIN_RECORDS + 4 * left;
        pause = hasPaid ? 1 : Math.min(4 * pause, MAX_PAUSE);
        return scanner.position() + (hasPaid ? 0 : pause);
    }

    private void decodeColumn(byte[] text, int column, int records, boolean isInCopy) {
        ByteWriter out = block.values();
        int begun = out.size();
        int[] spans = block.spans(column);
        int others = bounds.findTexts(text, fields[column], records, spans, unusual);
        if (isInCopy) {
            pointIntoCopy(spans, records);
        }
        for (int record = 0; record < records && !isInCopy; record++) {
            record = TextColumn.parse(types[column], text, spans, record, records, options, out);
            if (record < records) {
                block.giveUp(record);
            }
        }
        for (int i = 0; i < others; i++) {
            decodeUnusual(text, unusual[i], column);
        }
        block.endField(column, begun);
    }

    /** Turns offsets and lengths in the text into starts and ends in the copy of the block. */
    private void pointIntoCopy(int[] spans, int records) {
        int blockStart = bounds.start(0, 0);
        for (int span = 0; 2 * records - span > 0; span += 2) {
            spans[span] -= blockStart;
            spans[span + 1] += spans[span];
        }
    }

    private static boolean isText(CqlType type) {
        return type.kind() == CqlType.Kind.TEXT;
    }

    private void decodeUnusual(byte[] text, int record, int column) {
        int start = bounds.start(record, fields[column]);
        int length = bounds.end(record, fields[column]) - start;
        CqlType type = types[column];
        if (length == 0) {
            block.putBlank(record, column);
            return;
        }
        int quotes = text[start] == quote ? 1 : 0;
        ByteWriter value = unescaper.decode(text, start + quotes, length - 2 * quotes, true);
        ByteWriter out = block.values();
        int begun = out.size();
        if (!type.isEmptyOrdinary() && (value.size() <= 2 || value.array()[0] == ' ')) {
            block.giveUp(record); // It may be blank, or 0x, which spells no bytes.
            return;
        }
        try {
            type.parse(value.array(), 0, value.size(), options, out);
            block.put(record, column, begun, out.size());
        } catch (MalformedValueException leftToThePlainWay) {
            block.giveUp(record);
        }
    }

    /** Nearly every record is shown to be no header by the first byte of one of its fields. */
    private void giveUpHeaders(byte[] text, int records) {
        for (int record = 0; record < records; record++) {
            boolean mayBeHeader = true;
            for (int field = 0; fieldCount - field > 0 && mayBeHeader; field++) {
                int start = bounds.start(record, field);
                mayBeHeader = repeated.mayStartName(text[text[start] == quote ? start + 1 : start]);
            }
            if (mayBeHeader) {
                block.giveUp(record);
            }
        }
    }
}
