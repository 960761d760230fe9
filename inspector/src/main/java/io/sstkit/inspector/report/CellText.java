package io.sstkit.inspector.report;

import io.sstkit.core.cqltype.Counters;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.row.Cell;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Spells the path and the value of a cell. */
public final class CellText {
    private CellText() {}

    /** The path of a cell that has one. That of a user type's cell is the field's name. */
    public static String path(Cell cell, Spelling spelling) {
        if (cell.column().type() instanceof UserType user) {
            byte[] name = user.fieldNames().get(cell.field()).getBytes(StandardCharsets.UTF_8);
            return Types.TEXT.format(spelling, name, 0, name.length);
        }
        return cell.pathType().format(spelling, cell.bytes(), cell.pathOffset(), cell.pathLength());
    }

    /** Null for a tombstone, and for an element of a set. */
    public static @Nullable String value(Cell cell, Spelling spelling) {
        CqlType type = cell.valueType();
        if (cell.isTombstone() || type.kind() == CqlType.Kind.EMPTY) {
            return null;
        }
        return cell.column().isCounter() && cell.valueLength() > 0
                ? Long.toString(
                        Counters.value(cell.bytes(), cell.valueOffset(), cell.valueLength()))
                : type.format(spelling, cell.bytes(), cell.valueOffset(), cell.valueLength());
    }
}
