package io.sstkit.format.row;

/** The bits of the flag bytes that start each item and each cell. */
final class Flags {
    static final int END_OF_PARTITION = 0x01;
    static final int MARKER = 0x02;
    static final int HAS_LIVENESS = 0x04;
    static final int LIVENESS_EXPIRES = 0x08;
    static final int HAS_DELETION = 0x10;
    static final int HAS_ALL_COLUMNS = 0x20;
    static final int HAS_COLUMN_DELETIONS = 0x40;
    static final int EXTENDED = 0x80;

    static final int EXTENDED_STATIC = 0x01;
    static final int EXTENDED_SHADOWABLE = 0x02;

    static final int CELL_TOMBSTONE = 0x01;
    static final int CELL_EXPIRING = 0x02;
    static final int CELL_NO_VALUE = 0x04;
    static final int CELL_ROW_TIMESTAMP = 0x08;
    static final int CELL_ROW_TTL = 0x10;
    static final int CELL_EXPIRING_AS_ROW = CELL_ROW_TIMESTAMP | CELL_EXPIRING | CELL_ROW_TTL;

    private Flags() {}
}
