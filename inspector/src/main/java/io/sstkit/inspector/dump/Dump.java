package io.sstkit.inspector.dump;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedPartitionException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.OrderedOutput;
import io.sstkit.format.data.DataCursor;
import io.sstkit.format.row.StoredValues;
import io.sstkit.format.sstable.MemoryBudget;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.version.Descriptor;
import io.sstkit.inspector.dump.DumpOptions.Layout;
import io.sstkit.table.TableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Prints a table's SSTables. Nothing is held in memory but a few megabytes for each thread. */
public final class Dump {
    // A part's uncompressed data. Its JSON is about five times as long and waits in memory, so with
    // many threads parts are small. With few they are larger, since each one costs a seek.
    private static final long MIN_PART_BYTES = 384 << 10;
    private static final long MAX_PART_BYTES = 1 << 20;
    private static final long BYTES_OF_ALL_THREADS = 4 << 20;

    private static final int MAX_PARTS = 100_000;
    private static final long READ_AHEAD_PER_SSTABLE = 64 << 10;

    private final Table table;
    private final DumpOptions options;
    private final KeyChoice keys;
    private final Consumer<ByteWriter> sink;
    private final boolean isArray;
    private final JsonSyntax syntax;

    /** The parts of many files are printed together, so that they share threads and buffers. */
    private final List<Part> waiting = new ArrayList<>();

    private int threads;
    private boolean started;

    private record Part(List<SSTable> sstables, Scan scan) {}

    private Dump(Table table, DumpOptions options, Consumer<ByteWriter> sink) {
        this.table = table;
        this.options = options;
        this.keys = new KeyChoice(table, options.keys(), options.excludedKeys());
        this.sink = sink;
        this.threads = options.threads();
        this.isArray = options.layout() == Layout.JSON || options.layout() == Layout.KEYS;
        this.syntax = new JsonSyntax(table.schema(), isArray);
    }

    /**
     * Hands the output to the sink piece by piece, on one thread at a time. Damage ends it with an
     * error, after all that came before the damage.
     */
    public static void write(TableSource source, DumpOptions options, Consumer<ByteWriter> sink) {
        List<Descriptor> sstables =
                source.copies().stream()
                        .flatMap(copy -> copy.snapshot().sstables().stream())
                        .toList();
        // Files are shown as they are stored, with the cells that a schema.cql says were dropped.
        boolean needsSchema =
                options.merged() || source.options().hasSchema() || sstables.isEmpty();
        try (Table table =
                source.openTable(sstables, needsSchema ? source.declaredSchema() : null)) {
            new Dump(table, options, sink).run();
        }
    }

    private void run() {
        if (options.merged()) {
            add(table.sstables());
        } else {
            table.sstables().forEach(sstable -> add(List.of(sstable)));
        }
        printWaiting();
        if (isArray) {
            ByteWriter end = new ByteWriter();
            end.writeUtf8(!started ? "[ ]\n" : options.layout() == Layout.KEYS ? " ]\n" : "\n]\n");
            sink.accept(end);
        }
    }

    private void add(List<SSTable> sstables) {
        try {
            if (keys.canSeek()) {
                keys.wanted().forEach(key -> waiting.add(new Part(sstables, Scan.of(key))));
            } else {
                Table.split(sstables, TokenRange.ALL, partCount(sstables))
                        .forEach(range -> waiting.add(new Part(sstables, Scan.of(range))));
            }
            threads = Math.min(threads, MemoryBudget.threadsToScan(sstables, options.threads()));
        } catch (SstkitException damage) {
            waiting.removeIf(part -> part.sstables().equals(sstables));
            printWaiting();
            throw damage;
        }
        if (waiting.size() >= MAX_PARTS) {
            printWaiting();
        }
    }

    private void printWaiting() {
        OrderedOutput.write(waiting, threads, this::print, this::send);
        waiting.clear();
    }

    /** One part needs no index, so a file that has lost its own can still be dumped. */
    private int partCount(List<SSTable> sstables) {
        if (options.threads() == 1 || !sstables.stream().allMatch(SSTable::hasIndex)) {
            return 1;
        }
        long bytes = sstables.stream().mapToLong(sstable -> sstable.data().length()).sum();
        long partBytes =
                Math.max(
                        MIN_PART_BYTES,
                        Math.min(MAX_PART_BYTES, BYTES_OF_ALL_THREADS / options.threads()));
        // Each SSTable is entered anew for each part.
        return (int) Math.min(MAX_PARTS, 1 + bytes / (partBytes * Math.max(1, sstables.size())));
    }

    private void send(ByteWriter piece) {
        if (isArray && !started) {
            piece.array()[0] = '[';
            started = true;
        }
        sink.accept(piece);
    }

    private void print(Part part, OrderedOutput.Outlet outlet) {
        try (RowCursor cursor = open(part)) {
            Printer printer = printerFor(part, outlet.buffer());
            while (cursor.nextPartition()) {
                if (keys.includes(cursor.partition().key())) {
                    printPartition(cursor, printer, outlet);
                }
            }
        }
    }

    /** A file is read whatever its Bloom filter and statistics say: they may be what is wrong. */
    private RowCursor open(Part part) {
        return options.merged()
                ? table.cursor(
                        part.sstables(),
                        part.scan(),
                        Math.min(
                                Table.DEFAULT_READ_AHEAD,
                                READ_AHEAD_PER_SSTABLE * part.sstables().size()))
                : part.sstables().get(0).cursor(part.scan(), (int) READ_AHEAD_PER_SSTABLE);
    }

    private Printer printerFor(Part part, ByteWriter out) {
        boolean namesFiles = !options.merged() && table.sstables().size() > 1;
        String file = namesFiles ? part.sstables().get(0).toString() : null;
        return switch (options.layout()) {
            case JSON, JSON_LINES -> new JsonPrinter(table.schema(), syntax, options, file, out);
            case KEYS -> new KeyPrinter(table.schema(), syntax, out);
            case TEXT -> new TextPrinter(table.schema(), file, out);
        };
    }

    private void printPartition(RowCursor cursor, Printer printer, OrderedOutput.Outlet outlet) {
        DataCursor stored = !options.merged() && cursor instanceof DataCursor data ? data : null;
        try {
            printer.startPartition(
                    cursor.partition(), stored == null ? Printer.NO_POSITION : stored.position());
            while (options.layout() != Layout.KEYS && cursor.nextRow()) {
                printer.item(
                        cursor.row(), stored == null ? Printer.NO_POSITION : stored.itemPosition());
                outlet.endRecord();
            }
            printer.endPartition();
            outlet.endRecord();
        } catch (MalformedValueException e) {
            MalformedValueException named = StoredValues.in("a row cannot be printed", e);
            throw stored != null
                    ? stored.corrupt(named)
                    : new MalformedPartitionException(cursor.partition().key().toString(), named);
        }
    }
}
