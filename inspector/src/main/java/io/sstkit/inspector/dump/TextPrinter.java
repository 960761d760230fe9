package io.sstkit.inspector.dump;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.display.Printable;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.Numbers;
import io.sstkit.core.token.PartitionKey;
import org.jspecify.annotations.Nullable;

/**
 * Prints the lines of {@code sstabledump -d}.
 *
 * <pre>
 * [ada]@17 deletedAt=5, localDeletion=500
 * [ada]@17 Row[info=[ts=10] ]: 1 | [city=Oslo ts=10]
 * [ada]@40 Marker INCL_START_BOUND(2)@20/500
 * </pre>
 */
final class TextPrinter implements Printer {
    private final TableSchema schema;
    private final @Nullable String sstable;
    private final ByteWriter out;
    private final ByteWriter key = new ByteWriter();
    private final ByteWriter line = new ByteWriter();

    /** Each line starts with the SSTable's name, if one is given. */
    TextPrinter(TableSchema schema, @Nullable String sstable, ByteWriter out) {
        this.schema = schema;
        this.sstable = sstable;
        this.out = out;
    }

    @Override
    public void startPartition(Partition partition, long position) {
        PartitionKey bytes = partition.key();
        key.clear();
        Ascii.write(sstable == null ? "[" : sstable + " [", key);
        schema.partitionKeyType().write(Spelling.DUMP, bytes.bytes(), 0, bytes.length(), key);
        key.writeByte(']');
        if (partition.deletion().exists()) {
            startLine(position);
            deletion(partition.deletion().timestamp(), partition.deletion().localTime());
            endLine();
        }
        if (!partition.staticRow().isEmpty()) {
            startLine(position);
            row(partition.staticRow(), true);
            endLine();
        }
    }

    @Override
    public void item(Row item, long position) {
        startLine(position);
        if (item.isMarker()) {
            marker(item);
        } else {
            row(item, false);
        }
        endLine();
    }

    @Override
    public void endPartition() {}

    private void startLine(long position) {
        line.clear();
        line.write(key);
        if (position != NO_POSITION) {
            number("@", position);
        }
        text(" ");
    }

    private void endLine() {
        out.writeUtf8(Printable.line(line.toString()));
        out.writeByte('\n');
    }

    private void row(Row row, boolean isStatic) {
        Liveness liveness = row.liveness();
        number("Row[info=[ts=", liveness.timestamp());
        if (liveness.isExpiring()) {
            number(" ttl=", liveness.ttl());
            number(", let=", liveness.expiry());
        }
        text("]");
        if (row.deletion().exists()) {
            text(" del=");
            deletion(row.deletion().timestamp(), row.deletion().localTime());
            text(row.isDeletionShadowable() ? "(shadowable)" : "");
        }
        text(isStatic ? " ]: STATIC" : " ]: ");
        place(row.clustering(), Spelling.LITERAL);
        text(" | ");
        for (int start = 0; start < row.cellCount(); start = row.endOfColumn(start)) {
            text(start > 0 ? ", " : "");
            for (int i = start, end = row.endOfColumn(start); i < end; i++) {
                cell(row.cell(i));
            }
        }
    }

    private void cell(Cell cell) {
        if (cell.isColumnDeletion()) {
            line.writeUtf8("del(" + cell.column().name() + ")=");
            deletion(cell.timestamp(), cell.localTime());
            return;
        }
        text(cell.hasPath() ? ", [" : "[");
        line.writeUtf8(cell.column().name());
        if (cell.hasPath()) {
            path(cell);
        }
        text("=");
        if (cell.isTombstone()) {
            text("<tombstone>");
        } else {
            CqlType type = cell.valueType();
            type.write(Spelling.DUMP, cell.bytes(), cell.valueOffset(), cell.valueLength(), line);
        }
        number(" ts=", cell.timestamp());
        if (cell.isExpiring()) {
            number(" ttl=", cell.ttl());
        }
        if (cell.isExpiring() || cell.isTombstone()) {
            number(" ldt=", cell.localTime());
        }
        text("]");
    }

    private void path(Cell cell) {
        text("[");
        if (cell.column().type() instanceof UserType user) {
            line.writeUtf8(user.fieldNames().get(cell.field()));
        } else {
            cell.pathType()
                    .write(Spelling.DUMP, cell.bytes(), cell.pathOffset(), cell.pathLength(), line);
        }
        text("]");
    }

    private void marker(Row marker) {
        Deletion closed = marker.rangeBefore();
        Deletion opened = marker.rangeAfter();
        boolean isBefore = marker.clustering().side() == Clustering.Side.BEFORE;
        text("Marker ");
        text(!closed.exists() ? "" : isBefore ? "EXCL_END_" : "INCL_END_");
        text(!opened.exists() ? "" : isBefore ? "INCL_START_" : "EXCL_START_");
        text(closed.exists() && opened.exists() ? "BOUNDARY(" : "BOUND(");
        place(marker.clustering(), Spelling.DUMP);
        text(")");
        range("@", closed);
        range(closed.exists() ? "-" : "@", opened);
    }

    private void range(String before, Deletion deletion) {
        if (deletion.exists()) {
            number(before, deletion.timestamp());
            number("/", deletion.localTime());
        }
    }

    private void place(Clustering place, Spelling spelling) {
        for (int i = 0; i < place.size(); i++) {
            text(i > 0 ? ", " : "");
            if (place.length(i) == Clustering.NULL) {
                text("null");
            } else {
                CqlType type = schema.clustering().get(i).type();
                type.write(spelling, place.bytes(), place.offset(i), place.length(i), line);
            }
        }
    }

    private void deletion(long timestamp, long localTime) {
        number("deletedAt=", timestamp);
        number(", localDeletion=", localTime);
    }

    private void number(String before, long number) {
        text(before);
        Numbers.writeLong(number, line);
    }

    private void text(String ascii) {
        Ascii.write(ascii, line);
    }
}
