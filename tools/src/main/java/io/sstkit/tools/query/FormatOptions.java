package io.sstkit.tools.query;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.expression.value.ValueSlot;
import io.sstkit.inspector.query.ResultColumn;
import io.sstkit.inspector.query.engine.Query;
import io.sstkit.inspector.query.engine.QueryResults;
import io.sstkit.inspector.query.engine.ResultEncoder;
import io.sstkit.inspector.query.render.CsvEncoder;
import io.sstkit.inspector.query.render.JsonLinesEncoder;
import io.sstkit.inspector.query.render.TextTable;
import io.sstkit.inspector.query.slice.CellSlice;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.StandardOutput;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} and {@code --dialect} options for rows, as a mixin. */
public final class FormatOptions {
    /** How rows are printed. */
    public enum Format {
        TABLE,
        /** What the reports call their form for people. It means a table. */
        TEXT,
        JSON,
        CSV,
        PARQUET
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "table, json (an object on each line) or csv; for query also parquet. Default:"
                            + " table; SELECT JSON always prints json.")
    private @Nullable Format format;

    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            description =
                    "For csv: rfc4180, which loads again unchanged, or excel, in which text cannot"
                            + " become a formula. Default: rfc4180.")
    private CsvEncoder.@Nullable Dialect dialect;

    /** Requires an output for Parquet, and for nothing else. Its name may imply the format. */
    void checkOutput(@Nullable Path output) {
        boolean isNamedSo = output != null && output.toString().endsWith(".parquet");
        if (dialect == null && (format == Format.PARQUET || (format == null && isNamedSo))) {
            if (output == null) {
                throw new InvalidRequestException(
                        "Parquet is written to a file.\nName one with --output FILE.");
            }
            return;
        }
        format();
        if (output != null) {
            throw new InvalidRequestException(
                    "--output applies only to --format parquet.\nFor other formats, redirect the output: > FILE.");
        }
    }

    /** How rows are printed. A dialect alone means CSV. */
    public Format format() {
        if (dialect != null && format != null && format != Format.CSV) {
            throw new InvalidRequestException("--dialect applies only to --format csv.");
        }
        if (format == Format.PARQUET) {
            throw new InvalidRequestException(
                    "Only 'sstkit query' writes Parquet.\nGive --format table, json or csv.");
        }
        return format != null && format != Format.TEXT
                ? format
                : dialect != null ? Format.CSV : Format.TABLE;
    }

    /** Prints all rows on standard output. */
    public void print(Query query, QueryResults results, Console console) {
        StandardOutput out = console.out();

        if (query.isJson() && dialect != null) {
            throw new InvalidRequestException(
                    "--dialect applies only to CSV, and SELECT JSON prints JSON.\n"
                            + "Leave JSON out of the query.");
        }
        ResultEncoder encoder = start(query.columns(), query.isJson(), console);
        if (encoder != null) {
            results.export(encoder, out::write);
        } else {
            printTable(query.columns(), () -> results.next() ? results.row() : null, "row", out);
        }
        out.flush();
    }

    /** Prints all cells on standard output. */
    void print(CellSlice cells, Console console) {
        StandardOutput out = console.out();
        ResultEncoder encoder = start(cells.columns(), false, console);
        if (encoder == null) {
            printTable(cells.columns(), cells::next, "cell", out);
        } else {
            ByteWriter line = new ByteWriter();
            for (ValueSlot[] cell = cells.next(); cell != null; cell = cells.next()) {
                line.clear();
                encoder.encode(cell, line);
                out.write(line.array(), 0, line.size());
            }
        }
        out.flush();
    }

    private static void printTable(
            List<ResultColumn> columns,
            Supplier<ValueSlot @Nullable []> rows,
            String unit,
            StandardOutput out) {
        TextTable table = new TextTable(columns, out::println);
        long count = 0;
        for (ValueSlot[] row = rows.get(); row != null; row = rows.get()) {
            table.add(row);
            count++;
        }
        table.flush();
        out.println("\n(" + Human.count(count, unit) + ")");
    }

    /** Prints any header, and gives the encoder for the rows; null if they make a table. */
    private @Nullable ResultEncoder start(
            List<ResultColumn> columns, boolean selectsJson, Console console) {
        boolean terminal = console.isTerminal(Console.Channel.OUT);
        if (selectsJson || format() == Format.JSON) {
            return new JsonLinesEncoder(
                    columns, selectsJson ? Spelling.JSON : Spelling.LOSSLESS_JSON, terminal);
        }
        if (format() == Format.TABLE) {
            return null;
        }
        CsvEncoder csv =
                new CsvEncoder(
                        columns, dialect == null ? CsvEncoder.Dialect.RFC4180 : dialect, terminal);
        console.out().write(csv.header());
        return csv;
    }
}
