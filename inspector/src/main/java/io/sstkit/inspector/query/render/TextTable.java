package io.sstkit.inspector.query.render;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.display.Printable;
import io.sstkit.expression.value.ValueSlot;
import io.sstkit.inspector.query.ResultColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;

/**
 * Rows in columns that line up. It holds one page at a time; if a later page needs wider columns,
 * the heading comes again.
 */
public final class TextTable {
    private static final int PAGE_ROWS = 1000;
    private static final int PAGE_CHARACTERS = 4 << 20;

    /** A longer value is shown whole, but does not widen its column for all other rows. */
    private static final int MAX_WIDTH = 200;

    private final List<ResultColumn> columns;
    private final Consumer<String> lines;
    private final String[] heading;
    private final int[] widths;
    private final List<String[]> page = new ArrayList<>();
    private long pageCharacters;
    private boolean needsHeading = true;
    private boolean printedAny;

    /** Gives each line, without its end, to the consumer. */
    public TextTable(List<ResultColumn> columns, Consumer<String> lines) {
        this.columns = columns;
        this.lines = lines;
        heading = new String[columns.size()];
        widths = new int[columns.size()];
        for (int i = 0; i < heading.length; i++) {
            heading[i] = Printable.line(columns.get(i).name());
            widths[i] = TextWidth.of(heading[i]);
        }
    }

    /** A value as tables show it: on one line, with its control characters spelled out. */
    public static String cell(CqlType type, ValueSlot value) {
        return value.isNull() ? "null" : Printable.line(value.format(type, Spelling.TEXT));
    }

    static boolean isNumber(CqlType type) {
        return ValueKind.of(type) == ValueKind.NUMBER;
    }

    /** Adds a row with a value for each column. */
    public void add(ValueSlot[] row) {
        String[] cells = new String[widths.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = cell(columns.get(i).type(), row[i]);
        }
        add(cells);
    }

    /** Adds a row of text that is already {@link Printable}. */
    public void add(String... cells) {
        for (int i = 0; i < widths.length; i++) {
            int width = TextWidth.of(cells[i]);
            if (width > widths[i] && width <= MAX_WIDTH) {
                widths[i] = width;
                needsHeading = true;
            }
            pageCharacters += cells[i].length();
        }
        page.add(cells);
        if (page.size() == PAGE_ROWS || pageCharacters >= PAGE_CHARACTERS) {
            flush();
        }
    }

    /** Prints the rows added so far; before the first row, the heading alone. */
    public void flush() {
        if (needsHeading) {
            if (printedAny) {
                lines.accept("");
            }
            lines.accept(line(heading));
            StringJoiner rule = new StringJoiner("+");
            for (int width : widths) {
                rule.add("-".repeat(width + 2));
            }
            lines.accept(rule.toString());
        }
        for (String[] cells : page) {
            lines.accept(line(cells));
        }
        page.clear();
        pageCharacters = 0;
        needsHeading = false;
        printedAny = true;
    }

    private String line(String[] cells) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - TextWidth.of(cells[i])));
            line.append(i == 0 ? " " : " | ");
            if (isNumber(columns.get(i).type())) {
                line.append(padding).append(cells[i]);
            } else {
                line.append(cells[i]).append(i < widths.length - 1 ? padding : "");
            }
        }
        return line.toString();
    }
}
