package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import java.util.List;

/**
 * A list, set, map or user type: one cell per element unless it is frozen.
 *
 * <p>A value in the frozen serialization is built between {@link #beginValue} and {@link
 * #endValue}: from cells with {@link #appendCell}, or element by element with {@link Elements}.
 */
public abstract class MultiCellType extends ContainerType {
    private final boolean frozen;

    MultiCellType(Kind kind, List<CqlType> subtypes, boolean frozen) {
        super(kind, VARIABLE, subtypes);
        this.frozen = frozen;
    }

    @Override
    public final boolean isMultiCell() {
        return !frozen;
    }

    @Override
    public final String cqlName() {
        return frozen ? "frozen<" + unfrozenName() + ">" : unfrozenName();
    }

    abstract String unfrozenName();

    /** Orders the cells: timeuuid for a list, smallint for a user type, else the element or key. */
    public abstract CqlType pathType();

    /** The type of the value in the cell with that path; {@link Types#EMPTY} for a set. */
    public abstract CqlType cellType(byte[] bytes, int pathOffset, int pathLength);

    /** Starts a value at the end of {@code out} and returns where. */
    public abstract int beginValue(ByteWriter out);

    /** Adds a live cell to the value begun at {@code begun}. Cells must come in path order. */
    public abstract void appendCell(
            int begun,
            byte[] path,
            int pathOff,
            int pathLen,
            byte[] value,
            int valueOff,
            int valueLen,
            ByteWriter out);

    /**
     * Completes the value begun at {@code begun}: counts its elements, sorts a set or map and drops
     * duplicates (the later map entry wins), and gives a user type nulls for its remaining fields.
     */
    public abstract void endValue(int begun, ByteWriter out);

    /** The same for the cells of a stored row, which need no sorting, and whose count is known. */
    public void endStoredValue(int begun, int cells, ByteWriter out) {
        endValue(begun, out);
    }
}
