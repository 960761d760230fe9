package io.sstkit.ingest.pgdump;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.csv.CsvOptions;
import io.sstkit.ingest.csv.CsvSource;
import io.sstkit.ingest.csv.Dialect;
import io.sstkit.ingest.input.ChunkSource;
import io.sstkit.ingest.input.DeclaredField;
import io.sstkit.ingest.input.Feed;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.pgdump.DumpScript.Copy;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one table of a dump, below a header that takes the place of their COPY statement.
 *
 * <p>The stream ends only when the dump does. So a dump that is cut off, or that has a second table
 * of that name, fails the load before anything is published.
 */
public final class PgDump extends InputStream {
    private static final int BATCH_SIZE = 64 << 10;

    private final DumpLines lines;
    private final DumpScript script;
    private final String input;
    private final Copy first;
    private final ByteWriter ready = new ByteWriter();
    private int given;
    private boolean ended;

    /** Null while the rows have the columns in the order of the first COPY statement. */
    private @Nullable FieldOrder order;

    /** The lines between two COPY statements become empty ones, so that all keep their numbers. */
    private long emptyLines;

    private PgDump(Feed dump, @Nullable String table) {
        input = dump.name();
        lines = new DumpLines(dump);
        script = new DumpScript(lines, input, table);
        Copy found = script.nextCopy();
        if (found == null) {
            throw script.notFound();
        }
        first = found;
        String header =
                first.columns().stream()
                        .map(name -> name.replace("\\", "\\\\").replace("\t", "\\t"))
                        .collect(Collectors.joining("\t", "", "\n"));
        ready.write(header.getBytes(UTF_8));
    }

    /** Whether the text starts as pg_dump and pg_dumpall start theirs. */
    public static boolean recognizes(Feed feed) {
        return startOf(feed).matches("(?s)--\\s+-- PostgreSQL database .*");
    }

    private static String startOf(Feed feed) {
        return new String(feed.peek(48), UTF_8);
    }

    /**
     * Reads up to the table's first row.
     *
     * @param table with or without its schema; null if the user has yet to choose
     * @param csv of which only the markers for null count
     */
    public static ChunkSource open(
            Feed feed, @Nullable String table, CsvOptions csv, FieldBinder binder) {
        if (recognizes(feed) && !startOf(feed).matches("(?s)--\r*\n.*")) {
            throw new SstkitException(
                    feed.name()
                            + " is a PostgreSQL dump whose lines have gained spaces or other line breaks, so its values may have changed.\nLoad the file as pg_dump wrote it.");
        }
        PgDump dump = new PgDump(feed, table);
        List<String> markers =
                csv.dialect().nullStrings().stream().filter(word -> !word.isEmpty()).toList();
        CsvOptions options =
                new CsvOptions(
                        Dialect.postgresText().withNullStrings(markers),
                        false,
                        CsvOptions.Heading.PRESENT,
                        List.of(),
                        CsvOptions.Repeats.LOAD);
        byte[] rejectsStart = DumpScript.startOfRejects(dump.lines.text()).getBytes(UTF_8);
        long linesAbove = dump.lines.number() - 1;
        return new CsvSource(new Feed(feed.name(), dump), options, binder, linesAbove)
                .within(dump::declare, rejectsStart);
    }

    private DeclaredField declare(String column) {
        return PostgresTypes.declare(column, script.definitionOf(first, column));
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int room) {
        if (given == ready.size()) {
            refill();
        }
        int count = Math.min(room, ready.size() - given);
        System.arraycopy(ready.array(), given, target, offset, count);
        given += count;
        return ready.size() == 0 ? -1 : count;
    }

    private void refill() {
        ready.clear();
        given = 0;
        while (!ended && ready.size() < BATCH_SIZE) {
            if (emptyLines > 0) {
                ready.writeByte('\n');
                emptyLines--;
            } else if (!script.nextRow()) {
                findMoreRows();
            } else if (first.columns().size() == 1 && lines.isEmpty()) {
                // The row of an empty string. CSV skips an empty line, but allows a last delimiter.
                ready.writeByte('\t');
                lines.appendTo(ready);
            } else if (order == null) {
                lines.appendTo(ready);
            } else if (!order.append(lines, ready)) {
                throw new SstkitException(
                        input
                                + ", line "
                                + lines.number()
                                + ": the row has other fields than its COPY statement names."
                                + " The dump is damaged or truncated, so make it again.");
            }
        }
    }

    /** Each partition has a COPY statement of its own, which may name the partitioned table. */
    private void findMoreRows() {
        long lastRow = lines.number() - 1;
        Copy next = script.nextCopy();
        if (next == null) {
            ended = true;
        } else if (next.continues(first)) {
            order = next.equals(first) ? null : new FieldOrder(next.columns(), first.columns());
            emptyLines = lines.number() - lastRow;
        } else if (next.table().equals(first.table())) {
            throw new SstkitException(
                    input
                            + " has "
                            + first.table()
                            + " twice, in two databases or with other columns. Dump each by itself.");
        } else {
            throw new InvalidRequestException(
                    input
                            + " has both "
                            + first.table()
                            + " and "
                            + next.table()
                            + ". Name one with --dump-table.");
        }
    }
}
