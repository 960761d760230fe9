package io.sstkit.format.row;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Clustering.Side;

/** Cassandra's kinds of place within a partition. The ordinal is the stored byte. */
public enum BoundKind {
    EXCLUSIVE_END(Side.BEFORE, true, false),
    INCLUSIVE_START(Side.BEFORE, false, true),
    EXCLUSIVE_END_INCLUSIVE_START(Side.BEFORE, true, true),
    STATIC_ROW(Side.AT, false, false),
    ROW(Side.AT, false, false),
    INCLUSIVE_END_EXCLUSIVE_START(Side.AFTER, true, true),
    INCLUSIVE_END(Side.AFTER, true, false),
    EXCLUSIVE_START(Side.AFTER, false, true);

    private static final BoundKind[] ALL = values();

    private final Side side;
    private final boolean closes;
    private final boolean opens;

    BoundKind(Side side, boolean closes, boolean opens) {
        this.side = side;
        this.closes = closes;
        this.opens = opens;
    }

    static BoundKind ofCode(int code) {
        if (code >= ALL.length) {
            throw new MalformedValueException("expected a bound kind from 0 to 7, found " + code);
        }
        return ALL[code];
    }

    /** The kind of a row, or of a marker that closes a range, opens one, or does both. */
    public static BoundKind of(Side side, boolean closes, boolean opens) {
        if (side == Side.AT) {
            return ROW;
        }
        if (side == Side.BEFORE) {
            return !closes
                    ? INCLUSIVE_START
                    : opens ? EXCLUSIVE_END_INCLUSIVE_START : EXCLUSIVE_END;
        }
        return !closes ? EXCLUSIVE_START : opens ? INCLUSIVE_END_EXCLUSIVE_START : INCLUSIVE_END;
    }

    @SuppressWarnings("EnumOrdinal") // The constants are declared in the order of their codes.
    public int code() {
        return ordinal();
    }

    Side side() {
        return side;
    }

    boolean closes() {
        return closes;
    }

    boolean opens() {
        return opens;
    }
}
